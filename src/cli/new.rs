//! `new`: writes the starter level, and never over another file.

use super::output::shown;
use super::{Failure, print};
use crate::content::STARTER;
use crate::platform::create_file;
use std::io::ErrorKind;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file to make, which must not exist yet
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> Result<(), Failure> {
    let name = shown(&file);
    create_file(&file, STARTER.as_bytes()).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => format!("{name} exists already, and was left alone; choose another name").into(),
        _ => Failure::io(&file, cause),
    })?;
    print(format_args!("Wrote {name}. To play it while you edit it: graveyard-shift play {name}"))
}
