//! A place in a file.

/// Bytes of one of the documents being loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The level is 0. Its pack's definitions and what it includes follow.
    pub document: u16,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The number of the first file of `data/`.
    pub const FIRST_BUILT_IN: u16 = 1 << 15;

    /// Whether it was written for the level: in it, in its pack or in what it includes.
    pub fn is_in_level(self) -> bool {
        self.document < Self::FIRST_BUILT_IN
    }

    pub fn contains(self, inner: Self) -> bool {
        self.document == inner.document && self.start <= inner.start && inner.end <= self.end
    }
}
