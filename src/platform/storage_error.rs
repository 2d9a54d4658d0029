//! The error that reading and writing files and storage give, on either host.

use std::fmt;

/// Why something could not be read or kept. What was saved before is untouched, and play can go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StorageError {
    pub place: String,
    pub cause: String,
}

impl fmt::Display for StorageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for StorageError {}
