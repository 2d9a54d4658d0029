//! Keeps a user's copy of a released file of `data/` loading as the built-ins grow. Such a copy lacks the names that
//! came later, so what the other built-in files say about those is blanked out of their text. The loader then needs
//! to know nothing of this, and a replay keeps the text that was played.

use super::diagnostics::{Report, Span};
use super::format::DEFINITION_TABLES;
use super::json::{self, Json, Member, Node};
use super::released::is_released;
use super::schema::{LEVEL, follow};
use super::source::Document;
use serde_json::Value;
use std::collections::BTreeSet;

/// One file of a table of definitions.
struct File<'a> {
    key: &'static str,
    noun: &'static str,
    tree: Node,
    /// `None` for the user's, which is never changed.
    built_in: Option<&'a mut Document>,
}

type Name = (&'static str, String);

/// A built-in that came after the release goes whole. A released one loses only the part that needs the name.
pub fn leave_out_unmet(definitions: &mut [Document], is_built_in: fn(&Document) -> bool) {
    if definitions.iter().all(is_built_in) {
        return;
    }
    // A file that cannot be parsed is the loader's to report.
    let files = definitions.iter_mut().filter_map(|document| File::of(is_built_in(document), document));
    let Some(mut files) = files.collect::<Option<Vec<_>>>() else { return };
    let users: BTreeSet<Name> = files.iter().filter(|file| file.built_in.is_none()).flat_map(File::names).collect();
    // What goes may be needed by something else in turn.
    loop {
        let defined: BTreeSet<Name> = files.iter().flat_map(File::names).collect();
        if files.iter_mut().map(|file| file.leave_out(&defined, &users)).sum::<usize>() == 0 {
            break;
        }
    }
}

impl<'a> File<'a> {
    /// `None` if it holds no table, and `Some(None)` if it cannot be parsed.
    fn of(is_built_in: bool, document: &'a mut Document) -> Option<Option<Self>> {
        let table = DEFINITION_TABLES.iter().find(|it| it.files.iter().any(|file| document.name.ends_with(file)))?;
        let (key, noun, tree) = (table.key, table.noun, json::parse(0, &document.text, &mut Report::default()));
        Some(tree.map(|tree| Self { key, noun, tree, built_in: is_built_in.then_some(document) }))
    }

    fn names(&self) -> impl Iterator<Item = Name> {
        self.tree.members().iter().map(|entry| (self.noun, entry.key.to_string()))
    }

    /// Returns how many parts went.
    fn leave_out(&mut self, defined: &BTreeSet<Name>, users: &BTreeSet<Name>) -> usize {
        let Some(document) = &mut self.built_in else { return 0 };
        let mut parts = Vec::new();
        for entry in self.tree.members() {
            let is_new = !is_released(self.noun, &entry.key);
            // A released name that a released built-in lacks was an error then, and still is.
            let is_lacking = |noun: &str, name: &str| {
                let table = DEFINITION_TABLES.iter().find(|table| table.noun == noun);
                table.is_some_and(|it| {
                    !defined.contains(&(it.noun, name.into())) && (is_new || !is_released(noun, name))
                })
            };
            let schema = &LEVEL["properties"][self.key]["additionalProperties"];
            let mut within = Vec::new();
            let is_spoiled = is_spoiled(&entry.value, &[schema], &is_lacking, &mut within)
                || entry.value.at("extends").text().is_some_and(|base| is_lacking(self.noun, base));
            if is_spoiled || is_new && (!within.is_empty() || users.contains(&(self.noun, entry.key.to_string()))) {
                parts.push(Cut::Blank(whole(entry)));
            } else {
                parts.extend(within);
            }
        }
        if !parts.is_empty() {
            document.name = document.name_in_messages();
            parts.iter().for_each(|part| part.make(&mut document.text));
            self.tree = json::parse(0, &document.text, &mut Report::default()).expect("whole entries were taken out");
        }
        parts.len()
    }
}

/// Whether `node` cannot do without a name that is lacking. What it can do without is added to `parts`.
fn is_spoiled(node: &Node, schemas: &[&Value], is_lacking: &dyn Fn(&str, &str) -> bool, parts: &mut Vec<Cut>) -> bool {
    let forms: Vec<_> = schemas.iter().flat_map(|schema| forms_of(schema)).collect();
    match &node.json {
        Json::Text(name) => forms.iter().filter_map(|form| form["x-names"].as_str()).any(|noun| is_lacking(noun, name)),
        Json::List(items) => {
            let schemas: Vec<_> = forms.iter().filter_map(|form| form.get("items")).collect();
            let spoiled: Vec<_> = items.iter().filter(|item| is_spoiled(item, &schemas, is_lacking, parts)).collect();
            parts.extend(spoiled.iter().map(|item| Cut::Blank(item.span)));
            !items.is_empty() && spoiled.len() == items.len()
        }
        Json::Object(members) => members.iter().any(|member| {
            let forms: Vec<_> = forms.iter().filter(|form| form["properties"].get(&*member.key).is_some()).collect();
            let schemas: Vec<_> = forms.iter().map(|form| &form["properties"][&*member.key]).collect();
            let mut required = forms.iter().filter_map(|form| form["required"].as_array()).flatten();
            let is_spoiled = is_spoiled(&member.value, &schemas, is_lacking, parts);
            parts.extend(is_spoiled.then_some(Cut::Null(member.value.span)));
            is_spoiled && required.any(|key| key == &*member.key)
        }),
        _ => false,
    }
}

/// The schema, and each of its alternatives.
fn forms_of(schema: &Value) -> Vec<&Value> {
    let schema = follow(&LEVEL, schema);
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    alternatives.flat_map(forms_of).chain([schema]).collect()
}

fn whole(member: &Member) -> Span {
    Span { end: member.value.span.end, ..member.key_span }
}

enum Cut {
    /// An entry or an item, with the comma after it.
    Blank(Span),
    /// The value of a key. Were the key to go, what its entry extends would show through.
    Null(Span),
}

impl Cut {
    /// Everything else keeps its line and its byte.
    fn make(&self, text: &mut String) {
        let (Self::Blank(part) | Self::Null(part)) = self;
        let (start, end) = (part.start as usize, part.end as usize);
        let (end, left) = match self {
            Self::Blank(_) => {
                (text[end..].trim_start().strip_prefix(',').map_or(end, |rest| text.len() - rest.len()), "")
            }
            Self::Null(_) => (end, "null"),
        };
        let spaces = text[start..end].bytes().skip(left.len()).map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        text.replace_range(start..end, &left.chars().chain(spaces).collect::<String>());
    }
}
