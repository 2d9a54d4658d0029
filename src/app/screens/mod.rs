//! The screens, one a file, and the stack that they lie on. A screen draws itself and returns what the player asked
//! for, as a [`Request`]; it changes neither the stack nor the save.

mod almanac;
mod bindings;
mod boons;
mod briefing;
mod ending;
mod files;
mod nights;
mod packs;
mod pause;
mod play;
mod question;
mod replay;
mod request;
mod results;
mod resuming;
mod settings;
mod shelf;
mod stack;
mod title;
mod vigil;
mod vigil_words;
mod weapon_table;

pub use almanac::Almanac;
pub use bindings::Rebinding;
pub use boons::Boons;
pub use briefing::Briefing;
pub use ending::Ending;
pub use files::FileBrowser;
pub use nights::Nights;
pub use packs::PackList;
pub use pause::Pause;
pub use play::Play;
pub use replay::{Reel, ReplayRequest, ReplayViewer};
pub use request::{PackRequest, Question, Request, SavesRequest, VigilRequest};
pub use results::Results;
pub use resuming::Resuming;
pub use shelf::ShelfPage;
pub use stack::{Screen, Stack};
pub use vigil::{Crossroads, VigilStart, VigilSummary};
