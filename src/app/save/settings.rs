//! What the player has chosen. Shares are whole percentages.

use crate::app::input::Bindings;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub volume: u8,
    pub effects: u8,
    pub music: u8,
    pub shake: u8,
    pub flashes: bool,
    pub speed: u8,
    pub ui_scale: u8,
    pub aim_assist: u8,
    pub colour_blind: bool,
    pub full_screen: bool,
    pub difficulty: String,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 80,
            effects: 100,
            music: 70,
            shake: 70,
            flashes: true,
            speed: 100,
            ui_scale: 100,
            aim_assist: 60,
            colour_blind: false,
            full_screen: false,
            difficulty: "normal".into(),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub const SHARE: RangeInclusive<u8> = 0..=100;
    pub const SPEED: RangeInclusive<u8> = 50..=150;
    pub const UI_SCALE: RangeInclusive<u8> = 75..=150;

    /// These settings, but for each that was changed between `before` and `after`.
    pub(super) fn with_changes(self, before: &Self, after: &Self) -> Self {
        let [mut merged, before, changed] = [&self, before, after].map(|settings| json!(settings));
        for (name, value) in changed.as_object().into_iter().flatten().filter(|&(name, value)| before[name] != *value) {
            merged[name] = value.clone();
        }
        serde_json::from_value(merged).unwrap_or(self)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let ranged = [
            ("volume", self.volume, Self::SHARE),
            ("effects", self.effects, Self::SHARE),
            ("music", self.music, Self::SHARE),
            ("shake", self.shake, Self::SHARE),
            ("aim_assist", self.aim_assist, Self::SHARE),
            ("speed", self.speed, Self::SPEED),
            ("ui_scale", self.ui_scale, Self::UI_SCALE),
        ];
        match ranged.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => Err(format!("{name} is {value}, not {} to {}", range.start(), range.end())),
            None => Ok(()),
        }
    }
}

pub fn fraction(percentage: u8) -> f32 {
    f32::from(percentage) / 100.0
}
