//! Kinds of actor: sets of optional components.

use super::components::*;
use super::{Action, FactionId, Look};
use crate::content::limits::*;
use crate::content::spelling::{self, Component, Hostage, Move, via};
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
