//! Changes a level's text by the least that an edit needs, so that comments and layout stay as they were written.
//! jsonc-parser's own editing tree is not used, because adding a key with it unfolds a one-line object.

use super::KeyPath;
use super::outline::{Container, Outline};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::{Value, json};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Makes the objects on the way to it, where they are missing.
    Set(KeyPath, Value),
    /// Puts items into a list from this index on, and makes the list if it is missing.
    Insert(KeyPath, usize, Vec<Value>),
    Remove(KeyPath),
    /// Repeats an item of a list just after itself, comments and all.
    Duplicate(KeyPath),
    /// Exchanges two items, each with the comment lines above it.
    Swap(KeyPath, KeyPath),
    Rename(KeyPath, String),
    /// Replaces the whole text, with one that need not be JSON.
    Rewrite(String),
}

/// Bytes to take out and the text to put there.
type Splice = (Range<usize>, String);

impl Edit {
    pub fn path(&self) -> Option<&KeyPath> {
        match self {
            Self::Set(path, _) | Self::Insert(path, ..) | Self::Swap(path, _) | Self::Rename(path, _) => Some(path),
            Self::Remove(path) | Self::Duplicate(path) => Some(path),
            Self::Rewrite(_) => None,
        }
    }

    pub fn with_paths(mut self, change: impl Fn(&KeyPath) -> KeyPath) -> Self {
        match &mut self {
            Self::Set(path, _) | Self::Insert(path, ..) | Self::Rename(path, _) => *path = change(path),
            Self::Remove(path) | Self::Duplicate(path) => *path = change(path),
            Self::Swap(one, other) => (*one, *other) = (change(one), change(other)),
            Self::Rewrite(_) => {}
        }
        self
    }

    /// `None` if the text has no such place.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        if let Self::Rewrite(new) = self {
            return Some(new.clone());
        }
        let outline = Outline::of(text)?;
        let mut splices = match self {
            Self::Rewrite(_) => unreachable!("it needs no outline"),
            Self::Set(path, value) => match (outline.entry(path), outline.container(&path.parent())) {
                (Some(entry), _) => vec![(entry.value, inline_json(value))],
                (None, Some(table)) if !table.is_list && table.entries.is_empty() && path.steps().len() <= 2 => {
                    vec![fill_empty(text, &table, &[member(path.last(), value)], value.is_object())]
                }
                (None, Some(object)) if !object.is_list => {
                    insert(text, &object, object.entries.len(), &[member(path.last(), value)])
                }
                // A table of the level is made empty first, so that its entries get lines of their own.
                (None, None) if path.steps().len() == 2 && value.is_object() => {
                    return self.applied_to(&Self::Set(path.parent(), json!({})).applied_to(text)?);
                }
                (None, None) if path.steps().len() > 1 => {
                    return Self::Set(path.parent(), json!({ path.last(): value })).applied_to(text);
                }
                (None, _) => return None,
            },
            Self::Insert(path, index, items) => match outline.container(path) {
                Some(list) if list.is_list => {
                    insert(text, &list, *index, &Vec::from_iter(items.iter().map(inline_json)))
                }
                Some(_) => return None,
                None => return self.applied_to(&Self::Set(path.clone(), json!([])).applied_to(text)?),
            },
            Self::Remove(path) => {
                let container = outline.container(&path.parent())?;
                let index = container.entries.iter().position(|entry| entry.step == path.last())?;
                // A comment above a plain key may well be about the keys after it too.
                let is_a_thing = container.is_list
                    || text[container.entries[index].value.clone()].starts_with('{')
                    || matches!(path.steps()[..], ["spawners", _]);
                remove(text, &container, index, is_a_thing)
            }
            Self::Duplicate(path) => {
                let list = outline.container(&path.parent()).filter(|list| list.is_list)?;
                let index: usize = path.last().parse().ok()?;
                insert(text, &list, index + 1, &[text[list.entries.get(index)?.whole.clone()].into()])
            }
            Self::Swap(one, other) if one.is_within(other) || other.is_within(one) => return None,
            Self::Swap(one, other) => {
                let with_heading = |path: &KeyPath| {
                    let (list, index) = (outline.container(&path.parent())?, path.last().parse::<usize>().ok()?);
                    let end = list.entries.get(index)?.whole.end;
                    Some(heading_start(text, &list, index)..end)
                };
                let (one, other) = (with_heading(one)?, with_heading(other)?);
                vec![(one.clone(), text[other.clone()].into()), (other, text[one].into())]
            }
            Self::Rename(path, name) => {
                vec![(Some(outline.entry(path)?.key).filter(|key| !key.is_empty())?, json!(name).to_string())]
            }
        };
        let mut edited = text.to_owned();
        splices.sort_by_key(|(bytes, _)| bytes.start);
        for (bytes, replacement) in splices.into_iter().rev() {
            edited.replace_range(bytes, &replacement);
        }
        Outline::of(&edited).is_some().then_some(edited)
    }
}

/// On one line, spaced as the built-in levels are.
fn inline_json(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline_json)).join(", ")),
        Value::Object(members) if !members.is_empty() => {
            format!("{{ {} }}", Vec::from_iter(members.iter().map(|(key, value)| member(key, value))).join(", "))
        }
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn member(key: &str, value: &Value) -> String {
    format!("{}: {}", json!(key), inline_json(value))
}

/// New entries get lines of their own where their neighbour has one.
fn insert(text: &str, container: &Container, index: usize, new: &[String]) -> Vec<Splice> {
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

fn fill_empty(text: &str, container: &Container, new: &[String], on_own_lines: bool) -> Splice {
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
fn remove(text: &str, container: &Container, index: usize, takes_heading: bool) -> Vec<Splice> {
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
fn heading_start(text: &str, container: &Container, index: usize) -> usize {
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

#[cfg(test)]
mod tests {
    use super::Edit;
    use crate::app::tools::editor::document::KeyPath;
    use serde_json::{Value, json};

    const LEVEL: &str = r#"// My night
{
  "lives":   3, // few
  "spawners": { "west": [1, 1] },
  "waves": [
    // The first
    { "groups": [{ "actor": "rat", /* many */ "count": 9 }] },

    // The second
    { "delay": 2 } // quick
  ]
}"#;

    fn path(steps: &str) -> KeyPath {
        steps.split('/').fold(KeyPath::default(), |path, step| path.join(step))
    }

    #[track_caller]
    fn assert_changes_only(edit: Edit, from: &str, to: &str) {
        assert!(LEVEL.contains(from));
        let expected = LEVEL.replacen(from, to, 1);
        assert_eq!(edit.applied_to(LEVEL).unwrap(), expected);
        assert_eq!(edit.applied_to(&LEVEL.replace('\n', "\r\n")).unwrap(), expected.replace('\n', "\r\n"));
    }

    #[test]
    fn a_new_value_replaces_only_the_old() {
        assert_changes_only(Edit::Set(path("lives"), json!(12.0)), "3,", "12,");
        assert_changes_only(Edit::Rename(path("spawners/west"), "a \"b\"".into()), "west", r#"a \"b\""#);
    }

    #[test]
    fn a_new_entry_is_laid_out_like_its_neighbour() {
        assert_changes_only(Edit::Set(path("waves/1/reward"), json!(5)), "2 }", r#"2, "reward": 5 }"#);
        let third = Edit::Insert(path("waves"), 2, vec![json!({})]);
        assert_changes_only(third, "} // quick", "}, // quick\n    {}");
        let zone = Edit::Insert(path("zones"), 0, vec![json!({ "rect": [1, 2.5] })]);
        assert_changes_only(zone, "]\n}", "],\n  \"zones\": [\n    { \"rect\": [1, 2.5] }\n  ]\n}");
    }

    #[test]
    fn a_removed_entry_takes_its_line_and_leaves_no_stray_comma() {
        assert_changes_only(Edit::Remove(path("lives")), "\n  \"lives\":   3, // few", "");
        assert_changes_only(Edit::Remove(path("waves/0/groups/0/actor")), r#""actor": "rat", "#, "");
        let last = ",\n\n    // The second\n    { \"delay\": 2 } // quick";
        assert_changes_only(Edit::Remove(path("waves/1")), last, "\n");
    }

    #[test]
    fn a_removed_group_takes_the_comments_just_above_it_and_no_others() {
        let removed = |text: &str, steps| Edit::Remove(path(steps)).applied_to(text).unwrap();
        let text = "{ \"a\": [\n 1, // one\n // apart\n\n // two\n /* and\n more */\n 2,\n // three\n 3\n] }";
        assert_eq!(removed(text, "a/1"), "{ \"a\": [\n 1, // one\n // apart\n\n // three\n 3\n] }");
        assert_eq!(removed("{ \"a\": [\n 1, // one\n 2\n] }", "a/1"), "{ \"a\": [\n 1 // one\n] }");
        assert_eq!(removed("{\n // both\n \"a\": 1,\n \"b\": 2\n}", "a"), "{\n // both\n \"b\": 2\n}");
    }

    #[test]
    fn swapped_waves_take_their_headings_along() {
        let swapped = Edit::Swap(path("waves/0"), path("waves/1")).applied_to(LEVEL).unwrap();
        assert!(swapped.contains("[\n    // The second\n    { \"delay\": 2 },\n\n    // The first\n    { \"groups\""));
    }

    #[test]
    fn random_edits_of_oddly_written_lists_match_the_same_edits_of_their_values() {
        const GAPS: [&str; 8] = ["", " ", "\n", "\n  ", "\r\n\t", " /* , */ ", " // ] ,\n", "\n// é\n /*\n*/"];
        let strict = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let mut items: Vec<Value> = (0..dice.u32(0..4)).map(Value::from).collect();
            let trailing = dice.bool();
            let mut gap = || GAPS[dice.u8(0..8) as usize];
            let mut text = format!("{{ \"list\": [{}", gap());
            for (index, item) in items.iter().enumerate() {
                text +=
                    &format!("{item}{}{}{}", gap(), if trailing || index + 1 < items.len() { "," } else { "" }, gap());
            }
            text += "] } // kept";
            for _ in 0..4 {
                let [one, other] = [(); 2].map(|()| dice.u32(0..=items.len() as u32) as usize);
                let item = |index: usize| path("list").join(index);
                let edit = match dice.u8(0..4) {
                    0 if one < items.len() => (Edit::Remove(item(one)), items.remove(one)).0,
                    1 if one < items.len() => {
                        items.insert(one, items[one].clone());
                        Edit::Duplicate(item(one))
                    }
                    2 if one < other && other < items.len() => {
                        items.swap(one, other);
                        Edit::Swap(item(one), item(other))
                    }
                    _ => {
                        items.insert(one, json!({ "new": 1 }));
                        Edit::Insert(path("list"), one, vec![json!({ "new": 1 })])
                    }
                };
                let edited = edit.applied_to(&text).unwrap_or_else(|| panic!("{edit:?} of {text:?}"));
                let read = jsonc_parser::parse_to_serde_value::<Value>(&edited, &strict).ok();
                assert_eq!(read, Some(json!({ "list": items })), "{edit:?} of {text:?}");
                assert!(edited.ends_with("} // kept"));
                text = edited;
            }
        }
    }
}
