//! A kind of actor: a set of optional components.

use super::actions::{Action, Component};
use super::components::{
    Ability, Aura, Body, Build, Control, Corpse, Drop, Gun, Health, Hostage, Melee, Mind, Move, Phase,
};
use super::look::Look;
use super::values::{BuffRef, FactionRef};
use crate::content::limits::{AMOUNT, LIST};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Actor")]
pub struct Kind {
    /// Components that start switched off, until an action enables them.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub disabled: Vec<Component>,
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    /// Its side, which decides whom it attacks and protects.
    #[schemars(extend("default" = "neutral"))]
    pub faction: FactionRef,
    /// Without it, the actor cannot be hurt or targeted.
    pub health: Option<Health>,
    /// Its hitbox. Without it, rounds and actors pass through.
    pub body: Option<Body>,
    /// Without it, the actor stands still and cannot be pushed.
    #[serde(rename = "move")]
    #[schemars(extend("default" = null))]
    pub movement: Option<Move>,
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
    /// What it does as its health falls: each once, the highest `below` first.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub phases: Vec<Phase>,
    /// Gives a buff to the others of its faction nearby. An actor has one aura's buff at a time.
    pub aura: Option<Aura>,
    /// Buffs that it is born with: a warden's rule, or what makes an elite.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub traits: Vec<BuffRef>,
    /// Makes it leave a corpse; `{}` gives the defaults.
    pub corpse: Option<Corpse>,
    /// What it may leave where it dies.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub drops: Vec<Drop>,
    /// `{}` makes it a hostage: it follows the warden, is saved in a rescue zone, and loses the night if it dies.
    pub hostage: Option<Hostage>,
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
