//! Triggers: what the level does when something comes true.

use super::actions::Action;
use super::values::{FactionRef, FlagRef, Rect};
use crate::content::limits::{AMOUNT, CONDITIONS, LIST, SECONDS};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Trigger {
    /// It fires in the tick in which this becomes true.
    pub when: When,
    /// The actions that it takes.
    #[serde(rename = "do")]
    #[schemars(length(max = LIST))]
    pub actions: Vec<Action>,
    /// Whether it fires each time, and not only the first.
    #[serde(default)]
    pub repeat: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum When {
    One(Condition),
    All {
        /// Each of these has come true, at one time or another.
        #[schemars(length(min = 1, max = CONDITIONS))]
        all: Vec<Condition>,
    },
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Condition {
    Time {
        /// This many seconds of the night have passed.
        #[schemars(range(min = 0, max = SECONDS))]
        time: f32,
    },
    WaveStart {
        /// The wave of this number starts.
        #[schemars(range(min = 1, max = AMOUNT))]
        wave_start: u32,
    },
    WaveEnd {
        /// The wave of this number ends.
        #[schemars(range(min = 1, max = AMOUNT))]
        wave_end: u32,
    },
    Enter {
        /// A warden steps into `[x, y, width, height]` while no other is there.
        enter: Rect,
        /// Makes it wait for anyone of this faction instead.
        faction: Option<FactionRef>,
    },
    Dead {
        /// The placed actor of this `name` dies.
        #[schemars(extend("x-names" = "placed actor"))]
        dead: String,
    },
    Cleared {
        /// A group of this `name` has all spawned and is all gone.
        #[schemars(extend("x-names" = "group"))]
        cleared: String,
    },
    Flag {
        /// An action sets this flag.
        flag: FlagRef,
    },
}
