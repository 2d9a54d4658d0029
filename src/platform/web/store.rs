//! Storage as entries in `localStorage` or IndexedDB, where each write is whole or refused.

use super::reply;
use crate::platform::StorageError;

// SAFETY: the page only reads the bytes that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn store_read(is_roomy: bool, name: *const u8, name_length: usize) -> i32;
    safe fn store_write(is_roomy: bool, name: *const u8, name_length: usize, bytes: *const u8, length: usize) -> i32;
    safe fn store_names(is_roomy: bool) -> i32;
    safe fn store_remove(is_roomy: bool, name: *const u8, name_length: usize) -> i32;
    safe fn store_rename(is_roomy: bool, from: *const u8, from_length: usize, to: *const u8, to_length: usize) -> i32;
}

const BLOCKED: i32 = -2;
const FULL: i32 = -3;

#[derive(Clone)]
pub struct Store {
    is_roomy: bool,
}

impl Store {
    pub fn for_this_user() -> Self {
        Self { is_roomy: false }
    }

    pub fn roomy(&self) -> Self {
        Self { is_roomy: true }
    }

    pub fn place(&self, name: &str) -> String {
        format!("{name} in the browser's storage")
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.checked(name, store_read(self.is_roomy, name.as_ptr(), name.len())).map(reply::bytes)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.checked(name, store_write(self.is_roomy, name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len())).map(drop)
    }

    pub fn names(&self) -> Vec<String> {
        reply::text(store_names(self.is_roomy)).unwrap_or_default().lines().map(String::from).collect()
    }

    pub fn remove(&self, name: &str) -> Result<(), StorageError> {
        self.checked(name, store_remove(self.is_roomy, name.as_ptr(), name.len())).map(drop)
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), StorageError> {
        self.checked(from, store_rename(self.is_roomy, from.as_ptr(), from.len(), to.as_ptr(), to.len())).map(drop)
    }

    /// Browsers have no lock that can be taken without waiting, but only the tab in view runs, and so saves.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> Result<T, StorageError>) -> Result<T, StorageError> {
        work()
    }

    fn checked(&self, name: &str, answer: i32) -> Result<i32, StorageError> {
        let cause = match answer {
            BLOCKED => "this page is not allowed to store anything",
            FULL => "there is no room left",
            _ => return Ok(answer),
        };
        Err(StorageError { place: self.place(name), cause: cause.to_owned() })
    }
}
