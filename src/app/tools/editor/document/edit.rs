//! Changes a level's text by the least that an edit needs, so that comments and layout stay as they were written.
//! jsonc-parser's own editing tree is not used, because adding a key with it unfolds a one-line object.

use super::KeyPath;
use super::outline::Outline;
use super::splice::{fill_empty, heading_start, insert, remove};
use serde_json::{Value, json};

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
