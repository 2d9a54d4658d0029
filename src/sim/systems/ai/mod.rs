//! What actors see and decide, and the flow fields and paths that lead them.

mod flow_fields;
mod minds;
mod obstacles;
mod paths;
mod plans;
pub mod targeting;

pub use flow_fields::update_flow_fields;
pub use minds::{Thoughts, nearest_prey, send_to_search, think};
pub use obstacles::Obstacles;
pub use paths::update_paths;
