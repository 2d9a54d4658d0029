//! A player's side of a room: it says hello, follows the night, and picks up where it was after a broken connection.

use super::limits::{NIGHT_BYTES, PIECE_BYTES};
use super::lockstep::Lockstep;
use super::message::{Hello, OfNight, PROTOCOL, ToPlayer, ToRelay, game_version};
use super::night::SharedNight;
use super::roster::Roster;
use super::trouble::{Refusal, Trouble};
use crate::content::Level;
use crate::play::{Bot, CatchUp, Session, Skill};
use crate::sim::{CommandList, Commands, PlayerId, TICKS_PER_SECOND};
use std::collections::VecDeque;

/// Inputs that are not yet obeyed are remembered, for prediction, for this many ticks.
const PENDING_KEPT: usize = TICKS_PER_SECOND as usize / 2;
/// A bot further behind than this would be answering the past.
const BOTS_BACKLOG: u32 = TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// With the seats of the room.
    Host(u8),
    Guest,
}

pub struct Client {
    role: Role,
    /// Empty until the relay has drawn one.
    pub code: String,
    token: u64,
    /// `None` until the first welcome.
    pub seat: Option<PlayerId>,
    /// Whether this connection has been welcomed.
    pub is_seated: bool,
    pub roster: Roster,
    /// Once it is set, the client is done.
    pub trouble: Option<Trouble>,
    /// The milliseconds of the last ping's round trip.
    pub round_trip: u32,
    /// Plays this seat in place of a person.
    pub pilot: Option<Skill>,
    bot: Option<Bot>,
    /// The one being played.
    pub night: Option<Lockstep>,
    /// A guest's next, while it is arriving and until it is taken; or the host's own, in case it must be sent again.
    parcel: Option<Parcel>,
    nights_begun: u32,
    inputs_sent: u32,
    pending: VecDeque<Commands>,
    outbox: VecDeque<Vec<u8>>,
}

struct Parcel {
    bytes: Vec<u8>,
    length: usize,
    lockstep: Lockstep,
}

impl Client {
    pub fn new(role: Role, code: &str) -> Self {
        Self {
            role,
            code: code.into(),
            token: 0,
            seat: None,
            is_seated: false,
            roster: Roster::default(),
            trouble: None,
            round_trip: 0,
            pilot: None,
            bot: None,
            night: None,
            parcel: None,
            nights_begun: 0,
            inputs_sent: 0,
            pending: VecDeque::new(),
            outbox: VecDeque::new(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.role != Role::Guest
    }

    /// Call it for each new connection, the first included.
    pub fn greet(&mut self) {
        (self.is_seated, self.inputs_sent) = (false, 0);
        self.pending.clear();
        self.outbox.clear();
        self.parcel.take_if(|parcel| parcel.bytes.len() < parcel.length);
        self.night.iter_mut().for_each(Lockstep::forget_receipts);
        let (night, steps) = self.latest().map_or((0, 0), |night| (night.number, night.log.steps()));
        let (code, seats) = (self.code.clone(), if let Role::Host(seats) = self.role { seats } else { 0 });
        let hello = Hello { protocol: PROTOCOL, version: game_version(), code, seats, token: self.token, night, steps };
        self.outbox.push_back(ToRelay::Hello(hello).to_bytes());
    }

    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.outbox.pop_front()
    }

    /// `now` is in milliseconds, from any start.
    pub fn ping(&mut self, now: u32) {
        self.send(ToRelay::Ping(now));
    }

    pub fn receive(&mut self, bytes: &[u8], now: u32) {
        if self.trouble.is_none() && ToPlayer::from_bytes(bytes).and_then(|it| self.take_in(it, now)).is_none() {
            self.trouble = Some(Trouble::Refused(Refusal::Garbled));
        }
    }

    pub fn choose(&mut self, warden: u8, size: u8) {
        self.send(ToRelay::Choose { warden, size });
    }

    /// A host's leaving closes the room.
    pub fn leave(&mut self) {
        self.send(ToRelay::Leave { is_out_of_step: matches!(self.trouble, Some(Trouble::OutOfStep(_))) });
    }

    /// Sends the night to the guests. The host's own session must stand at the end of its replay.
    pub fn share(&mut self, night: &SharedNight) -> Result<(), String> {
        let (bytes, players) = (night.to_bytes()?, night.replay.setup().players);
        self.nights_begun += 1;
        let lockstep = || Lockstep::new(self.nights_begun, players);
        self.parcel = Some(Parcel { length: bytes.len(), bytes, lockstep: lockstep() });
        (self.night, self.bot) = (Some(lockstep().under(None, night.covered, night.vigil.is_none())), None);
        self.send_parcel();
        Ok(())
    }

    /// Leaves the night. The host's leaving ends it for all.
    pub fn end_night(&mut self) {
        if let Some(night) = self.night.take().filter(|_| self.is_host()) {
            self.parcel = None;
            self.send(ToRelay::Night(OfNight::End { night: night.number }));
        }
    }

    /// From 0 to 1, while a night is arriving.
    pub fn download(&self) -> Option<f32> {
        let parcel = self.parcel.as_ref().filter(|_| !self.is_host())?;
        Some(parcel.bytes.len() as f32 / parcel.length.max(1) as f32)
    }

    /// A night that has come from the host, with its level. From now on the steps are those of this night.
    pub fn take_night(&mut self) -> Option<(SharedNight, Level)> {
        let is_guest = !self.is_host();
        let Parcel { bytes, lockstep, .. } = self.parcel.take_if(|it| is_guest && it.bytes.len() == it.length)?;
        let opened = SharedNight::from_bytes(&bytes).and_then(|night| {
            let players = night.replay.setup().players;
            if players != lockstep.log.players() || self.seat.is_none_or(|seat| seat.0 >= players) {
                return Err("its players are not those of the room".into());
            }
            let level = night.replay.load_level().map_err(|cause| cause.to_string())?;
            Ok((night, level))
        });
        let (night, level) = opened.map_err(|cause| self.trouble = Some(Trouble::BadNight(cause))).ok()?;
        let past = (night.replay.steps() > 0).then(|| CatchUp::new(night.replay.clone()));
        (self.night, self.bot) = (Some(lockstep.under(past, night.covered, night.vigil.is_none())), None);
        Some((night, level))
    }

    /// What the player asks for in one tick of their own clock.
    pub fn send_input(&mut self, commands: Commands) {
        if self.is_seated && self.night.as_ref().is_some_and(Lockstep::has_started) {
            self.send(ToRelay::Input(commands));
            self.inputs_sent += 1;
            if self.pending.len() == PENDING_KEPT {
                self.pending.pop_front();
            }
            self.pending.push_back(commands);
        }
    }

    pub fn last_input(&self) -> Option<Commands> {
        self.pending.back().copied().filter(|_| self.is_seated)
    }

    /// The inputs that have been sent, and that the steps played so far have not obeyed.
    pub fn pending(&self) -> impl Iterator<Item = Commands> {
        let obeyed = self.night.as_ref().and_then(Lockstep::inputs_obeyed).unwrap_or(self.inputs_sent);
        let count = (self.inputs_sent.saturating_sub(obeyed) as usize).min(self.pending.len());
        self.pending.range(self.pending.len() - count..).copied()
    }

    /// What the people ask for in the session's next step, if that has come. Each step must be applied to it.
    pub fn next_step(&mut self, session: &mut Session) -> Option<CommandList> {
        let night = self.night.as_mut()?;
        if let Some(commands) = night.next_of_past(session) {
            return Some(commands);
        }
        if let Some((step, checksum)) = night.note(session) {
            let (night, is_recent) = (night.number, night.backlog() < BOTS_BACKLOG);
            if step == 0 {
                self.send(ToRelay::Ready(night));
            }
            if let Some(checksum) = checksum.filter(|_| self.is_host()) {
                self.send(ToRelay::Night(OfNight::Checksum { night, step, checksum }));
            }
            if let Some((skill, seat)) = self.pilot.zip(self.seat).filter(|_| is_recent) {
                let commands =
                    self.bot.get_or_insert_with(|| Bot::new(skill, seat, session.sim())).decide(session.sim());
                self.send_input(commands);
            }
        }
        let night = self.night.as_mut()?;
        if let Some(step) = night.find_mismatch() {
            self.trouble = Some(Trouble::OutOfStep(step));
            return None;
        }
        night.next_of_log(session.sim().level())
    }

    /// What is said while no connection has a seat would be lost anyway.
    fn send(&mut self, message: ToRelay) {
        if self.is_seated {
            self.outbox.push_back(message.to_bytes());
        }
    }

    fn send_parcel(&mut self) {
        let Some(Parcel { bytes, lockstep, .. }) = self.parcel.as_ref().filter(|_| self.is_seated) else { return };
        let begin =
            OfNight::Begin { night: lockstep.number, players: lockstep.log.players(), bytes: bytes.len() as u32 };
        let messages = [begin].into_iter().chain(bytes.chunks(PIECE_BYTES).map(OfNight::Piece));
        self.outbox.extend(messages.map(|message| ToRelay::Night(message).to_bytes()));
    }

    /// The night that the relay is sending steps for.
    fn latest(&mut self) -> Option<&mut Lockstep> {
        let arriving = self.parcel.as_mut().filter(|_| self.role == Role::Guest);
        arriving.map(|parcel| &mut parcel.lockstep).or(self.night.as_mut())
    }

    /// A host that has moved on still gets the last of the night before.
    fn numbered(&mut self, number: u32) -> Option<&mut Lockstep> {
        self.latest().filter(|night| night.number == number)
    }

    /// `None` for a message that breaks the protocol.
    fn take_in(&mut self, message: ToPlayer, now: u32) -> Option<()> {
        match message {
            ToPlayer::OtherVersion(theirs) => self.trouble = Some(Trouble::OtherVersion(theirs, game_version())),
            ToPlayer::Refused(Refusal::NoSuchRoom) if self.seat.is_some() => self.trouble = Some(Trouble::Lost),
            ToPlayer::Refused(refusal) => self.trouble = Some(Trouble::Refused(refusal)),
            ToPlayer::Welcome { code, seat, token, night } if !self.is_seated && self.is_host() == (seat == 0) => {
                self.take_seat(PlayerId(seat), token, night);
                self.code = code;
            }
            ToPlayer::Welcome { .. } => return None,
            _ if !self.is_seated => return None,
            ToPlayer::Roster(roster) => self.roster = roster,
            ToPlayer::Pong(then) => self.round_trip = now.saturating_sub(then),
            ToPlayer::Steps { night, taken, commands } => {
                return self.numbered(night).is_none_or(|night| night.take_steps(&commands, taken)).then_some(());
            }
            ToPlayer::Night(message) => return self.take_in_night(message).filter(|()| !self.is_host()),
        }
        Some(())
    }

    fn take_seat(&mut self, seat: PlayerId, token: u64, relays_night: u32) {
        // The old seat has gone to someone else, so the night comes again from its start.
        if std::mem::replace(&mut self.token, token) != token && !self.is_host() {
            (self.night, self.parcel) = (None, None);
        }
        (self.seat, self.is_seated) = (Some(seat), true);
        match self.night.as_ref().map(|night| night.number) {
            Some(own) if own == relays_night => self.send(ToRelay::Ready(own)),
            Some(_) if self.is_host() => self.send_parcel(),
            None if self.is_host() => self.send(ToRelay::Night(OfNight::End { night: relays_night })),
            _ => {}
        }
    }

    fn take_in_night(&mut self, message: OfNight) -> Option<()> {
        match message {
            OfNight::Begin { night, players, bytes } => {
                let length = Some(bytes as usize).filter(|&bytes| bytes <= NIGHT_BYTES)?;
                self.parcel = Some(Parcel { bytes: Vec::new(), length, lockstep: Lockstep::new(night, players) });
            }
            OfNight::Piece(piece) => {
                self.parcel.as_mut().filter(|it| it.bytes.len() + piece.len() <= it.length)?.bytes.extend(piece);
            }
            OfNight::Checksum { night, step, checksum } => {
                self.numbered(night).into_iter().for_each(|night| night.take_checksum(step, checksum));
            }
            OfNight::End { night } => self.numbered(night).into_iter().for_each(|night| night.has_ended = true),
        }
        Some(())
    }
}
