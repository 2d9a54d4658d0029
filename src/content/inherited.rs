//! All that lies under a level's own definitions, for an editor to show.

use super::definitions;
use super::diagnostics::{Report, Span};
use super::json::{self, Json, Node};
use super::layers;
use super::load::parse_definitions;
use super::source::Source;
use serde_json::Value;

/// The `rules`, `actors` and so on of the built-ins, the pack and the included files, with each `extends` worked out.
/// Where the pack or an included file cannot be read it gives the built-ins alone, and where they cannot, null.
pub fn inherited(source: &Source) -> Value {
    let report = &mut Report::default();
    let empty = || Node { span: Span::default(), json: Json::Object(Vec::new()) };
    let mut level = json::parse(0, &source.level.text, report).unwrap_or_else(empty);
    let layers = layers::of(source, &mut level, report).unwrap_or_default();
    let built_in = |file: &str, report: &mut Report| parse_definitions(&source.definitions, file, report);
    let mut all = empty();
    definitions::complete(&mut all, &mut { layers }, built_in, report).map_or(Value::Null, |_| value_of(&all))
}

fn value_of(node: &Node) -> Value {
    match &node.json {
        Json::Null | Json::Broken => Value::Null,
        &Json::Bool(flag) => flag.into(),
        &Json::Number(number) if number == f64::from(number as i32) => (number as i32).into(),
        &Json::Number(number) => number.into(),
        Json::Text(text) => (**text).into(),
        Json::List(items) => items.iter().map(value_of).collect(),
        Json::Object(members) => members.iter().map(|member| (&*member.key, value_of(&member.value))).collect(),
    }
}
