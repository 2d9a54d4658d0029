//! A place in a file.

/// Bytes of one of the documents being loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The level is 0.
    pub document: u16,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn is_in_level(self) -> bool {
        self.document == 0
    }

    pub fn contains(self, inner: Self) -> bool {
        self.document == inner.document && self.start <= inner.start && inner.end <= self.end
    }
}
