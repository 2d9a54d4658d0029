//! Errors and warnings as people read them: the place, the line, the cause and advice.

use super::report::{Finding, Report, Severity};
use super::source::Document;
use super::tree::Span;
use std::fmt;
use unicode_width::UnicodeWidthStr;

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
    /// The line, cut down to the part round the mistake.
    excerpt: Excerpt,
}

/// What stands before the mistake, the mistake, and what follows it.
type Excerpt = [String; 3];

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

    pub(super) fn new(report: Report, documents: &[&Document]) -> Self {
        let total = report.count(Severity::Error) + report.count(Severity::Warning);
        let is_partial = report.is_swamped();
        let mut findings = report.findings;
        findings.sort_by_key(|finding| (finding.severity, finding.span));
        let located = |finding: Finding| Diagnostic::new(documents[usize::from(finding.span.document)], finding);
        Self { is_partial, omitted: total - findings.len(), list: findings.into_iter().map(located).collect() }
    }

    /// One error at a byte of a document.
    pub(super) fn at(document: &Document, byte: usize, message: impl Into<String>) -> Self {
        let mut report = Report::default();
        report.error(Span { document: 0, start: byte as u32, end: byte as u32 + 1 }, message);
        Self::new(report, &[document])
    }

    /// One error about a file as a whole.
    pub(super) fn about(file: &str, message: impl Into<String>, help: Option<String>) -> Self {
        let (file, message, excerpt) = (file.to_owned(), message.into(), Excerpt::default());
        let error = Diagnostic { severity: Severity::Error, file, line: 0, column: 0, message, help, excerpt };
        Self { list: vec![error], ..Self::default() }
    }
}

impl Diagnostic {
    fn new(document: &Document, Finding { severity, span, message, help }: Finding) -> Self {
        const CONTEXT: usize = 50;
        let text = &document.text;
        // A mistake at the very end is shown on the last line that has anything on it.
        let start = text.floor_char_boundary((span.start as usize).min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        // A line may be megabytes long, so its end is sought only as far as it could be shown.
        let horizon = text.ceil_char_boundary(start + 3 * CONTEXT);
        let line_end = text[start..horizon].find(['\r', '\n']).map_or(horizon, |length| start + length);
        let end = text.ceil_char_boundary((span.end as usize).clamp(start, line_end).min(start + CONTEXT));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = text.ceil_char_boundary((end + CONTEXT).min(line_end));
        let cut = |was_cut| if was_cut { "..." } else { "" };
        let (lead, tail) = (cut(from > line_start), cut(to < line_end));
        Self {
            severity,
            file: document.name.clone(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            message,
            help,
            excerpt: [&[lead, &text[from..start]].concat(), &text[start..end], &[&text[end..to], tail].concat()]
                .map(printable),
        }
    }
}

/// Text from a file with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_control =
        |letter: char| letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', "    ").replace(is_control, "\u{fffd}")
}

/// `FILE:LINE:COLUMN` leads, since editors and terminals turn that into a link.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, column, excerpt: [before, marked, after], .. } = self;
        let (file, message) = (printable(&self.file), printable(&self.message));
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        let gutter = " ".repeat(line.to_string().len());
        if *line == 0 {
            write!(out, "{file}: {severity}: {message}")?;
        } else {
            writeln!(out, "{file}:{line}:{column}: {severity}: {message}")?;
            writeln!(out, " {line} | {before}{marked}{after}")?;
            write!(out, " {gutter} | {}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)))?;
        }
        self.help.iter().try_for_each(|help| write!(out, "\n {gutter} = help: {help}"))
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
