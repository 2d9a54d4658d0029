//! `export`: writes the built-in definitions and levels as a pack.

use super::new::write_folder;
use super::output::shown;
use super::{Failure, print};
use crate::content::{Pack, VigilPlan, level_schema};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write, which must be new or empty
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Result<(), Failure> {
    let mut files = Pack::campaign().files.clone();
    files.insert("level.schema.json", (level_schema() + "\n").into());
    files.insert("vigil.json", VigilPlan::TEXT.into());
    write_folder(&folder, &files)?;
    let name = shown(&folder);
    print(format_args!(
        "Wrote the built-in campaign to {name}. To play it while you edit it: graveyard-shift play {name}"
    ))
}
