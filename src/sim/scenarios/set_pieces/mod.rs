//! The keys that set pieces are made of.

mod buffs;
mod chains;
mod curses;
mod flight;
mod gates;
mod knacks;
mod objectives;
mod phases;
mod triggers;
