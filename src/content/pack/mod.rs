//! A campaign as one folder or one zip: its nights, and the cast, pictures and sounds that they share.
//!
//! `folder`, `archive` and `built_in` each give [`PackFiles`], the bytes of each path. `checked` makes a [`Pack`] of those,
//! with `manifest`, `nights`, `picture`, `sound` and `recipes`.

mod archive;
mod built_in;
mod checked;
mod files;
mod folder;
mod limits;
mod manifest;
mod nights;
mod picture;
mod recipes;
mod sound;
#[cfg(test)]
mod tests;
pub(super) mod typed;

pub use checked::Pack;
pub use files::PackFiles;
pub use manifest::{Carry, Manifest};
pub use picture::Picture;
