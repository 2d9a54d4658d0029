//! JSON as people write it, with comments and trailing commas, in a tree that remembers where each value stood.

mod merge;
mod parser;
mod tree;

pub use merge::{merge, overlay};
pub use parser::parse;
pub use tree::{Json, Member, Node};
