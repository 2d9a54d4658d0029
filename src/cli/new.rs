//! `new`: writes the starter level, and never over another file.

use super::{Failure, print};
use crate::content::STARTER;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file to make, which must not exist yet
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> Result<(), Failure> {
    let name = file.display();
    let mut made = File::create_new(&file).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => format!("{name} exists already, and was left alone; choose another name").into(),
        _ => Failure::io(&file, cause),
    })?;
    if let Err(cause) = made.write_all(STARTER.as_bytes()) {
        // Half a level would only be in the way of the next try.
        let _ = fs::remove_file(&file);
        return Err(Failure::io(&file, cause));
    }
    print(format_args!("Wrote {name}. To play it while you edit it: graveyard-shift play {name}"))
}
