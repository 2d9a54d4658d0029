//! The slow choices, all weighed against the same forecast of the waves: towers, boons, and which night to take on.

mod boons;
mod builder;
mod defence;
mod forecast;
mod nights;
mod output;
mod tower_sites;
mod tower_value;

pub(super) use boons::choose_boon;
pub(super) use builder::Builder;
