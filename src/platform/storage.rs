//! Named blobs that outlive the game: files in the user's data folder, or entries in the browser's storage.

use super::StorageError;
use super::host::store::Store;

/// Names are plain file names, such as `save.json`.
#[derive(Clone)]
pub struct Storage(Store);

impl Storage {
    /// Touches nothing until the first write.
    pub fn open() -> Self {
        Self(Store::for_this_user())
    }

    #[cfg(test)]
    pub fn in_folder(folder: &std::path::Path) -> Self {
        Self(Store::in_folder(folder))
    }

    /// A second store, with names of its own and room for packs. A page learns only later that a write to it has
    /// failed, so then the page tells the player, and what was written lasts until it is closed.
    pub fn roomy(&self) -> Self {
        Self(self.0.roomy())
    }

    /// `None` if it was never written.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.0.read(name)
    }

    /// In no order. Storage that cannot be read holds nothing.
    pub fn names(&self) -> Vec<String> {
        self.0.names()
    }

    /// Whole or not at all.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.0.exclusively(|| self.0.write(name, bytes))
    }

    /// It is no error if it is already gone.
    pub fn remove(&self, name: &str) -> Result<(), StorageError> {
        self.0.remove(name)
    }

    /// Reads, merges and writes while no other copy of the game can, so that neither loses the other's progress.
    /// `merge` is given what is stored now, and returns `None` to leave that alone. A write is whole or not at all.
    pub fn update(&self, name: &str, merge: impl FnOnce(Option<&[u8]>) -> Option<Vec<u8>>) -> Result<(), StorageError> {
        self.0.exclusively(|| match merge(self.0.read(name)?.as_deref()) {
            Some(bytes) => self.0.write(name, &bytes),
            None => Ok(()),
        })
    }

    /// Moves a damaged or newer blob to a name of its own, where nothing will overwrite it, and says where that is.
    pub fn set_aside(&self, name: &str) -> Result<String, StorageError> {
        self.0.exclusively(|| {
            let mut number = 1;
            loop {
                let aside = format!("{name}.aside-{number}");
                if self.0.read(&aside)?.is_none() {
                    return self.0.rename(name, &aside).map(|()| self.place(&aside));
                }
                number += 1;
            }
        })
    }

    /// Where it is kept, in words for the player.
    pub fn place(&self, name: &str) -> String {
        self.0.place(name)
    }
}
