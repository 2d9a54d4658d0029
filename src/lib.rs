//! Graveyard Shift: a top-down shooter on a data-oriented core.

mod map;
mod platform;
mod view;
