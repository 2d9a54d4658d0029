//! Collects the mistakes found while loading, each with its place.

use super::span::Span;
use super::suggest::suggestion;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug)]
pub struct Finding {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

/// The most errors, and the most warnings, that are kept to be shown.
pub const SHOWN: usize = 50;
/// Past this many errors, looking for more is a waste of the reader's time.
const GIVE_UP_AT: usize = 1000;

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// How many there were of each severity, shown or not.
    counts: [usize; 2],
    /// A mistake in a definition turns up again in all that extend it.
    seen: BTreeSet<(Span, String)>,
    repeats: usize,
}

/// A finding to add advice to, unless it will not be shown.
pub struct Advice<'a>(Option<&'a mut Finding>);

impl Report {
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Advice<'_> {
        self.add(Severity::Error, span, message.into())
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> Advice<'_> {
        self.add(Severity::Warning, span, message.into())
    }

    /// An error that ends whatever was being read.
    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.error(span, message);
        None
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    pub fn has_given_up(&self) -> bool {
        self.count(Severity::Error) + self.repeats / 100 >= GIVE_UP_AT
    }

    fn add(&mut self, severity: Severity, span: Span, message: String) -> Advice<'_> {
        let key = (span, message);
        if self.seen.contains(&key) {
            self.repeats += usize::from(severity == Severity::Error);
            return Advice(None);
        }
        self.counts[severity as usize] += 1;
        if self.count(severity) > SHOWN {
            return Advice(None);
        }
        self.findings.push(Finding { severity, span, message: key.1.clone(), help: None });
        self.seen.insert(key);
        Advice(self.findings.last_mut())
    }
}

impl Advice<'_> {
    pub fn help(self, help: impl Into<String>) {
        if let Some(finding) = self.0 {
            finding.help = Some(help.into());
        }
    }

    /// Suggests the name that was probably meant, or else lists the names.
    pub fn suggest<'n>(self, given: &str, known: impl Iterator<Item = &'n str> + Clone) {
        if let Some(finding) = self.0 {
            finding.help = suggestion(given, known);
        }
    }
}
