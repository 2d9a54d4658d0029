//! Guns, bullets and what they do.

mod abilities;
mod effects;
mod shots;
mod sweeping;
mod towers;
mod waste;
