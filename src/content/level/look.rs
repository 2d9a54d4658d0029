//! How an actor, weapon, pickup or buff is shown. The simulation never reads it.

use super::SoundId;
use crate::content::spelling::{Color, Sprite, via};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Look {
    /// What it is called on screen; by default its name, with spaces for underscores.
    #[serde(default)]
    pub title: String,
    /// A line about it for the player.
    #[serde(default)]
    pub about: String,
    /// One of the game's pictures. Without it, a plain stand-in.
    #[schemars(with = "Option<Sprite>")]
    pub sprite: Option<String>,
    /// A colour, `#rrggbb`, that multiplies the picture's.
    #[serde(deserialize_with = "via::<_, Color, _>")]
    #[schemars(with = "Color", extend("default" = "#ffffff"))]
    pub tint: [u8; 3],
    /// Multiplies the picture's size.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub scale: f32,
    /// The light that it casts.
    pub light: Option<Light>,
    /// Played when an actor dies, a weapon fires or a pickup is taken.
    pub sound: Option<SoundId>,
    /// Whether it gets a health bar across the screen.
    #[serde(default)]
    pub boss: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Light {
    /// The colour, `#rrggbb`.
    #[serde(deserialize_with = "via::<_, Color, _>")]
    #[schemars(with = "Color", extend("default" = "#ffffff"))]
    pub color: [u8; 3],
    /// How far it shines.
    #[schemars(range(min = 0, max = 100))]
    pub radius: f32,
}
