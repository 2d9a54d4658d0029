//! Parses a document, and says what it is where it is not what was asked for.

use super::diagnostics::{Report, Span};
use super::json::{self, Json, Member, Node};
use super::schema::LEVEL;
use super::source::{DEFINITIONS, Document, Foreign};
use std::ops::Range;
use std::path::Path;

pub fn parse(number: u16, text: &str, report: &mut Report) -> Option<Node> {
    let tree = json::parse(number, text, report);
    if tree.is_none()
        && let Some(error) = report.findings.last_mut().filter(|error| error.span.document == number)
        && let Some((Foreign { cause, help }, place)) = Foreign::of_text(text, error.span.start as usize)
    {
        (error.span, error.message, error.help) = (span(number, place), cause.into(), Some(help.into()));
    }
    tree
}

/// Sound JSON of another kind would give an error for each of its keys; one clear message is better.
pub fn refuse_other_json(document: &Document, tree: &Node, report: &mut Report) -> Option<()> {
    if tree.get("map").is_some() {
        return Some(());
    }
    let definitions = || holds_definitions(document, tree).then_some((Foreign::DEFINITIONS, 0..0));
    let Some((Foreign { cause, help }, place)) = Foreign::of_text(&document.text, usize::MAX).or_else(definitions)
    else {
        return Some(());
    };
    report.error(span(0, place), cause).help(help);
    None
}

fn holds_definitions(document: &Document, tree: &Node) -> bool {
    let is_definition = |Member { key, value, .. }: &Member| {
        matches!(value.json, Json::Object(_)) && value.get("map").is_none() && LEVEL["properties"].get(&**key).is_none()
    };
    DEFINITIONS.iter().any(|(file, _)| Path::new(&document.name).ends_with(file))
        || (!tree.members().is_empty() && tree.members().iter().all(is_definition))
}

fn span(document: u16, place: Range<usize>) -> Span {
    Span { document, start: place.start as u32, end: place.end as u32 }
}
