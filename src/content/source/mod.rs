//! Where a level's text comes from: a file, a link, or the game itself.

mod built_in;
mod disk;
mod document;
mod encoding;
mod foreign;
mod includes;
mod link;

pub use built_in::{DEFINITIONS, STARTER, built_in_levels};
pub use document::{Document, InPack, Source};
pub use encoding::{Encoding, decode, decode_up_to, refuse_if_too_large};
pub use foreign::Foreign;
pub use includes::{ADDED_BYTES, MOST_INCLUDES, beside, gather, tidy, too_much_added};
