//! All text for the terminal. Every line passes through [`printable`], so nothing that is printed can steer it.
//! `println!` is no use here, since it panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use crate::content::printable;

/// Writes lines to standard error. If that fails, there is nowhere left to say so.
pub fn warn(text: impl Display) {
    let _ = write_lines(io::stderr(), text);
}

pub fn write_lines(mut out: impl Write, text: impl Display) -> io::Result<()> {
    let lines: String = text.to_string().split('\n').map(|line| printable(line) + "\n").collect();
    out.write_all(lines.as_bytes())
}
