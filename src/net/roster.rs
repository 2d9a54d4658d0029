//! Who is in a room. The host has the first seat.

use crate::sim::{PlayerId, Setup};

pub const SEATS: usize = Setup::MAX_PLAYERS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Roster {
    pub presence: [Presence; SEATS],
    /// For each seat, a place in the lobby's list of wardens.
    pub wardens: [u8; SEATS],
    /// How many seats the host wants in the next night, those of bots included.
    pub size: u8,
    /// How many the night under way has, or 0.
    pub players: u8,
}

impl Roster {
    pub fn people(&self) -> u8 {
        self.presence.iter().filter(|&&seat| seat == Presence::Here).count() as u8
    }

    /// Each seat whose presence is not what it was, with what it is now.
    pub fn changes_since(self, before: Self) -> impl Iterator<Item = (PlayerId, Presence)> {
        (0..SEATS as u8)
            .map(PlayerId)
            .zip(self.presence)
            .filter(move |&(seat, now)| before.presence[seat.index()] != now)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    #[default]
    Empty,
    Here,
    /// Empty, since the last to sit in it fell out of step with the host.
    OutOfStep,
}
