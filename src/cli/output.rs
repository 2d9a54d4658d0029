//! How a command prints and how it fails. `println!` is no use here, since it panics on a closed pipe.

use crate::content::Diagnostics;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// Text for standard error.
    Explained(String),
    /// The cause has been printed already.
    Reported,
    /// Whoever was reading the output has read all that they want.
    PipeClosed,
}

impl Failure {
    pub fn io(path: impl AsRef<Path>, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => format!("{}: {cause}", path.as_ref().display()).into(),
        }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Explained(text) => warn(text),
            Self::Reported => {}
            Self::PipeClosed => return ExitCode::SUCCESS,
        }
        ExitCode::FAILURE
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Explained(diagnostics.to_string())
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Explained(format!("error: {cause}"))
    }
}

/// Writes a line to standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout().lock(), "{line}").map_err(|cause| Failure::io("standard output", cause))
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{line}");
}
