//! What the editor knows of the level language, all of it from the schema: the forms that a value may take, the names
//! that it may use, and what it inherits.

pub mod inheritance;
pub mod names;
pub mod shapes;
