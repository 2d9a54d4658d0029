//! A test that needs a second process runs itself again as that process.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use temp_dir::TempDir;

const FOLDER_VARIABLE: &str = "SECOND_COPY_FOLDER";

/// The folder that this process was given, if it is a second copy.
pub fn folder_of_second_copy() -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from)
}

pub fn as_second_copy(mut program: Command, folder: &TempDir) -> Command {
    program.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    program.env(FOLDER_VARIABLE, folder.path()).stdout(Stdio::piped());
    program
}

pub fn this_program() -> Command {
    // Unlike its path, this can be run by a user who may not enter the folders above it.
    Command::new("/proc/self/exe")
}
