//! One room: its seats, and the clock of its night.

use super::PeerId;
use super::inbox::Inbox;
use super::member::{Member, Progress};
use super::night::Night;
use crate::net::limits::{CLOSING_TICKS, HOST_GRACE_TICKS, NIGHT_BYTES, NIGHT_STEPS, READY_TICKS};
use crate::net::message::{Hello, OfNight, ToPlayer, ToRelay};
use crate::net::roster::{Presence, Roster, SEATS};
use crate::net::trouble::Refusal;
use std::cmp::Reverse;
use std::net::IpAddr;

const HOST: usize = 0;

pub struct Room {
    /// The host's, which its guests must have too.
    pub version: String,
    pub opened_from: IpAddr,
    seats: Vec<Seat>,
    size: u8,
    night: Option<Night>,
    /// The next, while the host is sending it, with its full length.
    upload: Option<(Night, usize)>,
    age: u64,
    /// Why it has closed, and at what age.
    closed: Option<(Refusal, u64)>,
}

struct Seat {
    member: Option<Member>,
    /// It stays good after its holder has dropped, until someone else sits down.
    token: u64,
    left_at: Option<u64>,
    fell_out_of_step: bool,
    warden: u8,
    inbox: Inbox,
}

impl Seat {
    fn empty() -> Self {
        Self { member: None, token: 0, left_at: None, fell_out_of_step: false, warden: 0, inbox: Inbox::new(0) }
    }
}

impl Room {
    pub fn new(version: String, opened_from: IpAddr, seats: u8) -> Self {
        let seats = (0..usize::from(seats).clamp(2, SEATS)).map(|_| Seat::empty()).collect();
        Self { version, opened_from, seats, size: 0, night: None, upload: None, age: 0, closed: None }
    }

    pub fn seat_with(&self, token: u64) -> Option<usize> {
        self.seats.iter().position(|seat| token != 0 && seat.token == token)
    }

    /// In a night, that of whoever dropped last comes first, since they may be coming back by the link.
    pub fn free_seat(&self) -> Option<usize> {
        let players = usize::from(self.roster().players);
        let free = (HOST + 1..self.seats.len()).filter(|&seat| self.seats[seat].member.is_none());
        free.min_by_key(|&seat| Reverse(self.seats[seat].left_at.filter(|_| seat < players)))
    }

    pub fn why_closed(&self) -> Option<Refusal> {
        self.closed.map(|(why, _)| why)
    }

    /// `token` is for one who is new to the seat. Returns the connection that had it until now.
    pub fn seat(&mut self, place: usize, peer: PeerId, hello: &Hello, code: &str, token: u64) -> Option<PeerId> {
        let (is_back, seat) = (self.seat_with(hello.token) == Some(place), &mut self.seats[place]);
        let had = self.night.as_ref().filter(|night| is_back && night.number == hello.night);
        let progress = had.map_or_else(Progress::default, |night| Progress::within(night, hello.steps));
        if !is_back {
            (seat.token, seat.warden) = (token, 0);
        }
        (seat.inbox, seat.fell_out_of_step) = (Inbox::new(seat.inbox.aim()), false);
        self.upload.take_if(|_| place == HOST);
        let night = self.night.as_ref().map_or(0, |night| night.number);
        let welcome = ToPlayer::Welcome { code: code.into(), seat: place as u8, token: seat.token, night };
        seat.member.replace(Member::new(peer, welcome, progress)).map(|old| old.peer)
    }

    pub fn unseat(&mut self, place: usize) {
        let seat = &mut self.seats[place];
        (seat.member, seat.left_at, seat.inbox) = (None, Some(self.age), Inbox::new(seat.inbox.aim()));
    }

    pub fn close(&mut self, why: Refusal) {
        self.closed.get_or_insert((why, self.age));
        self.upload = None;
        if why == Refusal::RelayFull {
            self.night = None;
        }
    }

    pub fn members(&self) -> impl Iterator<Item = PeerId> {
        self.seats.iter().filter_map(|seat| Some(seat.member.as_ref()?.peer))
    }

    pub fn is_finished(&self) -> bool {
        self.closed.is_some_and(|(_, at)| self.members().next().is_none() || self.age > at + u64::from(CLOSING_TICKS))
    }

    pub fn held_bytes(&self) -> usize {
        self.night.iter().chain(self.upload.as_ref().map(|(night, _)| night)).map(Night::held_bytes).sum()
    }

    /// `None` for a message that breaks the protocol. The seat decides whose warden an input moves.
    pub fn receive(&mut self, place: usize, message: ToRelay) -> Option<()> {
        let seat = &mut self.seats[place];
        let member = seat.member.as_mut()?;
        match message {
            ToRelay::Input(commands) => seat.inbox.push(commands),
            ToRelay::Ping(time) => member.ping = Some(time),
            ToRelay::Choose { warden, size } => {
                seat.warden = warden;
                self.size = if place == HOST { size } else { self.size };
            }
            ToRelay::Ready(night) => member.progress.is_ready |= member.progress.night == night,
            ToRelay::Leave { .. } if place == HOST => self.close(Refusal::HostLeft),
            ToRelay::Leave { is_out_of_step } => (seat.token, seat.fell_out_of_step) = (0, is_out_of_step),
            ToRelay::Night(message) if place == HOST => return self.receive_night(message),
            ToRelay::Night(_) | ToRelay::Hello(_) => return None,
        }
        Some(())
    }

    fn receive_night(&mut self, message: OfNight) -> Option<()> {
        let numbered = |number: u32| move |night: &&mut Night| night.number == number;
        match message {
            _ if self.closed.is_some() => {}
            OfNight::Begin { night, players, bytes } => {
                // Each member's progress goes by the number, so no two nights may share one.
                let is_new = self.night.as_ref().is_none_or(|last| night > last.number);
                if !is_new || bytes as usize > NIGHT_BYTES || usize::from(players) > self.seats.len() {
                    return None;
                }
                self.upload = Some((Night::new(night, players), bytes as usize));
            }
            OfNight::Piece(piece) => {
                let fits = |(night, length): &&mut (Night, usize)| night.bytes.len() + piece.len() <= *length;
                self.upload.as_mut().filter(fits)?.0.bytes.extend(piece);
                if let Some((night, _)) = self.upload.take_if(|(night, length)| night.bytes.len() == *length) {
                    self.seats[HOST].member.as_mut()?.progress = Progress::within(&night, 0);
                    self.night = Some(night);
                }
            }
            OfNight::Checksum { night, step, checksum } => {
                let night = self.night.as_mut().filter(numbered(night));
                return night.is_none_or(|night| night.add_checksum(step, checksum)).then_some(());
            }
            OfNight::End { night } => {
                self.night.as_mut().filter(numbered(night)).into_iter().for_each(|night| night.has_ended = true);
            }
        }
        Some(())
    }

    /// A sixtieth of a second.
    pub fn tick(&mut self) {
        self.age += 1;
        let host = &self.seats[HOST];
        if host.member.is_none() && host.left_at.is_some_and(|at| self.age > at + u64::from(HOST_GRACE_TICKS)) {
            self.close(Refusal::HostLeft);
        }
        let Some(night) = self.night.as_mut().filter(|night| !night.has_ended && self.closed.is_none()) else { return };
        let seats = &mut self.seats[..night.log.players().into()];
        if night.log.steps() == 0 {
            let is_loading = |member: &Member| member.progress.night != night.number || !member.progress.is_ready;
            night.waited += 1;
            if night.waited < READY_TICKS && seats.iter().filter_map(|seat| seat.member.as_ref()).any(is_loading) {
                return;
            }
            seats.iter_mut().filter(|seat| seat.member.is_some()).for_each(|seat| seat.inbox.restart());
        }
        night.log.push(&seats.iter_mut().map(|seat| seat.inbox.next_step()).collect());
        if night.log.steps() == NIGHT_STEPS {
            self.close(Refusal::TooLong);
        }
    }

    pub fn next_message(&mut self, place: usize) -> Option<Vec<u8>> {
        let (roster, seat) = (self.closed.is_none().then(|| self.roster()), &mut self.seats[place]);
        let night = self.night.as_ref().filter(|night| place < night.log.players().into());
        Some(seat.member.as_mut()?.next_message(roster, night, place == HOST, seat.inbox.taken)?.to_bytes())
    }

    fn roster(&self) -> Roster {
        let players = self.night.as_ref().filter(|night| !night.has_ended).map_or(0, |night| night.log.players());
        let mut roster = Roster { size: self.size, players, ..Roster::default() };
        for (place, seat) in self.seats.iter().enumerate() {
            roster.wardens[place] = seat.warden;
            roster.presence[place] = match seat.member {
                Some(_) => Presence::Here,
                None if seat.fell_out_of_step => Presence::OutOfStep,
                None => Presence::Empty,
            };
        }
        roster
    }
}
