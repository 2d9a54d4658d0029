//! A pack as the player has it: under a name of its own, by which its nights are scored and shelved.

use crate::content::Pack;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;

/// The pack's name, with a number after it if another had that name first. The built-in campaign's is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PackId(pub(super) String);

impl PackId {
    pub fn is_main(&self) -> bool {
        self.0.is_empty()
    }

    /// What a night is called in the save: `The Salt Saint/sluice`, or plain `first_watch`.
    pub fn key(&self, night: &str) -> String {
        if self.is_main() { night.into() } else { format!("{}/{night}", self.0) }
    }

    pub fn keys(&self, nights: &[String]) -> Vec<String> {
        nights.iter().map(|night| self.key(night)).collect()
    }

    /// The pack and the night that a key names.
    pub fn split(key: &str) -> (Self, &str) {
        let (pack, night) = key.rsplit_once('/').unwrap_or(("", key));
        (Self(pack.into()), night)
    }

    /// `name` is the pack's own.
    pub fn title<'a>(&'a self, name: &'a str) -> &'a str {
        if self.is_main() { name } else { &self.0 }
    }
}

#[derive(Clone)]
pub struct Campaign {
    pub id: PackId,
    pub pack: Arc<Pack>,
    /// Where it is being written, if it came as a folder.
    pub folder: Option<PathBuf>,
}

impl Campaign {
    /// The one that the title screen plays.
    pub fn main() -> Self {
        Self { id: PackId::default(), pack: Pack::campaign(), folder: None }
    }

    /// One that comes with the game, by the name of its folder.
    pub fn built_in(name: &str) -> Option<Self> {
        let with_name = |pack: Arc<Pack>| Self { id: PackId(pack.manifest.name.clone()), pack, folder: None };
        if name == Pack::CAMPAIGN { Some(Self::main()) } else { Pack::built_in(name).map(with_name) }
    }

    /// The keys of its nights, in order.
    pub fn nights(&self) -> Vec<String> {
        self.id.keys(&self.pack.manifest.nights)
    }

    pub fn endless(&self) -> Option<String> {
        self.pack.manifest.endless.as_deref().map(|night| self.id.key(night))
    }
}
