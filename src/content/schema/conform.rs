//! Checks a tree against the schema. Where serde would stop at the first mistake, this reports each one at its place;
//! and it hands serde a value with the defaults filled in and every name turned into an index.

use super::names::Names;
use super::shape::{Form, Key, Record, Shape, Table};
use crate::content::diagnostics::{Report, Span, nearest, quote};
use crate::content::format::Color;
use crate::content::json::{Json, Member, Node};
use crate::content::limits::VALUES;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Reads `tree` as a `T`, whose shape is given. A mistake spoils the nearest entry of a list or table round it,
/// which becomes null, or else one key of the tree, which is left out or, if it is required, null.
pub fn read<T: DeserializeOwned>(tree: &Node, shape: &Shape, names: &mut Names, report: &mut Report) -> Option<T> {
    let mut walker = Walker { names, report, budget: VALUES };
    let value = walker.value(tree, shape, Subject::Level);
    if walker.budget == 0 {
        return report
            .fail(tree.span, format!("with its defaults, the level holds more than the limit of {VALUES} values"));
    }
    let value = value.filter(|_| !report.has_given_up())?;
    // By reference, since taking the value apart is far more code in the web build.
    T::deserialize(&value).map_or_else(|cause| report.fail(tree.span, cause.to_string()), Some)
}

/// What a message calls the value.
#[derive(Clone, Copy, PartialEq)]
enum Subject<'a> {
    Level,
    Key(&'a str),
    ItemOf(&'a str),
}

impl std::fmt::Display for Subject<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Level => out.write_str("the level"),
            Self::Key(key) => out.write_str(&quote(key)),
            Self::ItemOf(key) => write!(out, "an entry of {}", quote(key)),
        }
    }
}

struct Walker<'a> {
    names: &'a mut Names,
    report: &'a mut Report,
    budget: usize,
}

impl Walker<'_> {
    fn value(&mut self, node: &Node, shape: &Shape, subject: Subject) -> Option<Value> {
        self.budget = self.budget.checked_sub(1).filter(|_| !self.report.has_given_up())?;
        match (shape.0.iter().find(|form| form.admits(&node.json)), &node.json) {
            (Some(Form::Null), _) => Some(Value::Null),
            (Some(&Form::Flag(only)), &Json::Bool(flag)) if only != Some(!flag) => Some(flag.into()),
            (Some(&Form::Number { least, most, .. }), &Json::Number(number)) if !number.is_finite() => {
                let what =
                    if number.is_nan() { "NaN, which is not a number" } else { "infinite, or too large to read" };
                let error = self.report.error(node.span, format!("{subject} is {what}"));
                error.help(format!("give a finite number, from {least} to {most}"));
                None
            }
            (Some(&Form::Number { least, most, .. }), &Json::Number(number)) if !(least..=most).contains(&number) => {
                let bound = if number < least { format!("at least {least}") } else { format!("at most {most}") };
                self.report.fail(node.span, format!("{subject} must be {bound}"))
            }
            (Some(Form::Number { is_whole: false, .. }), &Json::Number(number)) => Some(number.into()),
            (Some(Form::Number { .. }), &Json::Number(number)) if number.fract() == 0.0 => Some((number as i64).into()),
            (Some(Form::Text), Json::Text(text)) => Some((**text).into()),
            (Some(Form::Color), Json::Text(text)) if Color::parse(text).is_some() => Some((**text).into()),
            (Some(Form::Words(words)), Json::Text(text)) if words.iter().any(|word| **word == **text) => {
                Some((**text).into())
            }
            (Some(Form::Words(words)), Json::Text(text)) if words.len() > 1 => {
                let error = self.report.error(node.span, format!("{subject} cannot be {}", quote(text)));
                error.suggest(text, words.iter().map(String::as_str));
                None
            }
            (Some(Form::Name(noun)), Json::Text(name)) => self.names.resolve(noun, name, node.span, self.report),
            (Some(Form::List { item, least, most }), _) => self.list(node, item, [*least, *most], subject),
            (Some(Form::Table(table)), _) => self.table(node, table, subject),
            (Some(Form::Record(_)), _) => {
                self.variant(node, shape, subject).and_then(|record| self.record(node, record, subject))
            }
            _ => self.wrong_type(node, shape, subject),
        }
    }

    fn wrong_type(&mut self, node: &Node, shape: &Shape, subject: Subject) -> Option<Value> {
        let found = match &node.json {
            Json::Broken => return None,
            Json::Null => "null".into(),
            Json::Bool(flag) => flag.to_string(),
            Json::Number(number) => format!("{:.20}", number.to_string()),
            Json::Text(text) => format!("the text {}", quote(text)),
            Json::List(_) => "a list".into(),
            Json::Object(_) => "an object".into(),
        };
        let error = self.report.error(node.span, format!("{subject} must be {}, not {found}", shape.describe()));
        let unquoted = |text: &str| text.parse().map(Json::Number).ok().or(text.parse().map(Json::Bool).ok());
        if node.text().and_then(unquoted).is_some_and(|json| shape.0.iter().any(|form| form.admits(&json))) {
            error.help("write it without the quotes");
        }
        None
    }

    fn list(&mut self, node: &Node, item: &Shape, [least, most]: [usize; 2], subject: Subject) -> Option<Value> {
        let length = node.items().len();
        if !(least..=most).contains(&length) {
            let bound = match (least == most, length < least) {
                (true, _) => least.to_string(),
                (_, true) => format!("at least {least}"),
                (_, false) => format!("at most {most}"),
            };
            return self.report.fail(node.span, format!("the length of {subject} must be {bound}, not {length}"));
        }
        let subject = if let Subject::Key(key) = subject { Subject::ItemOf(key) } else { subject };
        Some(node.items().iter().map(|node| self.value(node, item, subject).unwrap_or_default()).collect())
    }

    fn table(&mut self, node: &Node, table: &Table, subject: Subject) -> Option<Value> {
        if node.members().len() > table.most {
            return self.report.fail(node.span, format!("{subject} may have at most {} keys", table.most));
        }
        let mut entries = Map::new();
        for Member { key, key_span, value } in node.members() {
            let value = self.value(value, &table.value, Subject::Key(key));
            let key = match &table.keys {
                Some(noun) => self.names.resolve(noun, key, *key_span, self.report)?.to_string(),
                None => key.to_string(),
            };
            entries.insert(key, value.unwrap_or_default());
        }
        Some(entries.into())
    }

    /// Of several forms of object, the one whose first key is there.
    fn variant<'s>(&mut self, node: &Node, shape: &'s Shape, subject: Subject) -> Option<&'s Record> {
        let mut records =
            shape.0.iter().filter_map(|form| if let Form::Record(record) = form { Some(record) } else { None });
        if records.clone().count() == 1 {
            return records.next();
        }
        let first_keys: Vec<_> = records.clone().map(|record| record.keys[0].name.as_str()).collect();
        records.nth(self.one_of(node, &first_keys, subject)?)
    }

    /// The place in `keys` of the only one that `node` has.
    fn one_of(&mut self, node: &Node, keys: &[&str], subject: Subject) -> Option<usize> {
        let is_given = |&(_, key): &(usize, &str)| node.get(key).is_some_and(|value| !matches!(value.json, Json::Null));
        let mut given = keys.iter().copied().enumerate().filter(is_given);
        match (given.next(), given.next()) {
            (Some((place, _)), None) => Some(place),
            (Some((_, one)), Some((_, other))) => {
                let error = self.report.error(node.span, format!("{subject} cannot have both `{one}` and `{other}`"));
                if let Some(inherited) = [one, other].into_iter().find(|key| !node.span.contains(node.at(key).span)) {
                    error.help(format!("`{inherited}` comes from what it extends; `\"{inherited}\": null` removes it"));
                }
                None
            }
            (None, _) => {
                // A misspelt key is reported with the rest of the object's keys.
                let mut unknown = node.members().iter().take(8).filter(|member| !keys.contains(&&*member.key));
                if let Some(meant) = unknown.find_map(|member| nearest(&member.key, keys.iter().copied())) {
                    return keys.iter().position(|&key| key == meant);
                }
                self.report.fail(node.span, format!("{subject} needs one of `{}`", keys.join("`, `")))
            }
        }
    }

    fn record(&mut self, node: &Node, record: &Record, subject: Subject) -> Option<Value> {
        // For each key of the record: `None` if it is not given, and `Some(None)` if it is spoiled.
        let mut values = vec![None; record.keys.len()];
        for member in node.members() {
            if let Some(place) = self.key(member, node, record, subject) {
                let Key { name, shape, .. } = &record.keys[place];
                let value = self.value(&member.value, shape, Subject::Key(name));
                // Later checks pair a list or an object with its nodes by the key's name, which a misspelt one lacks.
                let can_be_paired =
                    *member.key == **name || !matches!(member.value.json, Json::List(_) | Json::Object(_));
                values[place] = Some(value.filter(|_| can_be_paired));
            }
        }
        for (Key { name, about, .. }, value) in record.keys.iter().zip(&mut values).filter(|(key, _)| key.is_required) {
            value.get_or_insert_with(|| {
                self.report
                    .error(node.span, format!("{subject} needs the key `{name}`"))
                    .help(format!("`{name}`: {about}"));
                None
            });
        }
        if !record.one_of.is_empty() {
            self.one_of(node, &record.one_of.iter().map(String::as_str).collect::<Vec<_>>(), subject)?;
        }
        if values.contains(&Some(None)) && subject != Subject::Level {
            return None;
        }
        let mut object = Map::new();
        for (key, value) in record.keys.iter().zip(values) {
            let value = match (value.flatten(), &key.default) {
                (Some(value), _) => value,
                (None, Some(default)) => {
                    self.value(&node_of(default, node.span), &key.shape, Subject::Key(&key.name))?
                }
                (None, None) if key.is_required => Value::Null,
                (None, None) => continue,
            };
            object.insert(key.name.clone(), value);
        }
        Some(object.into())
    }

    /// The place of the key that was meant. Reading a misspelt key as that one saves an error for its being missing.
    fn key(&mut self, member: &Member, node: &Node, record: &Record, subject: Subject) -> Option<usize> {
        let known = || record.keys.iter().map(|key| key.name.as_str());
        let place = known().position(|key| key == &*member.key);
        if place.is_some() || self.report.has_given_up() {
            return place;
        }
        let error = self.report.error(member.key_span, format!("unknown key {} in {subject}", quote(&member.key)));
        error.suggest(&member.key, known());
        let meant = nearest(&member.key, known()).filter(|meant| node.get(meant).is_none())?;
        known().position(|key| key == meant)
    }
}

/// A default, as if it had been written at `span`.
fn node_of(default: &Value, span: Span) -> Node {
    let json = match default {
        Value::Bool(flag) => Json::Bool(*flag),
        Value::Number(number) => Json::Number(number.as_f64().unwrap_or_default()),
        Value::String(text) => Json::Text(text.as_str().into()),
        _ => Json::Object(Vec::new()),
    };
    Node { span, json }
}
