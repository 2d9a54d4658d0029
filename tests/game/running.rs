//! A program that runs beside its test, to be watched and sent signals.

use crate::program::Program;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

pub const SIGHUP: i32 = 1;
pub const SIGINT: i32 = 2;
pub const SIGKILL: i32 = 9;
pub const SIGTERM: i32 = 15;

/// Is killed if its test fails.
pub struct Running(pub Child);

impl Running {
    /// With every signal as usual, whatever the tests were started under.
    pub fn start(game: &Program, command: &str) -> Self {
        let mut shell = game.shell(&format!("exec env --default-signal {command}"));
        Self(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Returns the first line.
    pub fn wait_for_output(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    pub fn wait_until_blocked(&self) {
        let activity = || {
            let counts = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
            // The state, and the time that all its threads have run.
            let fields: Vec<_> = counts.rsplit(") ").next().unwrap().split(' ').map(String::from).collect();
            [0, 11, 12].map(|place| fields[place].clone())
        };
        let mut before = None;
        wait_until(|| {
            let now = activity();
            now[0] == "S" && before.replace(now.clone()) == Some(now)
        });
    }

    pub fn send(&self, signal: i32) {
        assert_eq!(Program::new().run_shell(&format!("kill -{signal} {}", self.0.id())).code, Some(0));
    }

    pub fn assert_ends_by(mut self, signal: i32) {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        assert_eq!(self.0.wait().unwrap().signal(), Some(signal));
    }

    pub fn stop_with(self, signal: i32) {
        self.send(signal);
        self.assert_ends_by(signal);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The limit only turns a hang into a failure.
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let has_happened = (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(30));
        is_so()
    });
    assert!(has_happened, "it never happened");
}
