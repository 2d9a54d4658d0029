//! How an actor, weapon, pickup or buff is shown, and the night as a whole.

use super::values::{Color, SoundRef, Sprite};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Look {
    /// What it is called on screen; by default its name, with spaces for underscores.
    #[serde(default)]
    pub title: String,
    /// A line about it for the player.
    #[serde(default)]
    pub about: String,
    /// One of the game's pictures. Without it, a plain stand-in.
    pub sprite: Option<Sprite>,
    /// A colour, `#rrggbb`, that multiplies the picture's.
    #[schemars(extend("default" = "#ffffff"))]
    pub tint: Color,
    /// Multiplies the picture's size.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub scale: f32,
    /// The light that it casts.
    pub light: Option<Light>,
    /// Played when an actor dies, a weapon fires or a pickup is taken.
    pub sound: Option<SoundRef>,
    /// Whether it gets a health bar across the screen.
    #[serde(default)]
    pub boss: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Light {
    /// The colour, `#rrggbb`.
    #[schemars(extend("default" = "#ffffff"))]
    pub color: Color,
    /// How far it shines.
    #[schemars(range(min = 0, max = 100))]
    pub radius: f32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Cemetery,
    Marsh,
    Abbey,
    Winter,
    Ashes,
}
