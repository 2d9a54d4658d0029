//! Either kind of party, as a row of seats.

use super::{Couch, Online};
use crate::app::input::Hand;
use crate::content::VigilPlan;
use crate::net::{Client, Presence, SEATS};
use crate::sim::PlayerId;

pub enum Party {
    Couch(Couch),
    Online(Box<Online>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occupant {
    Nobody,
    /// Until a person takes the seat.
    Bot,
    Here(Hand),
    Elsewhere,
}

/// A choice of warden is 0 for the night's own, which has no name, and then a place in the Vigil's list.
pub fn warden_named(choice: u8) -> Option<String> {
    VigilPlan::built_in().wardens().get(usize::from(choice).checked_sub(1)?).cloned()
}

impl Party {
    pub fn client(&self) -> Option<&Client> {
        if let Self::Online(online) = self { Some(&online.connection.client) } else { None }
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        if let Self::Online(online) = self { Some(&mut online.connection.client) } else { None }
    }

    /// Whether someone elsewhere chooses what is played.
    pub fn is_guest(&self) -> bool {
        self.client().is_some_and(|client| !client.is_host())
    }

    /// How many wardens the next night will have.
    pub fn players(&self) -> u8 {
        let wanted = match self {
            Self::Couch(couch) => couch.size,
            Self::Online(online) if self.is_guest() => online.connection.client.roster.size,
            Self::Online(online) => online.size,
        };
        let last_person = (0..SEATS as u8).rfind(|&seat| self.person_in(PlayerId(seat)).is_some());
        wanted.max(last_person.map_or(0, |seat| seat + 1)).max(2)
    }

    pub fn occupant(&self, seat: PlayerId) -> Occupant {
        self.person_in(seat).unwrap_or(if seat.0 < self.players() { Occupant::Bot } else { Occupant::Nobody })
    }

    pub fn hand_of(&self, seat: PlayerId) -> Option<Hand> {
        if let Occupant::Here(hand) = self.occupant(seat) { Some(hand) } else { None }
    }

    /// A bit for each seat that a bot fills while it is empty. In a room, one who drops leaves a warden who stands still.
    pub fn covered(&self) -> u8 {
        let is_covered = |&seat: &u8| self.client().is_none() || self.person_in(PlayerId(seat)).is_none();
        (0..SEATS as u8).filter(is_covered).map(|seat| 1 << seat).sum()
    }

    pub fn warden_choice(&self, seat: PlayerId) -> u8 {
        match self {
            Self::Couch(couch) => couch.wardens[seat.index()],
            Self::Online(online) if online.connection.client.seat == Some(seat) => online.warden,
            Self::Online(online) => online.connection.client.roster.wardens[seat.index()],
        }
    }

    /// For a [`Setup`](crate::sim::Setup), in which an empty name plays the warden that the level places.
    pub fn wardens(&self) -> Vec<String> {
        (0..self.players()).map(|seat| warden_named(self.warden_choice(PlayerId(seat))).unwrap_or_default()).collect()
    }

    pub fn choose_warden(&mut self, seat: PlayerId, choice: u8) {
        match self {
            Self::Couch(couch) => couch.wardens[seat.index()] = choice,
            Self::Online(online) => online.warden = choice,
        }
    }

    pub fn resize(&mut self, size: u8) {
        match self {
            Self::Couch(couch) => couch.size = size,
            Self::Online(online) => online.size = size,
        }
    }

    fn person_in(&self, seat: PlayerId) -> Option<Occupant> {
        match (self, self.client()) {
            (Self::Couch(couch), _) => couch.hands[seat.index()].map(Occupant::Here),
            (_, Some(client)) if client.seat == Some(seat) => Some(Occupant::Here(Hand::Any)),
            (_, client) => (client?.roster.presence[seat.index()] == Presence::Here).then_some(Occupant::Elsewhere),
        }
    }
}
