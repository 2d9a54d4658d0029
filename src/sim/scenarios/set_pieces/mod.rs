//! The keys that set pieces are made of.

mod buffs;
mod chains;
mod flight;
mod gates;
mod objectives;
mod phases;
mod triggers;
