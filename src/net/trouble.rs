//! Why a player is no longer in a room, or never got in, in the words that they are shown.

use super::limits::NIGHT_STEPS;
use crate::sim::TICKS_PER_SECOND;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// With the version of the host or the relay, and our own.
    OtherVersion(String, String),
    Refused(Refusal),
    /// With the step at which the checksums differed.
    OutOfStep(u32),
    /// With the cause.
    BadNight(String),
    Unreachable(String),
    Lost,
}

/// What a relay says as it sends someone away. Each one's number is its place in [`Refusal::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NoSuchRoom,
    RoomFull,
    CodeTaken,
    RelayFull,
    TooManyTries,
    HostLeft,
    Replaced,
    TooLong,
    TooFast,
    Garbled,
}

impl Refusal {
    pub(super) const ALL: [Self; 10] = [
        Self::NoSuchRoom,
        Self::RoomFull,
        Self::CodeTaken,
        Self::RelayFull,
        Self::TooManyTries,
        Self::HostLeft,
        Self::Replaced,
        Self::TooLong,
        Self::TooFast,
        Self::Garbled,
    ];
}

impl Trouble {
    pub fn is_hosts_leaving(&self) -> bool {
        *self == Self::Refused(Refusal::HostLeft)
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherVersion(theirs, ours) => {
                write!(f, "that room is on another version of the game: it has {theirs}, and this is {ours}")
            }
            Self::Refused(refusal) => refusal.fmt(f),
            Self::OutOfStep(step) => {
                let seconds = step / TICKS_PER_SECOND;
                write!(f, "this game and the host's fell out of step {seconds} s into the night, as two builds can")
            }
            Self::BadNight(cause) => write!(f, "the night that the host sent cannot be played: {cause}"),
            Self::Unreachable(cause) => write!(f, "{cause}"),
            Self::Lost => write!(f, "the host has left, or can no longer be reached"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchRoom => "no room has that code: check the link, or ask the host for a new one",
            Self::RoomFull => "that room is full",
            Self::CodeTaken => "another room has that code",
            Self::RelayFull => "the relay has no space for this room",
            Self::TooManyTries => "too many wrong codes have come from this address: wait half a minute",
            Self::HostLeft => "the host has left",
            Self::Replaced => "this seat was taken up again by another connection",
            Self::TooLong => {
                return write!(f, "a shared night lasts {} hours at most", NIGHT_STEPS / TICKS_PER_SECOND / 3600);
            }
            Self::TooFast => "this game sent more messages than the relay allows",
            Self::Garbled => "a message between this game and the relay made no sense",
        })
    }
}
