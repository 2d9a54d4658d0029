//! How each file that was handed to the game was encoded. A page cannot read a file again when it is to be saved.

use crate::content::Encoding;
use crate::platform::ReceivedFile;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Encodings(BTreeMap<String, Encoding>);

impl Encodings {
    pub fn note(&mut self, file: &ReceivedFile) {
        if let Ok(bytes) = &file.bytes {
            self.0.insert(file.name.clone(), Encoding::of(bytes));
        }
    }

    pub(super) fn of(&self, name: &str) -> Encoding {
        self.0.get(name).copied().unwrap_or_default()
    }
}
