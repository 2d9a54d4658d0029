//! How an actor, weapon, pickup or buff is shown. The simulation never reads it.

use super::SoundId;

#[derive(Clone, Debug)]
pub struct Look {
    pub title: String,
    pub about: String,
    pub sprite: Option<String>,
    pub tint: [u8; 3],
    /// Multiplies the picture's size.
    pub scale: f32,
    pub light: Option<Light>,
    /// Played when an actor dies, a weapon fires or a pickup is taken.
    pub sound: Option<SoundId>,
    /// Whether it gets a health bar across the screen.
    pub boss: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub color: [u8; 3],
    /// How far it shines.
    pub radius: f32,
}

/// The ground, walls, scenery, light, weather and music of a night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Cemetery,
    Marsh,
    Abbey,
    Winter,
    Ashes,
}
