//! `schema`: prints the JSON Schema of a level.

use super::{Failure, print};

pub fn run() -> Result<(), Failure> {
    print(crate::content::level_schema())
}
