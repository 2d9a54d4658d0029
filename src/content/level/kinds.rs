//! Kinds of actor: sets of optional components.

use super::{BuffId, DamageType, FactionId, Factions, KindId, Look, PickupId, SoundId, WeaponId};
use crate::content::limits::*;
use crate::content::spelling::{self, ActionKeys, BodyKeys, Component, Hostage, Move, Resist, Roll, Sprite, via};
use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Actor")]
pub struct Kind {
    #[serde(skip)]
    pub name: String,
    /// The components named below; all are switched on at first but for `disabled`.
    #[serde(skip)]
    pub components: Components,
    /// Components that start switched off, until an action enables them.
    #[serde(default, deserialize_with = "via::<_, Vec<Component>, _>")]
    #[schemars(with = "Vec<Component>", length(max = LIST))]
    pub disabled: Components,
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    /// Its side, which decides whom it attacks and protects.
    #[schemars(extend("default" = "neutral"))]
    pub faction: FactionId,
    /// Without it, the actor cannot be hurt or targeted.
    pub health: Option<Health>,
    /// Its hitbox. Without it, rounds and actors pass through.
    pub body: Option<Body>,
    /// Without it, the actor stands still and cannot be pushed.
    #[serde(rename = "move", default, deserialize_with = "spelling::speed")]
    #[schemars(with = "Option<Move>")]
    pub speed: Option<f32>,
    /// A gun that the computer aims.
    pub gun: Option<Gun>,
    /// What it does with and without a target in sight.
    pub mind: Option<Mind>,
    /// Lets it strike a target within reach.
    pub melee: Option<Melee>,
    /// Things that it does in turn, over and over.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub abilities: Vec<Ability>,
    /// Gives a buff to the others of its faction nearby. An actor has one aura's buff at a time.
    pub aura: Option<Aura>,
    /// Makes it leave a corpse; `{}` gives the defaults.
    pub corpse: Option<Corpse>,
    /// What it may leave where it dies.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub drops: Vec<Drop>,
    /// `{}` makes it a hostage: it follows the warden, is saved in a rescue zone, and loses the night if it dies.
    hostage: Option<Hostage>,
    /// Makes it the player's to move. A level may place one such actor.
    pub control: Option<Control>,
    /// Lets the player build it.
    pub build: Option<Build>,
    /// Money for killing it.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub bounty: u32,
    /// Lives lost when it escapes.
    #[schemars(range(max = AMOUNT), extend("default" = 1))]
    pub escape_cost: u32,
    /// Actions that it takes as it dies.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_death: Vec<Action>,
}

impl Kind {
    /// The components that its definition names.
    pub(in crate::content) fn named_components(&self) -> Components {
        let named = [
            (Components::HEALTH, self.health.is_some()),
            (Components::BODY, self.body.is_some()),
            (Components::MOVE, self.speed.is_some()),
            (Components::GUN, self.gun.is_some()),
            (Components::MIND, self.mind.is_some()),
            (Components::MELEE, self.melee.is_some()),
            (Components::ABILITIES, !self.abilities.is_empty()),
            (Components::AURA, self.aura.is_some()),
            (Components::CORPSE, self.corpse.is_some()),
            (Components::DROPS, !self.drops.is_empty()),
            (Components::HOSTAGE, self.hostage.is_some()),
            (Components::CONTROL, self.control.is_some()),
        ];
        named.into_iter().filter_map(|(component, named)| named.then_some(component)).collect()
    }

    /// Every action that it may take.
    pub(in crate::content) fn actions(&self) -> impl Iterator<Item = Action> {
        let reactions = self.mind.iter().flat_map(|mind| mind.on_spot.iter().chain(&mind.on_lose));
        let abilities = self.abilities.iter().flat_map(|ability| &ability.actions);
        reactions.chain(abilities).chain(&self.on_death).copied()
    }

    pub(in crate::content) fn walks(&self) -> bool {
        self.speed.is_some_and(|speed| speed > 0.0)
    }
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Health {
    /// The health that it starts with.
    #[schemars(range(min = TINY, max = AMOUNT))]
    pub max: f32,
    /// Taken off the damage of each hit.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub armor: f32,
    /// For each type of damage, the share from 0 to 1 that it shrugs off after armour.
    #[serde(default, deserialize_with = "via::<_, Resist, _>")]
    #[schemars(with = "Resist")]
    pub resist: Vec<(DamageType, f32)>,
    /// Health regained each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub regen: f32,
    /// Whether it is proof against being converted or knocked back.
    #[serde(default)]
    pub steadfast: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(from = "BodyKeys")]
#[schemars(with = "BodyKeys")]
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Gun {
    /// What it fires.
    pub weapon: WeaponId,
    /// Which target it picks. `first` and `last` go by the way left to run, `strongest` and `weakest` by health left.
    #[schemars(extend("default" = "nearest"))]
    pub strategy: Strategy,
    /// Whether it holds fire while someone that it protects is in the way.
    #[schemars(extend("default" = true))]
    pub ally_check: bool,
    /// Whether it passes over a target that rounds already in the air will kill.
    #[schemars(extend("default" = true))]
    pub save_shots: bool,
    /// How far from its centre a round starts.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.5))]
    pub muzzle: f32,
    /// Degrees a second. Without it the gun turns at once.
    #[schemars(range(min = TINY, max = 100_000))]
    pub turn: Option<f32>,
    /// Seconds that it shows its aim before its first shot at a new foe.
    #[serde(default)]
    #[schemars(range(min = 0, max = SECONDS))]
    pub windup: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Mind {
    /// How far it sees.
    #[schemars(range(min = 0, max = REACH), extend("default" = 10))]
    pub sight: f32,
    /// What it does with no target.
    #[schemars(extend("default" = "stand"))]
    pub idle: Idle,
    /// What it does with a target.
    #[schemars(extend("default" = "chase"))]
    pub alert: Alert,
    /// The factions that it looks for; by default, those that it attacks.
    pub watches: Option<Factions>,
    /// Actions that it takes on spotting a target.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_spot: Vec<Action>,
    /// Actions that it takes on losing its target.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_lose: Vec<Action>,
    /// How far a runner strays from its route in a chase.
    #[schemars(range(min = 0, max = REACH), extend("default" = 5))]
    pub leash: f32,
    /// Seconds that it searches for a lost target.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 5))]
    pub patience: f32,
    /// The share of its speed at which it wanders or patrols.
    #[schemars(range(min = 0, max = 1), extend("default" = 0.4))]
    pub stroll: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Idle {
    Stand,
    Wander,
    Patrol,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alert {
    Chase,
    Stand,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Melee {
    /// The damage of each strike: a number, or `[least, most]`.
    #[serde(deserialize_with = "via::<_, Roll, _>")]
    #[schemars(with = "Roll")]
    pub damage: [f32; 2],
    /// The kind of damage, which `resist` may name.
    #[serde(rename = "type")]
    #[schemars(extend("default" = "kinetic"))]
    pub damage_type: DamageType,
    /// The widest gap between the two bodies across which it strikes.
    #[schemars(range(min = 0, max = REACH), extend("default" = 0.4))]
    pub reach: f32,
    /// Seconds of warning before a strike.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 0.35))]
    pub windup: f32,
    /// Seconds from one strike to the next.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 1))]
    pub reload: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Ability {
    /// Seconds from the last ability, or from the spawn, to the start of the wind-up.
    #[schemars(range(min = 0, max = SECONDS))]
    pub after: f32,
    /// Seconds of warning. An actor that is not on a route stands still for them.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 0.5))]
    pub windup: f32,
    /// If given, it waits until a target is in sight and this near.
    #[schemars(range(min = 0, max = REACH))]
    pub within: Option<f32>,
    /// The actions that it takes.
    #[serde(rename = "do")]
    #[schemars(length(max = LIST))]
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Aura {
    /// The buff that it gives.
    pub buff: BuffId,
    /// How far it reaches.
    #[schemars(range(min = 0, max = REACH))]
    pub radius: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Corpse {
    /// Its picture when it was hit from the front; by default, the one that goes with the actor's sprite.
    #[schemars(with = "Option<Sprite>")]
    pub face_up: Option<String>,
    /// Its picture when it was hit from behind; by default, the one that goes with the actor's sprite.
    #[schemars(with = "Option<Sprite>")]
    pub face_down: Option<String>,
    /// How far it slides.
    #[schemars(range(min = 0, max = 100), extend("default" = 0.9))]
    pub slide: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Drop {
    /// What is dropped.
    pub pickup: PickupId,
    /// How likely it is, from 0 to 1.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub chance: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Control {
    /// The weapons that it carries from the start.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub weapons: Vec<WeaponId>,
    /// Lets it dash through bodies, unhurt; `{}` gives the defaults.
    pub dash: Option<Dash>,
    /// How far from its centre a round starts.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.5))]
    pub muzzle: f32,
    /// Pickups this near fly to it.
    #[schemars(range(min = 0, max = REACH), extend("default" = 2))]
    pub magnet: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Dash {
    /// Tiles a second.
    #[schemars(range(min = TINY, max = WALKING_SPEED), extend("default" = 16))]
    pub speed: f32,
    /// How long it lasts.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 0.2))]
    pub seconds: f32,
    /// Seconds until the next is ready.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 1))]
    pub reload: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Build {
    /// Its price; for an upgrade, the price of the step from the tower before.
    #[schemars(range(max = AMOUNT))]
    pub cost: u32,
    /// The actor that an upgrade turns it into, which must have `build` too.
    pub upgrades_to: Option<KindId>,
}

/// Each is described where it is spelled, in [`ActionKeys`].
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(from = "ActionKeys")]
#[schemars(with = "ActionKeys")]
#[schemars(description = "Something that an actor does.")]
pub enum Action {
    Enable(Components),
    Disable(Components),
    Sound(SoundId),
    Call(f32),
    Spawn { kind: KindId, count: u32 },
    Heal { amount: f32, radius: f32 },
    Blast(WeaponId),
    Volley(WeaponId),
    Charge { speed: f32, seconds: f32 },
    Die,
}
