//! How each theme looks, from `assets/themes.json`.

use super::palette::Rgb;
use super::render::NightLight;
use crate::content::Theme;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThemeLook {
    /// Sets of pictures that are drawn in place of the cemetery's, each by what their names start with.
    pictures: BTreeMap<String, String>,
    pub(super) tints: Tints,
    /// How far its water shines by itself, from 0 to 1.
    pub(super) water_glow: f32,
    pub(super) light: NightLight,
    pub(super) lamps: Rgb,
    /// The light that a warden carries, at its brightest.
    pub(super) lantern: Rgb,
    pub(super) weather: Weather,
    /// On a minimap.
    pub plan: MapColours,
    /// In the world, when zoomed far out.
    pub(super) overview: MapColours,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tints {
    pub shore: Rgb,
    pub water: Rgb,
    pub path: Rgb,
    /// Beside the path.
    pub trodden: Rgb,
    pub wall: Rgb,
    /// Paving, railings, tombs, crosses and statues.
    pub stone: Rgb,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    /// Multiplies its thickness.
    pub mist: f32,
    pub fireflies: Option<Rgb>,
    pub flurry: Option<Flurry>,
}

/// Rain, snow or embers.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flurry {
    pub colour: Rgb,
    pub opacity: f32,
    /// Along its way and across it, in tiles like the rest.
    pub size: [f32; 2],
    pub velocity: [f32; 2],
    pub spacing: f32,
    pub sway: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapColours {
    pub ground: Rgb,
    pub path: Rgb,
    pub water: Rgb,
    pub wall: Rgb,
}

impl ThemeLook {
    pub fn of(theme: Theme) -> &'static Self {
        static LOOKS: LazyLock<BTreeMap<String, ThemeLook>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/themes.json")).expect("assets/themes.json is tested")
        });
        &LOOKS[&format!("{theme:?}").to_lowercase()]
    }

    /// The picture that stands for one of the cemetery's: with `"tree": "willow"`, `tree1` is `willow1`.
    pub(super) fn picture_for(&self, name: &str) -> String {
        let replaced = self.pictures.iter().find_map(|(set, other)| {
            let rest = name.strip_prefix(set).filter(|rest| !rest.starts_with(char::is_alphabetic))?;
            Some(format!("{other}{rest}"))
        });
        replaced.unwrap_or_else(|| name.into())
    }
}
