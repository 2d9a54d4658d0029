//! How a command prints and how it fails. All that is printed is made [`printable`] line by line, so text of several
//! lines must still pass each name through that, or a line break in the name would be taken for one of its own.

use crate::content::{Diagnostics, printable};
use crate::platform::{is_interrupted, postpone_interrupts, warn, write_lines};
use serde::Serialize;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// Text for standard error.
    Explained(String),
    /// Why the arguments make no sense together, in one line.
    Usage(String),
    /// The cause has been printed already.
    Reported,
    /// Whoever was reading the output has read all that they want.
    PipeClosed,
}

impl Failure {
    /// A cause that may run to several lines.
    pub fn about(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::Explained(format!("error: {}: {cause}", shown(path.as_ref())))
    }

    pub fn io(path: impl AsRef<Path>, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::about(path, cause),
        }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Explained(text) => warn(text),
            Self::Usage(cause) => {
                warn(format_args!("error: {}", printable(&cause)));
                return ExitCode::from(2);
            }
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

/// A cause in one line, whatever names it holds.
impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Explained(format!("error: {}", printable(&cause)))
    }
}

/// An interrupt ends the program only after `work`, which must watch for one, and after its failure is told.
pub fn uninterrupted<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let _postponement = postpone_interrupts();
    match work() {
        Err(failure) if is_interrupted() => {
            failure.report();
            Err(Failure::Reported)
        }
        done => done,
    }
}

/// Writes lines to standard output.
pub fn print(text: impl Display) -> Result<(), Failure> {
    write_lines(io::stdout(), text).map_err(|cause| Failure::io("standard output", cause))
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(json_line(value))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn json_line(value: &impl Serialize) -> String {
    printable_json(serde_json::to_string(value).expect("a report holds only text and numbers"))
}

/// The same value, with `\u` escapes for what [`printable`] would replace. JSON has escaped all below DEL already.
pub fn printable_json(json: String) -> String {
    const DEL: u8 = 0x7f;
    if json.bytes().all(|byte| byte < DEL) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter < char::from(DEL) || printable(letter.encode_utf8(&mut [0; 4])).starts_with(letter) {
            escaped.push(letter);
        } else {
            escaped.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    escaped
}
