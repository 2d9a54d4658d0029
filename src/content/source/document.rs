//! All the text that a level is made from, so that a replay or an editor can hold it with no file behind it.

use super::built_in;
use super::encoding::decode;
use super::includes::Included;
use crate::content::diagnostics::Diagnostics;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub level: Document,
    /// The files of a `data/` folder, each known by how its name ends.
    pub definitions: Vec<Document>,
    pub pack: Option<InPack>,
    pub included: Included,
}

/// What a level has from the pack that it lies in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InPack {
    pub name: String,
    /// Named as the files of `data/` are. They add to those.
    pub definitions: Vec<Document>,
    /// Only the names: the simulation needs no more.
    pub pictures: BTreeSet<String>,
    pub sounds: BTreeSet<String>,
}

impl Document {
    /// Whether it is one of the game's own files of definitions, as it is embedded.
    pub fn is_built_in(&self) -> bool {
        self.name.strip_prefix("data/").is_some_and(|file| built_in::DEFINITIONS.contains(&(file, &self.text)))
    }

    /// A built-in file is marked, or people would look for it in their own `data/`.
    pub fn name_in_messages(&self) -> String {
        if self.is_built_in() { format!("(built-in) {}", self.name) } else { self.name.clone() }
    }
}

impl Source {
    /// A level that uses the built-in definitions.
    pub fn from_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        let embedded = |(file, text): (&str, &str)| Document { name: format!("data/{file}"), text: text.into() };
        let level = Document { name: name.into(), text: text.into() };
        Self { level, definitions: built_in::DEFINITIONS.map(embedded).into(), ..Self::default() }
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Ok(Self::from_text(name, decode(name, bytes)?))
    }

    pub fn built_in(name: &str) -> Option<Self> {
        Some(Self::from_text(format!("{name}.json"), built_in::level(name)?))
    }

    /// The same level and definitions after an edit.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        let level = Document { name: self.level.name.clone(), text: text.into() };
        Self { level, definitions: self.definitions.clone(), pack: self.pack.clone(), included: self.included.clone() }
    }

    /// What its pack calls it.
    pub fn night(&self) -> Option<&str> {
        Path::new(&self.level.name).file_stem()?.to_str().filter(|_| self.pack.is_some())
    }

    pub fn pack_definitions(&self) -> &[Document] {
        self.pack.as_ref().map_or(&[], |pack| &pack.definitions)
    }

    /// Of its pack's definitions and of what it includes.
    pub fn added_bytes(&self) -> usize {
        let of_pack = self.pack_definitions().iter().map(|document| &document.text);
        of_pack.chain(self.included.values().flatten()).map(String::len).sum()
    }
}
