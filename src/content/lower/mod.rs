//! Turns the file's types into the ones that run. It cannot fail, and it is the only code that knows both: the
//! compiler names a running field that is not filled in, and a key that is never read.

mod actions;
mod boosts;
mod components;
mod hints;
mod kinds;
mod knacks;
mod level_file;
mod places;
mod rules;
mod triggers;
mod unchecked;
mod values;
mod waves;
mod weapons;

pub use kinds::component_keys;
pub use level_file::lower;
pub use unchecked::{
    UncheckedBoons, UncheckedChoice, UncheckedCondition, UncheckedGroup, UncheckedLevel, UncheckedRoute,
    UncheckedSpawner, WaitForName, intact,
};
