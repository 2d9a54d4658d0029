//! Collects the mistakes found while loading, each with its place.

use super::tree::Span;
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
const SHOWN: usize = 50;
/// Past this many errors, looking for more is a waste of the reader's time.
const SWAMPED: usize = 1000;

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

    pub fn is_swamped(&self) -> bool {
        self.count(Severity::Error) + self.repeats / 100 >= SWAMPED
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

pub fn suggestion<'n>(given: &str, known: impl Iterator<Item = &'n str> + Clone) -> Option<String> {
    const LISTED: usize = 24;
    if let Some(near) = nearest(given, known.clone()) {
        return Some(format!("did you mean {}?", quote(near)));
    }
    let names: Vec<_> = known.clone().take(LISTED).map(quote).collect();
    let more = if known.count() > LISTED { ", and more" } else { "" };
    (!names.is_empty()).then(|| format!("the choices are {}{more}", names.join(", ")))
}

/// The known name that is a slip of the finger or the shift key away, if one is.
pub fn nearest<'n>(given: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    /// Pairs of letters compared, which bounds the search among thousands of long names.
    const EFFORT: usize = 1_000_000;
    if given.len() > 64 {
        return None;
    }
    let given = given.trim().to_lowercase();
    let slips = (given.chars().count() / 3).max(1);
    known
        .filter(|name| name.len().abs_diff(given.len()) <= 2 * slips)
        .take(EFFORT / given.len().pow(2).max(1))
        .map(|name| (strsim::osa_distance(&given, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// A name from a file, made safe and short enough for a message.
pub fn quote(name: &str) -> String {
    const LONGEST: usize = 48;
    let mut quoted = String::from("`");
    for letter in name.chars().take(LONGEST) {
        match letter {
            '"' | '\'' | '\\' => quoted.push(letter),
            _ => quoted.extend(letter.escape_debug()),
        }
    }
    quoted + if name.chars().nth(LONGEST).is_some() { "…`" } else { "`" }
}
