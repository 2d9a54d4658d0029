//! Makes each level of a pack a [`Source`] that stands alone, with the pack's cast and what it includes.

use super::files::{LEVELS, MANIFEST, PackFiles, RECIPES, SOUNDS, SPRITES};
use super::limits::RECIPE_BYTES;
use crate::content::diagnostics::{Diagnostics, Report};
use crate::content::json::{self, Node};
use crate::content::limits::FILE_BYTES;
use crate::content::source::{ADDED_BYTES, DEFINITIONS, Document, InPack, Source, gather, tidy};

impl PackFiles {
    /// `levels/NIGHT.json`, with any mistakes that it has.
    pub fn source(&self, night: &str) -> Result<Source, Diagnostics> {
        self.source_with(night, self.cast()?)
    }

    pub(super) fn source_with(&self, night: &str, cast: InPack) -> Result<Source, Diagnostics> {
        let path = format!("{LEVELS}{night}.json");
        let level = self.document(&path, FILE_BYTES)?.ok_or_else(|| self.error(&path, "there is no such file"))?;
        Ok(self.source_of(level, cast))
    }

    /// For a level in `levels/`.
    pub(in crate::content) fn source_of(&self, level: Document, cast: InPack) -> Source {
        let included = gather(&level.text, |path| {
            let path = tidy(&format!("{LEVELS}{path}"));
            let cause = if path.starts_with("..") { "it lies outside the pack" } else { "the pack has no such file" };
            Ok(self.document(&path, ADDED_BYTES)?.ok_or_else(|| self.error(&path, cause))?.text)
        });
        Source { pack: Some(cast), included, ..Source::from_text(level.name, level.text) }
    }

    /// What every level of it shares. A mistake in `pack.json` or `sounds.json` keeps no level from being opened.
    pub(in crate::content) fn cast(&self) -> Result<InPack, Diagnostics> {
        let mut definitions = Vec::new();
        for (file, built_in) in DEFINITIONS {
            // An untouched copy adds nothing, and is not the author's to be warned about.
            definitions.extend(self.document(file, ADDED_BYTES)?.filter(|document| document.text != built_in));
        }
        let tree = |file| json::parse(0, &self.document(file, RECIPE_BYTES).ok()??.text, &mut Report::default());
        let (manifest, recipes) = (tree(MANIFEST), tree(RECIPES));
        let effects = recipes.iter().filter_map(|recipes| recipes.get("effects")).flat_map(Node::members);
        let names = |folder, extension| self.named(folder, extension).map(|(name, ..)| name.to_owned());
        Ok(InPack {
            name: manifest.as_ref().and_then(|manifest| manifest.get("name")?.text()).unwrap_or_default().into(),
            definitions,
            pictures: names(SPRITES, ".png").collect(),
            sounds: names(SOUNDS, ".wav").chain(effects.map(|effect| effect.key.to_string())).collect(),
        })
    }
}
