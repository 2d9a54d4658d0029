//! The loader's errors and warnings, each pinned on the value that it is about.

use super::KeyPath;
use super::outline::Outline;
use crate::content::{Diagnostic, Severity};

pub struct Problem {
    /// What it is about; the level as a whole if it lies in a file that the editor does not hold.
    pub path: KeyPath,
    /// Where it lies in the level's text.
    pub byte: Option<usize>,
    pub diagnostic: Diagnostic,
}

impl Problem {
    pub fn unpinned(diagnostic: &Diagnostic) -> Self {
        Self { path: KeyPath::default(), byte: None, diagnostic: diagnostic.clone() }
    }

    pub fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }
}

/// Pins the problems that lie in this text, whose values are found under `root`.
pub fn pin<'a>(problems: impl Iterator<Item = &'a mut Problem>, text: &str, root: &KeyPath) {
    let outline = std::cell::LazyCell::new(|| Outline::of(text));
    for problem in problems {
        let byte = byte_of(text, &problem.diagnostic);
        let inner = outline.as_ref().zip(byte).map(|(outline, byte)| outline.path_at(byte)).unwrap_or_default();
        problem.path = inner.steps().into_iter().fold(root.clone(), |path, step| path.join(step));
        problem.byte = byte.filter(|_| root.steps().is_empty());
    }
}

fn byte_of(text: &str, diagnostic: &Diagnostic) -> Option<usize> {
    let line_start: usize = text.split_inclusive('\n').take(diagnostic.line.checked_sub(1)?).map(str::len).sum();
    Some(line_start + text[line_start..].chars().take(diagnostic.column - 1).map(char::len_utf8).sum::<usize>())
}
