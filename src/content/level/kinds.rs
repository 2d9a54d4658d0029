//! Kinds of actor: sets of optional components.

use super::{BuffId, DamageType, FactionId, Factions, KindId, PickupId, SoundId, WeaponId};
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// The components named below; all are switched on at first but for `disabled`.
    pub components: Components,
    pub disabled: Components,
    pub look: Look,
    pub faction: FactionId,
    pub health: Option<Health>,
    pub body: Option<Body>,
    /// `move.speed`.
    pub speed: Option<f32>,
    pub gun: Option<Gun>,
    pub mind: Option<Mind>,
    pub melee: Option<Melee>,
    /// Used in turn, over and over.
    pub abilities: Vec<Ability>,
    pub aura: Option<Aura>,
    pub corpse: Option<Corpse>,
    pub drops: Vec<Drop>,
    pub control: Option<Control>,
    pub build: Option<Build>,
    pub bounty: u32,
    pub escape_cost: u32,
    pub on_death: Vec<Action>,
}

bitflags::bitflags! {
    /// Components that `enable`, `disable` and `disabled` can name, by their key in the file.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Components: u16 {
        const HEALTH = 1;
        const BODY = 1 << 1;
        const MOVE = 1 << 2;
        const GUN = 1 << 3;
        const MIND = 1 << 4;
        const MELEE = 1 << 5;
        const ABILITIES = 1 << 6;
        const AURA = 1 << 7;
        const CORPSE = 1 << 8;
        const DROPS = 1 << 9;
        const HOSTAGE = 1 << 10;
        const CONTROL = 1 << 11;
    }
}

/// How an actor, weapon, pickup or buff is shown. The simulation never reads it.
#[derive(Clone, Debug)]
pub struct Look {
    /// By default the name, with spaces for underscores.
    pub title: String,
    pub about: String,
    /// A picture in the atlas; without one, a plain stand-in.
    pub sprite: Option<String>,
    /// `"#rrggbb"` in the file (white).
    pub tint: [u8; 3],
    /// (1)
    pub scale: f32,
    pub light: Option<Light>,
    /// Played when an actor dies, a weapon fires or a pickup is taken.
    pub sound: Option<SoundId>,
    /// Gets a health bar across the screen (false).
    pub boss: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub color: [u8; 3],
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub struct Health {
    pub max: f32,
    pub armor: f32,
    pub resist: Vec<(DamageType, f32)>,
    pub regen: f32,
    /// Cannot be converted or knocked back (false).
    pub steadfast: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub outline: Outline,
    pub blocks_sight: bool,
}

/// No more than 16 tiles across.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Round { radius: f32 },
    Box { size: Vec2 },
}

impl Outline {
    pub fn half_size(self) -> Vec2 {
        match self {
            Self::Round { radius } => Vec2::splat(radius),
            Self::Box { size } => size / 2.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Gun {
    pub weapon: WeaponId,
    pub strategy: Strategy,
    pub ally_check: bool,
    pub save_shots: bool,
    pub muzzle: f32,
    /// Degrees a second; without it the gun turns at once.
    pub turn: Option<f32>,
    /// Seconds that it shows its aim before its first shot at a new foe (0).
    pub windup: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    Nearest,
    Farthest,
    First,
    Last,
    Strongest,
    Weakest,
}

impl Strategy {
    pub const ALL: [Self; 6] = [Self::Nearest, Self::Farthest, Self::First, Self::Last, Self::Strongest, Self::Weakest];

    /// A gun picks the candidate with the lowest rank.
    #[inline]
    pub fn rank(self, distance_squared: f32, way_left: impl Fn() -> Option<f32>, health: impl Fn() -> f32) -> f32 {
        // Whoever runs no route comes after every runner, nearest first.
        let off_the_road = || 1e9 * (1.0 + distance_squared);
        match self {
            Self::Nearest => distance_squared,
            Self::Farthest => -distance_squared,
            Self::First => way_left().unwrap_or_else(off_the_road),
            Self::Last => way_left().map_or_else(off_the_road, |way| -way),
            Self::Strongest => -health(),
            Self::Weakest => health(),
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

#[derive(Clone, Debug)]
pub struct Mind {
    pub sight: f32,
    pub idle: Idle,
    pub alert: Alert,
    pub watches: Option<Factions>,
    pub on_spot: Vec<Action>,
    pub on_lose: Vec<Action>,
    /// How far a runner strays from its route in a chase (5).
    pub leash: f32,
    /// Seconds that it searches for a lost target (5).
    pub patience: f32,
    /// The share of its speed at which it wanders or patrols (0.4).
    pub stroll: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Stand,
    Wander,
    Patrol,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    Chase,
    Stand,
}

#[derive(Clone, Debug)]
pub struct Melee {
    /// The least and the most.
    pub damage: [f32; 2],
    pub damage_type: DamageType,
    /// The gap between the two bodies (0.4).
    pub reach: f32,
    /// (0.35)
    pub windup: f32,
    /// From one strike to the next (1).
    pub reload: f32,
}

#[derive(Clone, Debug)]
pub struct Ability {
    /// Seconds from the last ability, or from the spawn, to the start of the wind-up.
    pub after: f32,
    /// Seconds of warning (0.5). An actor that is not on a route stands still for them.
    pub windup: f32,
    /// If given, it waits until a target is in sight and this near.
    pub within: Option<f32>,
    /// `do` in the file.
    pub actions: Vec<Action>,
}

/// Gives a buff to the others of its faction nearby. An actor has one aura's buff at a time.
#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub buff: BuffId,
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub struct Corpse {
    /// By default, the two pictures that go with the actor's sprite.
    pub face_up: Option<String>,
    pub face_down: Option<String>,
    /// (0.9)
    pub slide: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Drop {
    pub pickup: PickupId,
    pub chance: f32,
}

#[derive(Clone, Debug)]
pub struct Control {
    /// Carried from the start; may be empty.
    pub weapons: Vec<WeaponId>,
    pub dash: Option<Dash>,
    /// (0.5)
    pub muzzle: f32,
    /// Pickups this near fly to the actor (2).
    pub magnet: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Dash {
    pub speed: f32,
    pub seconds: f32,
    pub reload: f32,
}

#[derive(Clone, Debug)]
pub struct Build {
    /// For an upgrade, the price of the step from the tower before.
    pub cost: u32,
    /// A kind that has `build` too.
    pub upgrades_to: Option<KindId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Enable(Components),
    Disable(Components),
    Sound(SoundId),
    /// Friends within this radius learn of the target.
    Call(f32),
    /// `{ "spawn": ACTOR, "count": 1 }`
    Spawn { kind: KindId, count: u32 },
    /// `{ "heal": AMOUNT, "radius": 0 }`: the actor, and its faction within the radius.
    Heal { amount: f32, radius: f32 },
    /// `{ "blast": WEAPON }`: the weapon's splash, centred on the actor.
    Blast(WeaponId),
    /// `{ "volley": WEAPON }`: one shot the way it faces, its pellets evenly spaced.
    Volley(WeaponId),
    /// `{ "charge": SPEED, "seconds": 0.5 }`: a rush the way it faces.
    Charge { speed: f32, seconds: f32 },
    /// `{ "die": true }`: pays no bounty.
    Die,
}
