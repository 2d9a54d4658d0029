//! What several players have yet to answer. It is counted in steps, since time may be standing still.

use crate::sim::commands::Order;
use crate::sim::ids::PlayerId;
use crate::sim::storage::hash_with_std;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Votes {
    pub open: Option<Vote>,
    /// Until those who have not chosen a boon are given the first on offer.
    pub boon_steps_left: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Vote {
    pub proposal: Proposal,
    pub proposer: PlayerId,
    /// A bit for each player who has agreed.
    pub ayes: u8,
    pub steps_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Proposal {
    CallWave,
    RestartWave,
}

hash_with_std!(Votes);

impl Vote {
    pub fn has_agreed(&self, player: PlayerId) -> bool {
        self.ayes & 1 << player.0 != 0
    }
}

impl Proposal {
    /// The one that proposes it, or agrees to it.
    pub fn order(self) -> Order {
        match self {
            Self::CallWave => Order::CallWave,
            Self::RestartWave => Order::RestartWave,
        }
    }
}
