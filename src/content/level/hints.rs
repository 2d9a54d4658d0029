//! The prompts that teach the player.

use crate::content::limits::WAVES;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Hint {
    /// The prompt. `{move}`, `{fire}` and the like stand for the device's controls.
    pub text: String,
    /// It is shown from this wave's delay on, after the hints before it.
    #[schemars(range(min = 1, max = WAVES), extend("default" = 1))]
    pub wave: u32,
    /// What the player must do for it to go. Without it, the hint goes after a few seconds.
    pub until: Option<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Move,
    Fire,
    Dash,
    SwapWeapon,
    Build,
    Upgrade,
    CallWave,
    Rescue,
}
