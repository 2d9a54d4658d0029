//! What is only for show: particles, decals, screen shake and hit stop, set off by the simulation's events.

mod blasts;
mod emitter;
mod event_effects;
mod knacks;
mod particles;
mod set_pieces;

pub use emitter::Emitter;
pub use event_effects::EventEffects;
pub use particles::Particles;
