//! `new`: writes the starter level or the starter pack, and never over another file.

use super::output::shown;
use super::{Failure, print};
use crate::content::{PackFiles, STARTER};
use crate::platform::create_file;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The file to make, which must not exist yet; with --pack, a folder that is new or empty
    file: PathBuf,
    /// Write a pack: two nights that share a cast, a picture and a sound
    #[arg(long)]
    pack: bool,
}

pub fn run(Args { file, pack }: Args) -> Result<(), Failure> {
    if pack { write_folder(&file, &PackFiles::starter()) } else { write_file(&file, STARTER.as_bytes()) }?;
    let name = shown(&file);
    print(format_args!("Wrote {name}. To play it while you edit it: graveyard-shift play {name}"))
}

pub fn write_folder(folder: &Path, files: &PackFiles) -> Result<(), Failure> {
    // What is hidden, such as `.git`, is not in the way.
    let is_shown = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_shown)) {
        return Err(left_alone(folder));
    }
    files.iter().try_for_each(|(path, bytes)| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(|cause| Failure::io(folder, cause))?;
        write_file(&path, bytes)
    })
}

fn write_file(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    create_file(file, bytes).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => left_alone(file),
        _ => Failure::io(file, cause),
    })
}

fn left_alone(path: &Path) -> Failure {
    format!("{} exists already, and was left alone; choose another name", shown(path)).into()
}
