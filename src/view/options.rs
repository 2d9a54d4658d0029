//! The settings that change how the game is drawn.

/// The player's comfort settings.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// From 0 to 1.
    pub shake: f32,
    pub flashes: bool,
    pub colour_blind: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { shake: 1.0, flashes: true, colour_blind: false }
    }
}
