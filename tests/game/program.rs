//! Runs the built program in an empty folder, with no display and an empty home.

use std::path::PathBuf;
use std::process::{Command, Output};
use temp_dir::TempDir;

pub struct Program {
    folder: TempDir,
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Program {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.child(file)
    }

    pub fn write(&self, file: &str, text: impl ToString) {
        std::fs::write(self.path(file), text.to_string()).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_graveyard-shift"));
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env_clear().env("HOME", self.folder.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        Ran { code: status.code(), out: String::from_utf8(stdout).unwrap(), err: String::from_utf8(stderr).unwrap() }
    }

    /// The JSON lines of a command that must succeed.
    pub fn json_lines(&self, arguments: &str) -> Vec<serde_json::Value> {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
