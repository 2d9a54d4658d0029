//! A night as the relay holds it: bytes that it never reads, the log, and the host's checksums.

use crate::net::lockstep::CHECKSUM_PERIOD;
use crate::net::log::Log;

pub struct Night {
    pub number: u32,
    pub bytes: Vec<u8>,
    pub log: Log,
    /// Each with its step.
    pub checksums: Vec<(u32, u64)>,
    /// The ticks for which it has waited for its players to load it.
    pub waited: u32,
    pub has_ended: bool,
}

impl Night {
    pub fn new(number: u32, players: u8) -> Self {
        let (bytes, checksums) = Default::default();
        Self { number, bytes, log: Log::new(players), checksums, waited: 0, has_ended: false }
    }

    /// Says whether it could be true: there is at most one for each second that has been played.
    pub fn add_checksum(&mut self, step: u32, checksum: u64) -> bool {
        let is_next = self.checksums.last().is_none_or(|&(last, _)| step > last);
        let is_sound = is_next && step.is_multiple_of(CHECKSUM_PERIOD) && step <= self.log.steps();
        self.checksums.extend(is_sound.then_some((step, checksum)));
        is_sound
    }

    pub fn held_bytes(&self) -> usize {
        self.bytes.len() + self.log.bytes() + size_of_val(&self.checksums[..])
    }
}
