//! The components that a kind of actor may name.

use super::{Action, BuffId, DamageType, Factions, KindId, PickupId, Strategy, WeaponId};
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct Health {
    pub max: f32,
    /// Taken off the damage of each hit.
    pub armor: f32,
    /// The most that one hit takes; infinite for most.
    pub cap: f32,
    /// With one, a friendly tower's hit takes no more, and leaves no effect.
    pub tower_cap: Option<f32>,
    /// For each type of damage, the share from 0 to 1 that it shrugs off after armour.
    pub resist: Vec<(DamageType, f32)>,
    /// Health regained each second.
    pub regen: f32,
    /// Whether it is proof against being converted or knocked back.
    pub steadfast: bool,
    /// Lost before any health is.
    pub shield: f32,
    /// Seconds without a hit after which the shield is whole again.
    pub recharge: Option<f32>,
}

impl Health {
    /// The whole shield of one whose whole health has been scaled to `max`.
    pub fn scaled_shield(&self, max: f32) -> f32 {
        self.shield * (max / self.max)
    }

    /// What a hit takes: armour comes off first, and resistance takes its share of the rest.
    #[inline]
    pub fn hit_damage(&self, damage: f32, damage_type: DamageType, extra_armor: f32) -> f32 {
        self.after_resistance(damage - (self.armor + extra_armor).max(0.0), damage_type).min(self.cap)
    }

    /// What a burn takes, which armour does not stop.
    #[inline]
    pub fn burn_damage(&self, damage: f32, damage_type: DamageType) -> f32 {
        self.after_resistance(damage, damage_type)
    }

    #[inline]
    fn after_resistance(&self, damage: f32, damage_type: DamageType) -> f32 {
        let resisted =
            self.resist.iter().find(|&&(resists, _)| resists == damage_type).map_or(0.0, |&(_, share)| share);
        damage.max(0.0) * (1.0 - resisted)
    }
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
    /// Whether a point, measured from its centre, lies within `margin` of it.
    pub fn covers(self, point: Vec2, margin: f32) -> bool {
        match self {
            Self::Round { radius } => point.length() <= radius + margin,
            Self::Box { size } => (point.abs() - size / 2.0).max(Vec2::ZERO).length() <= margin,
        }
    }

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
    /// Whether it holds fire while someone that it protects is in the way.
    pub ally_check: bool,
    /// Whether it passes over a target that rounds already in the air will kill.
    pub save_shots: bool,
    /// How far from its centre a round starts.
    pub muzzle: f32,
    /// Degrees a second. Without it the gun turns at once.
    pub turn: Option<f32>,
    /// Seconds that it shows its aim before its first shot at a new foe.
    pub windup: f32,
}

#[derive(Clone, Debug)]
pub struct Mind {
    /// How far it sees.
    pub sight: f32,
    pub idle: Idle,
    pub alert: Alert,
    /// The factions that it looks for; by default, those that it attacks.
    pub watches: Option<Factions>,
    pub on_spot: Vec<Action>,
    pub on_lose: Vec<Action>,
    /// How far a runner strays from its route in a chase.
    pub leash: f32,
    /// Seconds that it searches for a lost target.
    pub patience: f32,
    /// The share of its speed at which it wanders or patrols.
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
    /// The widest gap between the two bodies across which it strikes.
    pub reach: f32,
    /// Seconds of warning before a strike.
    pub windup: f32,
    /// Seconds from one strike to the next.
    pub reload: f32,
}

#[derive(Clone, Debug)]
pub struct Ability {
    /// Seconds from the last ability, or from the spawn, to the start of the wind-up.
    pub after: f32,
    /// Seconds of warning. An actor that is not on a route stands still for them.
    pub windup: f32,
    /// If given, it waits until a target is in sight and this near.
    pub within: Option<f32>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub struct Phase {
    /// It begins once the actor has less than this share of its health.
    pub below: f32,
    pub actions: Vec<Action>,
    pub becomes: Option<KindId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub buff: BuffId,
    /// How far it reaches.
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub struct Corpse {
    pub face_up: Option<String>,
    pub face_down: Option<String>,
    /// How far it slides.
    pub slide: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Drop {
    pub pickup: PickupId,
    pub chance: f32,
}

#[derive(Clone, Debug)]
pub struct Control {
    pub weapons: Vec<WeaponId>,
    pub dash: Option<Dash>,
    /// How far from its centre a round starts.
    pub muzzle: f32,
    /// Pickups this near fly to it.
    pub magnet: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Dash {
    /// Tiles a second.
    pub speed: f32,
    pub seconds: f32,
    /// Seconds until the next is ready.
    pub reload: f32,
}

#[derive(Clone, Debug)]
pub struct Build {
    /// Its price; for an upgrade, the price of the step from the tower before.
    pub cost: u32,
    /// The player chooses one.
    pub upgrades_to: Vec<KindId>,
}
