//! A connection that has a seat, and how much it has been told.
//!
//! Nothing is queued for it. Each message is made when its socket has room, so one that reads slowly holds no memory.

use super::PeerId;
use super::night::Night;
use crate::net::limits::PIECE_BYTES;
use crate::net::log::Place;
use crate::net::message::{OfNight, ToPlayer};
use crate::net::roster::Roster;

/// Even with an order in every command, this many fit a message.
const STEPS_A_MESSAGE: u32 = 500;

pub struct Member {
    pub peer: PeerId,
    pub welcome: Option<ToPlayer<'static>>,
    pub ping: Option<u32>,
    roster: Option<Roster>,
    pub progress: Progress,
}

/// Through one night.
#[derive(Default)]
pub struct Progress {
    pub night: u32,
    bytes: usize,
    place: Place,
    checksums: usize,
    knows_end: bool,
    pub is_ready: bool,
}

impl Progress {
    /// For one that has the night already, and this many of its steps.
    pub fn within(night: &Night, steps: u32) -> Self {
        Self { night: night.number, bytes: night.bytes.len(), place: night.log.place_at(steps), ..Self::default() }
    }
}

impl Member {
    pub fn new(peer: PeerId, welcome: ToPlayer<'static>, progress: Progress) -> Self {
        Self { peer, welcome: Some(welcome), ping: None, roster: None, progress }
    }

    /// `roster` is `None` once the room has closed, and `night` for a member who has no part in it.
    pub fn next_message<'a>(
        &mut self,
        roster: Option<Roster>,
        night: Option<&'a Night>,
        is_host: bool,
        taken: u32,
    ) -> Option<ToPlayer<'a>> {
        if self.welcome.is_some() {
            self.welcome.take()
        } else if let Some(roster) = roster.filter(|&roster| self.roster.replace(roster) != Some(roster)) {
            Some(ToPlayer::Roster(roster))
        } else {
            self.ping.take().map(ToPlayer::Pong).or_else(|| self.next_of_night(night?, is_host, taken))
        }
    }

    fn next_of_night<'a>(&mut self, night: &'a Night, is_host: bool, taken: u32) -> Option<ToPlayer<'a>> {
        let (sent, Night { number, bytes, log, checksums, has_ended, .. }) = (&mut self.progress, night);
        if sent.night != *number {
            if is_host || *has_ended {
                return None;
            }
            *sent = Progress { night: *number, ..Progress::default() };
            let (players, bytes) = (log.players(), bytes.len() as u32);
            return Some(ToPlayer::Night(OfNight::Begin { night: *number, players, bytes }));
        }
        if let Some(piece) = bytes[sent.bytes..].chunks(PIECE_BYTES).next() {
            sent.bytes += piece.len();
            return Some(ToPlayer::Night(OfNight::Piece(piece)));
        }
        if sent.place.step < log.steps() {
            let commands = log.excerpt(&mut sent.place, STEPS_A_MESSAGE);
            return Some(ToPlayer::Steps { night: *number, taken, commands });
        }
        if is_host {
            return None;
        }
        if let Some(&(step, checksum)) = checksums.get(sent.checksums) {
            sent.checksums += 1;
            return Some(ToPlayer::Night(OfNight::Checksum { night: *number, step, checksum }));
        }
        let is_news = *has_ended && !std::mem::replace(&mut sent.knows_end, true);
        is_news.then_some(ToPlayer::Night(OfNight::End { night: *number }))
    }
}
