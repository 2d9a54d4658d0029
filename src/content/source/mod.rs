//! Where a level's text comes from: a file, a link, or the game itself.

mod built_in;
mod disk;
mod document;
mod encoding;
mod foreign;
mod link;

pub use built_in::{DEFINITIONS, STARTER, campaign};
pub use document::{Document, Source};
pub use encoding::{Encoding, decode, decode_up_to, refuse_if_too_large};
pub use foreign::Foreign;
