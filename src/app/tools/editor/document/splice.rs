//! Where in the text an entry of a list or an object goes in or comes out, with its comma, its line and its comments.

use super::outline::Container;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::ops::Range;

/// Bytes to take out and the text to put there.
type Splice = (Range<usize>, String);

/// New entries get lines of their own where their neighbour has one.
pub fn insert(text: &str, container: &Container, index: usize, new: &[String]) -> Vec<Splice> {
    let at = |byte: usize, words: String| (byte..byte, words);
    let index = index.min(container.entries.len());
    let Some(neighbour) = container.entries.get(index.saturating_sub(1)).map(|entry| &entry.whole) else {
        return vec![fill_empty(text, container, new, new.iter().any(|item| item.starts_with('{')))];
    };
    let own_line = starts_line(text, neighbour.start);
    let gap = if own_line { line_break(text, neighbour.start) } else { " ".into() };
    let new = new.join(&format!(",{gap}"));
    let Trail { comma, line_end } = trail(text, neighbour.end);
    match line_end.filter(|_| own_line) {
        _ if index == 0 => vec![at(neighbour.start, format!("{new},{gap}"))],
        Some(end) if comma.is_some() => vec![at(end, format!("{gap}{new},"))],
        Some(end) => vec![at(neighbour.end, ",".into()), at(end, format!("{gap}{new}"))],
        None => vec![at(neighbour.end, format!(",{gap}{new}"))],
    }
}

pub fn fill_empty(text: &str, container: &Container, new: &[String], on_own_lines: bool) -> Splice {
    let inside = container.whole.start + 1..container.whole.end - 1;
    let outer = line_break(text, container.whole.start);
    let filling = if !text[inside.clone()].trim().is_empty() {
        format!("{}{outer}  {}{outer}", text[inside.clone()].trim_end(), new.join(", "))
    } else if on_own_lines {
        format!("{outer}  {}{outer}", new.join(&format!(",{outer}  ")))
    } else if !container.is_list {
        format!(" {} ", new.join(", "))
    } else {
        new.join(", ")
    };
    (inside, filling)
}

/// An entry with lines to itself takes them along, and the comment that ends them.
pub fn remove(text: &str, container: &Container, index: usize, takes_heading: bool) -> Vec<Splice> {
    let Range { start, end } = container.entries[index].whole;
    let Trail { comma, line_end } = trail(text, end);
    let before_blanks = text[..start].trim_end_matches([' ', '\t']).len();
    let first = if takes_heading { heading_start(text, container, index) } else { start };
    let mut gone = Vec::new();
    match (line_end, comma) {
        (Some(line_end), _) if starts_line(text, first) => {
            gone.push(text[..line_start(text, first) - 1].trim_end_matches('\r').len()..line_end);
        }
        (None, Some(comma)) => {
            gone.extend([start..end, comma..text.len() - text[comma + 1..].trim_start_matches(' ').len()]);
        }
        (_, comma) => gone.extend(comma.map(|comma| comma..comma + 1).into_iter().chain(Some(before_blanks..end))),
    }
    // Plain JSON stays plain: the entry that is now last must not be left with a comma.
    if let Some(previous) = index.checked_sub(1).filter(|_| comma.is_none()) {
        gone.extend(trail(text, container.entries[previous].whole.end).comma.map(|comma| comma..comma + 1));
    }
    gone.into_iter().map(|bytes| (bytes, String::new())).collect()
}

/// What follows an entry.
struct Trail {
    comma: Option<usize>,
    /// Where its line ends, if nothing but its comma, and perhaps comments, comes first.
    line_end: Option<usize>,
}

fn trail(text: &str, from: usize) -> Trail {
    let mut scanner = Scanner::new(&text[from..], &ScannerOptions::default());
    let (mut trail, mut reached) = (Trail { comma: None, line_end: None }, from);
    while let Ok(Some(token)) = scanner.scan() {
        let start = from + scanner.token_start();
        if trail.line_end.is_none() {
            trail.line_end = text[reached..start].find(['\r', '\n']).map(|blanks| reached + blanks);
        }
        reached = from + scanner.token_end();
        match token {
            Token::Comma if trail.line_end.is_some() => return Trail { comma: Some(start), line_end: None },
            Token::Comma => trail.comma = Some(start),
            Token::CommentLine(_) | Token::CommentBlock(_) => {}
            _ => break,
        }
    }
    trail
}

fn line_start(text: &str, byte: usize) -> usize {
    text[..byte].rfind('\n').map_or(0, |newline| newline + 1)
}

fn starts_line(text: &str, byte: usize) -> bool {
    text[..byte].trim_end_matches([' ', '\t']).ends_with('\n')
}

/// The file's own newline, and the indent of the line that holds this byte.
fn line_break(text: &str, byte: usize) -> String {
    let indent = text[line_start(text, byte)..].chars().take_while(|letter| matches!(letter, ' ' | '\t'));
    (if text.contains("\r\n") { "\r\n" } else { "\n" }).chars().chain(indent).collect()
}

/// Where an entry starts with the comments that head it: those on the lines just above, with no blank line between.
pub fn heading_start(text: &str, container: &Container, index: usize) -> usize {
    let from = index.checked_sub(1).map_or(container.whole.start + 1, |before| container.entries[before].whole.end);
    let entry = container.entries[index].whole.start;
    let mut scanner = Scanner::new(&text[from..entry], &ScannerOptions::default());
    let (mut heading, mut reached) = (None, from);
    let is_apart = |from: usize, to: usize| text[from..to].matches('\n').count() > 1;
    while let Ok(Some(token)) = scanner.scan() {
        let start = from + scanner.token_start();
        let is_comment = matches!(token, Token::CommentLine(_) | Token::CommentBlock(_));
        let goes_on = heading.filter(|_| !is_apart(reached, start));
        heading = goes_on.or(starts_line(text, start).then_some(start)).filter(|_| is_comment);
        reached = from + scanner.token_end();
    }
    heading.filter(|_| !is_apart(reached, entry)).unwrap_or(entry)
}
