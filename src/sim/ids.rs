//! Handles: what names an actor or a player for longer than one tick.

use super::storage::hash_with_std;
use std::num::NonZeroU32;

/// The slot is reused when the graveyard revives it. The generation never is, so a stale handle finds nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActorId {
    pub slot: u32,
    /// Unique in the night, and the `id` of reports.
    pub generation: NonZeroU32,
}

/// A place in the list of players, and in the list of a tick's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayerId(pub u8);

impl PlayerId {
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

hash_with_std!(ActorId, PlayerId);
