//! The generator of the Vigil's nights. From a seed and the tables of `data/vigil.json` it writes ordinary levels.
//!
//! | step | gives |
//! | --- | --- |
//! | `tables` | the types of that file; `open` checks a designer's copy |
//! | `deal` | for each offer, its theme, road plan, threat, set pieces and reward |
//! | `yard` | its map, and the places on it |
//! | `waves` | its waves |
//! | `script` | its actors, triggers and words |
//! | `layout` | the level's text |

mod deal;
mod dice;
mod layout;
mod night;
#[cfg(not(target_arch = "wasm32"))]
mod open;
mod plan;
mod script;
mod tables;
#[cfg(test)]
mod tests;
mod waves;
mod wording;
mod yard;

pub use plan::{Offer, VigilPlan};
