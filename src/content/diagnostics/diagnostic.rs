//! Errors and warnings as people read them: the place, the cause, the line and advice.

use super::escape::printable;
#[cfg(not(target_arch = "wasm32"))]
use super::excerpt::Excerpt;
use super::report::{Finding, Report, SHOWN, Severity};
use super::span::Span;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// From 1; 0 where the trouble is with the file as a whole.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
    pub help: Option<String>,
    /// The page has no terminal, and its editor marks mistakes in place, so it is spared the renderer's weight.
    #[cfg(not(target_arch = "wasm32"))]
    excerpt: Option<Excerpt>,
}

/// Errors first, and then in the order of the file.
#[derive(Clone, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    omitted: usize,
    /// The search for mistakes was given up.
    is_partial: bool,
}

impl Diagnostics {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter()
    }

    /// `file` gives the name and the text of each document that a span may be in.
    pub(in crate::content) fn new<'a>(report: Report, file: impl Fn(u16) -> (&'a str, &'a str)) -> Self {
        let total = report.count(Severity::Error) + report.count(Severity::Warning);
        let is_partial = report.has_given_up();
        let mut findings = report.findings;
        findings.sort_by_key(|finding| (finding.severity, finding.span));
        let located = |finding: Finding| Diagnostic::new(file(finding.span.document), finding);
        Self { is_partial, omitted: total - findings.len(), list: findings.into_iter().map(located).collect() }
    }

    /// One error at a byte of a file.
    pub(in crate::content) fn at(file: &str, text: &str, byte: usize, message: impl Into<String>) -> Self {
        let mut report = Report::default();
        report.error(Span { document: 0, start: byte as u32, end: byte as u32 + 1 }, message);
        Self::new(report, |_| (file, text))
    }

    /// One error about a file as a whole.
    pub(in crate::content) fn about(file: &str, message: impl Into<String>, help: Option<String>) -> Self {
        let error = Diagnostic {
            severity: Severity::Error,
            file: file.to_owned(),
            line: 0,
            column: 0,
            message: message.into(),
            help,
            #[cfg(not(target_arch = "wasm32"))]
            excerpt: None,
        };
        Self { list: vec![error], ..Self::default() }
    }

    pub(in crate::content) fn into_warnings(mut self) -> Self {
        self.list.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
        self
    }

    /// Adds those that it lacks. The nights of a pack each repeat what is wrong in the files that they share.
    pub(in crate::content) fn append(&mut self, more: Self) {
        self.omitted += more.omitted;
        for new in more.list {
            let is_same = |old: &Diagnostic| {
                (&old.file, old.line, old.column, &old.message) == (&new.file, new.line, new.column, &new.message)
            };
            match self.list.iter().any(is_same) {
                true => {}
                false if self.list.len() < SHOWN => self.list.push(new),
                false => self.omitted += 1,
            }
        }
    }

    /// In one line, for a message that names the file itself.
    pub(in crate::content) fn first_cause(&self) -> String {
        match self.list.first() {
            Some(Diagnostic { line: 0, message, .. }) => message.clone(),
            Some(Diagnostic { line, message, .. }) => format!("in its line {line}, {message}"),
            None => String::new(),
        }
    }
}

impl Diagnostic {
    fn new((file, text): (&str, &str), Finding { severity, span, message, help }: Finding) -> Self {
        // A mistake at the very end is shown on the last line that has anything on it.
        let start = text.floor_char_boundary((span.start as usize).min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            severity,
            file: file.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            message,
            help,
            #[cfg(not(target_arch = "wasm32"))]
            excerpt: Some(Excerpt::new(text, line_start, start..span.end as usize)),
        }
    }
}

/// `FILE:LINE:COLUMN` leads, since editors and terminals turn that into a link.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        let help = self.help.as_deref().map(printable);
        out.write_str(&printable(&self.file))?;
        if self.line > 0 {
            write!(out, ":{}:{}", self.line, self.column)?;
        }
        write!(out, ": {severity}: {}", printable(&self.message))?;
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(excerpt) = &self.excerpt {
            return write!(out, "\n{}", excerpt.render(self.line, help.as_deref()));
        }
        help.iter().try_for_each(|help| write!(out, "\n  = help: {help}"))
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut blocks: Vec<_> = self.list.iter().map(Diagnostic::to_string).collect();
        if self.omitted > 0 {
            blocks.push(format!("and {}{} more", if self.is_partial { "at least " } else { "" }, self.omitted));
        }
        out.write_str(&blocks.join("\n\n"))
    }
}

/// As it is displayed, so that a test that fails to load a level says why.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
