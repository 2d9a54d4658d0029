//! A page has no terminal.

pub fn warn(_text: impl std::fmt::Display) {}
