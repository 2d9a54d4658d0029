//! The parts of the editor's window. Each reads the draft through a `PanelContext`, and asks for edits through it.

mod form;
pub mod graph;
mod handles;
mod indenting;
pub mod inspector;
pub mod map;
mod markers;
pub mod report;
pub mod text;
pub mod timeline;
pub mod toolbar;
pub mod tools;
