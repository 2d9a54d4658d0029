//! What a peer may not exceed. Times are in the relay's ticks. docs/co-op.md states each of these.
#![cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page runs no relay"))]

use crate::sim::TICKS_PER_SECOND as SECOND;

pub const MESSAGE_BYTES: usize = 32 << 10;
/// A night's level and pack go in pieces of this size.
pub const PIECE_BYTES: usize = 16 << 10;
/// Room for the largest pack, beside a replay.
pub const NIGHT_BYTES: usize = 48 << 20;
pub const NIGHT_STEPS: u32 = 4 * 60 * 60 * SECOND;
/// Of all rooms' nights and logs. Past it the largest room is closed.
pub const RELAY_BYTES: usize = 1 << 30;

pub const ROOMS: usize = 200;
pub const ROOMS_AN_ADDRESS: usize = 4;
pub const CODE_LENGTH: std::ops::RangeInclusive<usize> = 4..=32;

/// From one connection, of which a player sends 62. The burst is for one that stalled and then delivers all at once.
pub const MESSAGES_A_SECOND: u32 = 240;
pub const MESSAGE_BURST: u32 = 2400;
/// From one address.
pub const WRONG_CODES_A_SECOND: u32 = 1;
pub const WRONG_CODE_BURST: u32 = 30;
/// Past this many, the addresses that are not yet known share one allowance.
pub const ADDRESSES_KEPT: usize = 10_000;

/// Of one player's, waiting for their step.
pub const QUEUED_INPUTS: usize = 20;
pub const QUEUED_ORDERS: usize = 16;

/// A late player's walk and aim are repeated for this long, and after the second they count as away.
pub const REPEAT_TICKS: u32 = SECOND / 5;
pub const AWAY_TICKS: u32 = 2 * SECOND;
pub const HELLO_TICKS: u32 = 5 * SECOND;
/// A night waits this long for those who are still loading it.
pub const READY_TICKS: u32 = 10 * SECOND;
/// A room waits this long for a host whose connection broke.
pub const HOST_GRACE_TICKS: u32 = 30 * SECOND;
/// A room that has closed goes on sending the last of its log for this long.
pub const CLOSING_TICKS: u32 = 10 * SECOND;
