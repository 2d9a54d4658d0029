//! A pack's `sounds.json`: effects and instruments as in `assets/sounds.json`, held to a bounded amount of synthesis.

use super::files::{PackFiles, RECIPES};
use super::limits::{ALL_SOUND_SECONDS, RECIPE_BYTES, SOUND_SECONDS, SOUNDS};
use super::typed;
use crate::content::diagnostics::{Diagnostics, Report, Severity, quote};
use crate::content::json::Node;
use crate::content::recipe::{Bar, Effect, LEGATO, Tone};
use crate::content::schema::built_in_instruments;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// However short a tone is, it counts as this long, which bounds how many there are.
const SHORTEST: f32 = 0.02;

#[derive(Default, Deserialize, JsonSchema)]
pub struct SoundRecipes {
    /// The tones of one note. A track looks here first, and then among the game's own.
    #[serde(default)]
    pub instruments: BTreeMap<String, Vec<Tone>>,
    /// Sounds, by name.
    #[serde(default)]
    #[schemars(extend("maxProperties" = SOUNDS))]
    pub effects: BTreeMap<String, Effect>,
}

impl PackFiles {
    pub(super) fn recipes(&self) -> Result<SoundRecipes, Diagnostics> {
        let Some(document) = self.document(RECIPES, RECIPE_BYTES)? else { return Ok(SoundRecipes::default()) };
        typed::read(RECIPES, &document, |tree, recipes: Option<&SoundRecipes>, report| {
            check_tracks(tree, report);
            if let Some(recipes) = recipes.filter(|_| report.count(Severity::Error) == 0) {
                recipes.check_lengths(tree.at("effects"), report);
            }
        })
    }
}

fn check_tracks(tree: &Node, report: &mut Report) {
    let own = tree.get("instruments").into_iter().flat_map(Node::members).map(|member| &*member.key);
    let instruments = own.chain(built_in_instruments().keys().map(String::as_str));
    for track in tree.at("effects").members().iter().flat_map(|effect| effect.value.at("tracks").items()) {
        let instrument = track.at("instrument");
        if let Some(name) = instrument.text().filter(|&name| instruments.clone().all(|known| known != name)) {
            let message = format!("there is no instrument called {}", quote(name));
            report.error(instrument.span, message).suggest(name, instruments.clone());
        }
        for bar in track.at("bars").items() {
            if let Some(Err(cause)) = bar.text().map(|text| Bar::try_from(text.to_owned())) {
                report.error(bar.span, cause);
            }
        }
    }
}

impl SoundRecipes {
    fn check_lengths(&self, nodes: &Node, report: &mut Report) -> Option<()> {
        let mut seconds = 0.0;
        for (name, effect) in &self.effects {
            let (span, mut last) = (nodes.at(name).span, 0.0_f32);
            for (start, length) in self.tones_of(effect) {
                // The silence before a tone takes memory too.
                seconds += length.max(SHORTEST) + (start - last).max(0.0);
                last = last.max(start + length);
                if last > SOUND_SECONDS as f32 {
                    let message = format!("{} lasts longer than the limit of {SOUND_SECONDS} seconds", quote(name));
                    return report.fail(span, message);
                } else if seconds > ALL_SOUND_SECONDS as f32 {
                    let message =
                        format!("with this, the tones last more than the limit of {ALL_SOUND_SECONDS} seconds");
                    return report.fail(span, message);
                }
            }
            if last == 0.0 {
                return report.fail(span, format!("{} needs `tones` or `tracks`, or nothing is heard", quote(name)));
            }
        }
        Some(())
    }

    /// When each tone of an effect starts, and how long it lasts.
    fn tones_of(&self, effect: &Effect) -> impl Iterator<Item = (f32, f32)> {
        let timed = |tone: &Tone, at: f32, held: f32| (at + tone.at, tone.length.unwrap_or(held + LEGATO));
        let played = effect.tracks.iter().flat_map(move |track| {
            let instrument = self.instruments.get(&track.instrument).or(built_in_instruments().get(&track.instrument));
            let notes =
                track.bars.iter().enumerate().flat_map(|(bar, Bar(notes))| notes.iter().map(move |it| (bar, it)));
            notes.flat_map(move |(bar, note)| {
                let (at, held) = ((bar as f32 + note.start) * effect.bar, note.length * effect.bar);
                instrument.into_iter().flatten().map(move |tone| timed(tone, at, held))
            })
        });
        effect.tones.iter().map(move |tone| timed(tone, 0.0, 0.0)).chain(played)
    }
}
