//! What leads walkers: fields that many share, and paths that one has.

pub mod flow_fields;
pub mod paths;
