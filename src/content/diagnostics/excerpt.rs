//! The line that holds a mistake, drawn by `annotate-snippets`.

use super::escape::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// Bytes kept of the mistake, and on each side of it.
const CONTEXT: usize = 50;

/// Only the part round the mistake: a line may be megabytes long, and a diagnostic outlives its file's text.
#[derive(Clone, Debug)]
pub struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// `span` starts at a character of the line that starts at `line_start`, and may end anywhere.
    pub fn new(text: &str, line_start: usize, span: Range<usize>) -> Self {
        let start = span.start;
        let horizon = text.ceil_char_boundary(start + 3 * CONTEXT);
        let line_end = text[start..horizon].find(['\r', '\n']).map_or(horizon, |length| start + length);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end).min(start + CONTEXT));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = text.ceil_char_boundary((end + CONTEXT).min(line_end));
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        let [before, mistake, after] = [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let before = [ellipsis(from > line_start), &before].concat();
        Self {
            marked: before.len()..before.len() + mistake.len(),
            text: [&before, &mistake, &after, ellipsis(to < line_end)].concat(),
        }
    }

    pub fn render(&self, line: usize, help: Option<&str>) -> String {
        let mistake = AnnotationKind::Primary.span(self.marked.clone());
        let snippet = Snippet::source(&self.text).line_start(line).annotation(mistake);
        let help = help.map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet).elements(help)])
    }
}
