//! A test that needs a second process runs itself again as that process.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use temp_dir::TempDir;

const FOLDER_VARIABLE: &str = "TEST_SUBPROCESS_FOLDER";

/// The folder that this process was given, if a test started it.
pub fn subprocess_folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from)
}

/// Has `program`, the test binary, run only the current test.
pub fn as_subprocess(mut program: Command, folder: &TempDir) -> Command {
    program.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    program.env(FOLDER_VARIABLE, folder.path()).stdout(Stdio::piped());
    program
}

pub fn this_program() -> Command {
    // Unlike its path, this can be run by a user who may not enter the folders above it.
    Command::new("/proc/self/exe")
}
