//! The prompts that teach the player.

#[derive(Clone, Debug)]
pub struct Hint {
    /// The prompt. `{move}`, `{fire}` and the like stand for the device's controls.
    pub text: String,
    /// It is shown from this wave's delay on, after the hints before it.
    pub wave: u32,
    /// What the player must do for it to go. Without it, the hint goes after a few seconds.
    pub until: Option<HintTrigger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintTrigger {
    Move,
    Fire,
    Dash,
    SwapWeapon,
    Build,
    Upgrade,
    CallWave,
    Rescue,
}
