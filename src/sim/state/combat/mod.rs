//! The tables of a fight, beside the actors themselves.

pub mod ailments;
pub mod bullets;
pub mod guns;
pub mod timers;
