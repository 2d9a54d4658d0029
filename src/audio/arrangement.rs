//! Each theme's arrangement of the one tune, from `assets/themes.json`.

use super::recipe::{MusicRecipe, Recipes};
use crate::content::Theme;
use crate::content::recipe::interval;
use serde::Deserialize;
use std::collections::BTreeMap;

const MIDDLE_C: f32 = 261.63;

#[derive(Deserialize)]
struct ThemeSound {
    music: Arrangement,
}

/// What is left out stays as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Arrangement {
    /// In seconds.
    bar: Option<f32>,
    /// Semitones up, for every note.
    key: f32,
    /// Semitones up, for each note of the octave from C.
    mode: [f32; 12],
    /// Who plays each instrument's part.
    instruments: BTreeMap<String, String>,
}

pub fn arranged(theme: Theme) -> MusicRecipe {
    let themes: BTreeMap<String, ThemeSound> =
        serde_json::from_str(include_str!("../../assets/themes.json")).expect("assets/themes.json is tested");
    let Arrangement { bar, key, mode, instruments } = &themes[&format!("{theme:?}").to_lowercase()].music;
    let mut music = Recipes::built_in().music.clone();
    music.bar = bar.unwrap_or(music.bar);
    for track in music.layers.iter_mut().flat_map(|layer| &mut layer.tracks) {
        if let Some(other) = instruments.get(&track.instrument) {
            track.instrument.clone_from(other);
        }
        for note in track.bars.iter_mut().flat_map(|bar| &mut bar.0) {
            let above_c = (12.0 * libm::log2f(note.hertz / MIDDLE_C)).round().rem_euclid(12.0);
            note.hertz *= interval(key + mode[above_c as usize]);
        }
    }
    music
}

#[cfg(test)]
mod tests {
    use super::arranged;
    use crate::audio::recipe::{MusicRecipe, Recipes};
    use crate::content::Theme::{Abbey, Ashes, Cemetery, Marsh, Winter};

    #[test]
    fn the_cemetery_has_the_tune_as_written_and_each_other_theme_its_own_notes_on_instruments_that_exist() {
        let (recipes, mut heard) = (Recipes::built_in(), Vec::new());
        let notes = |music: &MusicRecipe| -> Vec<f32> {
            let tracks = music.layers.iter().flat_map(|layer| &layer.tracks);
            assert!(tracks.clone().all(|track| recipes.instruments.contains_key(&track.instrument)));
            tracks.flat_map(|track| &track.bars).flat_map(|bar| &bar.0).map(|note| note.hertz).collect()
        };
        for theme in [Cemetery, Marsh, Abbey, Winter, Ashes] {
            let notes = notes(&arranged(theme));
            assert!(!heard.contains(&notes), "{theme:?}");
            heard.push(notes);
        }
        assert_eq!(heard[0], notes(&recipes.music));
    }
}
