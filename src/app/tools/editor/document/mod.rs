//! The level or pack under the editor, with no window: its text, the edits to it, undo, and its file.

mod contents;
mod draft;
mod draft_file;
mod edit;
mod history;
mod key_path;
mod outline;
pub mod pack;
mod pack_file;
mod problems;
mod splice;

pub use contents::{Contents, differences};
pub use draft::Draft;
pub use draft_file::{DraftFile, SaveError};
pub use edit::Edit;
pub use key_path::KeyPath;
pub use problems::Problem;
