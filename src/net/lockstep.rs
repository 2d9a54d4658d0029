//! One shared night as a client follows it: the steps that have come, how far it has played, and the checksums.

use super::limits::NIGHT_STEPS;
use super::log::{Log, Place};
use crate::content::Level;
use crate::play::{CatchUp, Session, Tape};
use crate::sim::{CommandList, Order, TICKS_PER_SECOND};
use std::collections::VecDeque;

/// Steps between checksums.
pub const CHECKSUM_PERIOD: u32 = TICKS_PER_SECOND;
/// Further behind than this, a client plays on unseen until it has caught up.
const FAR_BEHIND: u32 = 3 * TICKS_PER_SECOND;
const RECEIPTS_KEPT: usize = FAR_BEHIND as usize;

pub struct Lockstep {
    pub(super) number: u32,
    pub(super) log: Log,
    place: Place,
    /// What was played before the night was shared.
    past: Option<CatchUp>,
    covered: u8,
    allows_restarts: bool,
    /// The step before which the state was last looked at.
    noted_at: Option<u32>,
    own_checksums: Vec<u64>,
    /// Those for steps that have yet to be played here.
    hosts_checksums: VecDeque<(u32, u64)>,
    /// The count of steps at the end of each recent message, and how many of our inputs were in the log by then.
    receipts: VecDeque<(u32, u32)>,
    pub(super) has_ended: bool,
}

impl Lockstep {
    pub(super) fn new(number: u32, players: u8) -> Self {
        Self {
            number,
            log: Log::new(players),
            place: Place::default(),
            past: None,
            covered: 0,
            allows_restarts: true,
            noted_at: None,
            own_checksums: Vec::new(),
            hosts_checksums: VecDeque::new(),
            receipts: VecDeque::new(),
            has_ended: false,
        }
    }

    pub(super) fn under(self, past: Option<CatchUp>, covered: u8, allows_restarts: bool) -> Self {
        Self { past, covered, allows_restarts, ..self }
    }

    /// The steps that have come and are not yet played.
    pub fn backlog(&self) -> u32 {
        self.log.steps() - self.place.step
    }

    /// From 0 to 1, while there is much to play before the present.
    pub fn catching_up(&self) -> Option<f32> {
        let of_log = (self.backlog() > FAR_BEHIND).then(|| self.place.step as f32 / self.log.steps() as f32);
        self.past.as_ref().map(CatchUp::share_done).or(of_log)
    }

    /// Whether the relay has begun to send steps.
    pub fn has_started(&self) -> bool {
        self.log.steps() > 0
    }

    /// Whether the host has left it, so that no more steps will come.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Says whether they were sound.
    pub(super) fn take_steps(&mut self, commands: &Tape, taken: u32) -> bool {
        let is_sound = self.log.append(commands) && self.log.steps() <= NIGHT_STEPS;
        if self.receipts.len() == RECEIPTS_KEPT {
            self.receipts.pop_front();
        }
        self.receipts.push_back((self.log.steps(), taken));
        is_sound
    }

    /// They come again from the first after a reconnection.
    pub(super) fn take_checksum(&mut self, step: u32, checksum: u64) {
        let is_new = self.hosts_checksums.back().is_none_or(|&(last, _)| step > last);
        if is_new && step.is_multiple_of(CHECKSUM_PERIOD) && step <= NIGHT_STEPS {
            self.hosts_checksums.push_back((step, checksum));
        }
    }

    /// The first step at which our state and the host's are known to differ.
    pub(super) fn find_mismatch(&mut self) -> Option<u32> {
        while let Some(&(step, hosts)) = self.hosts_checksums.front() {
            if *self.own_checksums.get((step / CHECKSUM_PERIOD) as usize)? != hosts {
                return Some(step);
            }
            self.hosts_checksums.pop_front();
        }
        None
    }

    pub(super) fn forget_receipts(&mut self) {
        self.receipts.clear();
    }

    /// How many of our inputs the steps played so far have obeyed, unless that is too long ago to tell.
    pub(super) fn inputs_obeyed(&self) -> Option<u32> {
        let &(steps, taken) = self.receipts.iter().find(|&&(steps, _)| steps >= self.place.step)?;
        Some(taken.saturating_sub(steps - self.place.step))
    }

    /// The next step of the night's own past, if any is left. Its bots are on the tapes.
    pub(super) fn next_of_past(&mut self, session: &mut Session) -> Option<CommandList> {
        let commands = self.past.as_mut()?.next();
        session.cover_seats(0);
        self.past.take_if(|_| commands.is_none());
        commands
    }

    /// Looks at the state, once before each step. Returns the step, with the checksum if one is due.
    pub(super) fn note(&mut self, session: &mut Session) -> Option<(u32, Option<u64>)> {
        let step = self.place.step;
        match self.noted_at.replace(step) {
            None => session.cover_seats(self.covered),
            Some(last) if last == step => return None,
            Some(_) => {}
        }
        let checksum = step.is_multiple_of(CHECKSUM_PERIOD).then(|| session.sim().checksum());
        self.own_checksums.extend(checksum);
        Some((step, checksum))
    }

    /// Every client drops the same orders, so none has to trust the relay for it.
    pub(super) fn next_of_log(&mut self, level: &Level) -> Option<CommandList> {
        let mut step = self.log.read(&mut self.place)?;
        for commands in step.iter_mut() {
            commands.order.take_if(|order| match *order {
                Order::Stress(_) => true,
                Order::RestartWave => !self.allows_restarts,
                Order::Build { kind, .. } => kind.index() >= level.kinds.len(),
                _ => false,
            });
        }
        Some(step)
    }
}
