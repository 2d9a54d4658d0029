//! Editions of the rules. A replay is only commands, so it plays under the edition that it was recorded in, for ever.
//!
//! To change what a released level does, raise [`Edition::LATEST`], unless it has risen since the last release, and
//! add a switch: a method here, named for the new rule, with one line of reason, that one system reads from
//! `ctx.edition`. A new key needs no switch, as long as its default means "as before".

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edition(u16);

impl Edition {
    /// The rules of every replay in format 1.
    pub const FIRST: Self = Self(1);
    /// The rules of every new game.
    pub const LATEST: Self = Self(1);

    /// `None` for an edition that this build does not have.
    pub fn from_number(number: u16) -> Option<Self> {
        (Self::FIRST.0..=Self::LATEST.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u16 {
        self.0
    }
}
