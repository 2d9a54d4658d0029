//! The schedule: waves, their groups, and the groups that recur.

use super::components::Drop;
use super::parts::Part;
use super::values::{ActorRef, FactionRef, OneOrMore, RouteRef, SpawnerRef};
use crate::content::limits::{AMOUNT, COUNT, GROUPS, LIST, SCALE, SECONDS, TINY, WAVES};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Wave {
    /// The banner shown as it starts.
    #[serde(default)]
    pub name: String,
    /// Seconds from the end of the wave before, or `"call"` to wait for the player.
    #[schemars(extend("default" = 5))]
    pub delay: Delay,
    /// Money paid at its end.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub reward: u32,
    /// It ends after this many seconds and no sooner. What is left of it then sinks away, unpaid.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub lasts: Option<f32>,
    /// The line that tells the player what to do while it is fought.
    #[serde(default)]
    pub goal: String,
    /// What it brings.
    #[serde(default)]
    #[schemars(length(max = GROUPS))]
    pub groups: Vec<Part<WaveEntry>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum WaveEntry {
    Group(WaveGroup),
    Drawn(OneOf),
}

#[derive(Deserialize, JsonSchema)]
pub struct OneOf {
    /// One of these groups comes, drawn from the seed.
    #[schemars(length(min = 1, max = LIST))]
    pub one_of: Vec<WaveGroup>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "DelayValue")]
pub enum Delay {
    Seconds(#[schemars(range(min = 0, max = SECONDS))] f32),
    Call(Call),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    Call,
}

#[derive(Deserialize, JsonSchema)]
pub struct WaveGroup {
    #[serde(flatten)]
    pub group: Group,
    /// What `wait_for` and a trigger's `cleared` call this group.
    pub name: Option<String>,
    /// Makes `after` count from when another group of the same wave has all spawned, or is all gone.
    pub wait_for: Option<WaitFor>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Group {
    /// What is spawned.
    pub actor: ActorRef,
    /// How many.
    #[schemars(range(max = COUNT), extend("default" = 1))]
    pub count: u32,
    /// The spawner at which they appear.
    pub from: SpawnerRef,
    /// The route that they run; of a list, the first with no shut gate on it. Without one, they hunt.
    pub route: Option<OneOrMore<RouteRef, LIST>>,
    /// The end of the route that they head for; by default, the one farther from their spawner.
    pub toward: Option<End>,
    /// Seconds before the first spawn, from the start of the wave or from `wait_for`.
    #[serde(default)]
    #[schemars(range(min = 0, max = SECONDS))]
    pub after: f32,
    /// Seconds between spawns; 0 is all at once.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 1))]
    pub every: f32,
    /// How many appear at each spawn.
    #[schemars(range(min = 1, max = COUNT), extend("default" = 1))]
    pub burst: u32,
    /// Spawning waits while this many of the group are alive.
    #[schemars(range(min = 1, max = COUNT))]
    pub max_alive: Option<u32>,
    /// Whether it stops spawning once every other group of its wave is gone, and never holds the wave open.
    #[serde(default)]
    pub support: bool,
    /// Multiplies the actor's health.
    #[schemars(range(min = TINY, max = SCALE), extend("default" = 1))]
    pub health_scale: f32,
    /// Multiplies the actor's speed.
    #[schemars(range(min = TINY, max = 100), extend("default" = 1))]
    pub speed_scale: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionRef>,
    /// Replaces the actor's drops.
    #[schemars(length(max = LIST))]
    pub drops: Option<Vec<Drop>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Start,
    End,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Awaited")]
pub enum WaitFor {
    Spawned {
        /// The name of the group that must all have spawned.
        #[schemars(extend("x-names" = "group"))]
        spawned: String,
    },
    Cleared {
        /// The name of the group that must all be gone.
        #[schemars(extend("x-names" = "group"))]
        cleared: String,
    },
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum RecurringEntry {
    Group(RecurringGroup),
    Drawn(RecurringOneOf),
}

#[derive(Deserialize, JsonSchema)]
pub struct RecurringOneOf {
    #[serde(flatten)]
    pub groups: OneOf,
    #[serde(flatten)]
    pub recurring: Recurring,
}

#[derive(Deserialize, JsonSchema)]
pub struct RecurringGroup {
    #[serde(flatten)]
    pub group: WaveGroup,
    #[serde(flatten)]
    pub recurring: Recurring,
}

#[derive(Deserialize, JsonSchema)]
pub struct Recurring {
    /// The first wave that it joins.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 1))]
    pub first_wave: u32,
    /// The last wave that it may join.
    #[schemars(range(min = 1, max = AMOUNT))]
    pub last_wave: Option<u32>,
    /// It joins one wave in this many.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 1))]
    pub every_waves: u32,
    /// Added to `count` at each appearance after the first; the sum is rounded down.
    #[serde(default)]
    #[schemars(range(min = 0, max = COUNT))]
    pub add: f64,
    /// The most that it brings to one wave.
    #[schemars(range(max = COUNT))]
    pub max_count: Option<u32>,
    /// Added to `health_scale` at each appearance after the first.
    #[serde(default)]
    #[schemars(range(min = 0, max = SCALE))]
    pub add_health: f32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum WaveCount {
    Finite(#[schemars(range(max = WAVES))] u32),
    Endless(Endless),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Endless {
    Endless,
}
