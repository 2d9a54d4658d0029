//! All that a player and a relay say to each other. A message is a tag byte and then its fields, little-endian.
//!
//! `Hello` up to its version, and `OtherVersion`, stay as they are for good, so that any two versions can part in words.

use super::roster::{Presence, Roster, SEATS};
use super::trouble::Refusal;
use crate::play::{Reader, Tape};
use crate::sim::{Commands, Edition};

/// Rises with any change to these messages.
pub const PROTOCOL: u8 = 1;

/// What a host and a guest must have alike.
pub fn game_version() -> String {
    format!("{} (rules {}, protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"), Edition::LATEST.number())
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToRelay<'a> {
    Hello(Hello),
    /// One for each tick of the player's own clock.
    Input(Commands),
    /// With the sender's time, which comes back.
    Ping(u32),
    /// Only the host's `size` counts.
    Choose {
        warden: u8,
        size: u8,
    },
    /// Has loaded the night of this number.
    Ready(u32),
    Leave {
        is_out_of_step: bool,
    },
    /// Only the host may send this.
    Night(OfNight<'a>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hello {
    pub protocol: u8,
    pub version: String,
    /// A host who gives none has one drawn.
    pub code: String,
    /// Of the room to open, or 0 to join one.
    pub seats: u8,
    /// From an earlier `Welcome`, to have that seat back; or 0.
    pub token: u64,
    /// The night that it already has, and how many of its steps.
    pub night: u32,
    pub steps: u32,
}

/// What a host says of a night, which the relay passes on to each guest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfNight<'a> {
    /// Its bytes follow in pieces. Nights are numbered from 1.
    Begin {
        night: u32,
        players: u8,
        bytes: u32,
    },
    Piece(&'a [u8]),
    /// Of the host's state before this step.
    Checksum {
        night: u32,
        step: u32,
        checksum: u64,
    },
    End {
        night: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToPlayer<'a> {
    OtherVersion(String),
    Refused(Refusal),
    /// `night` is the one that the relay has whole.
    Welcome {
        code: String,
        seat: u8,
        token: u64,
        night: u32,
    },
    Roster(Roster),
    Pong(u32),
    /// The next steps, all of the first player's and then the second's. With the last of them, the relay had used
    /// `taken` of this connection's inputs.
    Steps {
        night: u32,
        taken: u32,
        commands: Tape,
    },
    Night(OfNight<'a>),
}

const NIGHT: u8 = 10;
const PRESENCES: [Presence; 3] = [Presence::Empty, Presence::Here, Presence::OutOfStep];

impl<'a> ToRelay<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Hello(Hello { protocol, version, code, seats, token, night, steps }) => {
                let place = [night.to_le_bytes(), steps.to_le_bytes()];
                [&[0, *protocol], &*text(version), &text(code), &[*seats], &token.to_le_bytes(), place.as_flattened()]
                    .concat()
            }
            Self::Input(commands) => {
                let mut tape = Tape::default();
                tape.push(commands);
                [&[1], tape.bytes()].concat()
            }
            Self::Ping(time) => tagged(2, &[*time], &[]),
            Self::Choose { warden, size } => vec![3, *warden, *size],
            Self::Ready(night) => tagged(4, &[*night], &[]),
            Self::Leave { is_out_of_step } => vec![5, (*is_out_of_step).into()],
            Self::Night(message) => message.to_bytes(),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(bytes);
        let message = match rest.byte()? {
            0 => {
                let (protocol, version) = (rest.byte()?, read_text(&mut rest)?);
                if protocol != PROTOCOL {
                    return Some(Self::Hello(Hello { protocol, version, ..Hello::default() }));
                }
                let (code, seats, token) = (read_text(&mut rest)?, rest.byte()?, rest.u64()?);
                Self::Hello(Hello { protocol, version, code, seats, token, night: rest.u32()?, steps: rest.u32()? })
            }
            1 => Self::Input(read_tape(&mut rest).filter(|tape| tape.steps() == 1)?.commands().next()?),
            2 => Self::Ping(rest.u32()?),
            3 => Self::Choose { warden: rest.byte()?, size: rest.byte()? },
            4 => Self::Ready(rest.u32()?),
            5 => Self::Leave { is_out_of_step: rest.byte()? != 0 },
            tag => Self::Night(OfNight::read(tag, &mut rest)?),
        };
        rest.0.is_empty().then_some(message)
    }
}

impl<'a> ToPlayer<'a> {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::OtherVersion(version) => tagged(0, &[], &text(version)),
            Self::Refused(refusal) => vec![1, *refusal as u8],
            Self::Welcome { code, seat, token, night } => {
                tagged(2, &[*night], &[&[*seat][..], &token.to_le_bytes(), &text(code)].concat())
            }
            Self::Roster(Roster { presence, wardens, size, players }) => {
                [&[3, *size, *players][..], &presence.map(|it| it as u8), wardens].concat()
            }
            Self::Pong(time) => tagged(4, &[*time], &[]),
            Self::Steps { night, taken, commands } => tagged(5, &[*night, *taken], commands.bytes()),
            Self::Night(message) => message.to_bytes(),
        }
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Reader(bytes);
        let message = match rest.byte()? {
            0 => Self::OtherVersion(read_text(&mut rest)?),
            1 => Self::Refused(*Refusal::ALL.get(usize::from(rest.byte()?))?),
            2 => {
                let (night, seat) = (rest.u32()?, rest.byte().filter(|&seat| usize::from(seat) < SEATS)?);
                Self::Welcome { night, seat, token: rest.u64()?, code: read_text(&mut rest)? }
            }
            3 => {
                let (size, players, mut presence) = (rest.byte()?, rest.byte()?, [Presence::Empty; SEATS]);
                for seat in &mut presence {
                    *seat = *PRESENCES.get(usize::from(rest.byte()?))?;
                }
                Self::Roster(Roster { size: size.min(SEATS as u8), players, presence, wardens: rest.take()? })
            }
            4 => Self::Pong(rest.u32()?),
            5 => Self::Steps { night: rest.u32()?, taken: rest.u32()?, commands: read_tape(&mut rest)? },
            tag => Self::Night(OfNight::read(tag, &mut rest)?),
        };
        rest.0.is_empty().then_some(message)
    }
}

impl<'a> OfNight<'a> {
    fn to_bytes(self) -> Vec<u8> {
        match self {
            Self::Begin { night, players, bytes } => tagged(NIGHT, &[night, bytes], &[players]),
            Self::Piece(bytes) => tagged(NIGHT + 1, &[], bytes),
            Self::Checksum { night, step, checksum } => tagged(NIGHT + 2, &[night, step], &checksum.to_le_bytes()),
            Self::End { night } => tagged(NIGHT + 3, &[night], &[]),
        }
    }

    fn read(tag: u8, rest: &mut Reader<'a>) -> Option<Self> {
        Some(match tag.checked_sub(NIGHT)? {
            0 => {
                let (night, bytes) = (rest.u32().filter(|&night| night > 0)?, rest.u32()?);
                Self::Begin {
                    night,
                    bytes,
                    players: rest.byte().filter(|players| (2..=SEATS as u8).contains(players))?,
                }
            }
            1 => Self::Piece(std::mem::take(&mut rest.0)),
            2 => Self::Checksum { night: rest.u32()?, step: rest.u32()?, checksum: rest.u64()? },
            3 => Self::End { night: rest.u32()? },
            _ => return None,
        })
    }
}

fn tagged(tag: u8, numbers: &[u32], rest: &[u8]) -> Vec<u8> {
    let mut bytes = vec![tag];
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes.extend(rest);
    bytes
}

/// A version or a code, after its length.
fn text(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

/// Only printable ASCII, since it may be shown.
fn read_text(rest: &mut Reader) -> Option<String> {
    let length = rest.byte()?;
    let bytes = rest.bytes(length.into()).filter(|bytes| bytes.iter().all(|byte| (b' '..=b'~').contains(byte)))?;
    String::from_utf8(bytes.to_vec()).ok()
}

fn read_tape(rest: &mut Reader) -> Option<Tape> {
    Tape::from_bytes(std::mem::take(&mut rest.0).to_vec())
}
