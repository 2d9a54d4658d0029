//! The level under the editor, with no window: its text, the edits to it, undo, and its file.

mod draft;
mod edit;
mod key_path;
mod level_file;
mod outline;

pub use draft::{Draft, Problem};
pub use edit::Edit;
pub use key_path::KeyPath;
pub use level_file::{LevelFile, SaveError};
