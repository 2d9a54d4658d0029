//! Ways of suiting a loop to the processor. Nothing here knows of the game.

mod batch;
mod cache;
mod lanes;
mod scalar;

pub use batch::{BATCH, bits, list_rows, set_bits};
pub(crate) use cache::prefetch_row;
pub use cache::{AHEAD, prefetch, prefetch_rows, warm};
pub use lanes::{LANES, Lanes, Vec2x4, clamp, four, greatest, lanes_before, lanes_in, quads, row_major, set_lanes};
pub use scalar::{length, nearest_whole, unit};
