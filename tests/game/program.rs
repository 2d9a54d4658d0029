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

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        Self { code: status.code(), out: String::from_utf8(stdout).unwrap(), err: String::from_utf8(stderr).unwrap() }
    }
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
        Ran::of(&mut self.command(arguments))
    }

    /// The JSON lines of a command that must succeed.
    pub fn json_lines(&self, arguments: &str) -> Vec<serde_json::Value> {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[cfg(target_os = "linux")]
impl Program {
    /// A line of `sh`, in which `$GAME` is the program.
    pub fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &line.replace("$GAME", "\"$0\""), env!("CARGO_BIN_EXE_graveyard-shift")]);
        command.current_dir(self.folder.path()).env_clear().env("HOME", self.folder.path());
        command
    }

    pub fn run_shell(&self, line: &str) -> Ran {
        Ran::of(&mut self.shell(line))
    }

    /// The temporary files that are there now.
    pub fn hidden_files(&self) -> Vec<String> {
        let names = std::fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.to_string_lossy().into_owned()).filter(|name| name.starts_with('.')).collect()
    }
}
