//! The forms that each value of a level may take, and a first value for each.

use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::document::pack::{MANIFEST, PACK};
use crate::content::schema::{self, Form, Record, Shape};
use crate::content::{DEFINITION_TABLES, Manifest};
use serde_json::{Map, Value, json};
use std::sync::LazyLock;

pub static LEVEL: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::LEVEL));

/// The forms to choose among. That a value may be left out is no form.
pub fn forms(shape: &Shape) -> impl Iterator<Item = &Form> + Clone {
    shape.0.iter().filter(|form| !matches!(form, Form::Null))
}

pub fn may_be_absent(shape: &Shape) -> bool {
    shape.0.iter().any(|form| matches!(form, Form::Null))
}

/// Whether it is one of several records, such as an action.
pub fn is_union(shape: &Shape) -> bool {
    forms(shape).filter(|form| matches!(form, Form::Record(_))).count() > 1
}

/// The form that a value has. As in the loader, records are told apart by their first key.
pub fn form_of<'a>(shape: &'a Shape, value: &Value) -> Option<&'a Form> {
    forms(shape).find(|form| match form {
        Form::Null => false,
        Form::Flag(_) => value.is_boolean(),
        Form::Number { .. } => value.is_number(),
        Form::Text | Form::Color | Form::Name(_) | Form::Words(_) => value.is_string(),
        Form::List { .. } => value.is_array(),
        Form::Record(record) if is_union(shape) => !value[&record.keys[0].name].is_null(),
        Form::Table(_) | Form::Record(_) => value.is_object(),
    })
}

/// The shape of what a value of this form holds under a key or an index.
pub fn inner<'a>(form: &'a Form, step: &str) -> Option<&'a Shape> {
    match form {
        Form::List { item, .. } => Some(item),
        Form::Table(table) => Some(&table.value),
        Form::Record(record) => record.keys.iter().find(|key| key.name == step).map(|key| &key.shape),
        _ => None,
    }
}

/// Of one of a pack's files. One that nights include has some of a level's keys.
pub fn shape_of_file(file: &str) -> Option<&'static Shape> {
    static OF_MANIFEST: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::generate::<Manifest>()));
    let key = match DEFINITION_TABLES.iter().find(|table| table.files.contains(&file)) {
        Some(table) => table.key,
        None if file == "rules.json" => "rules",
        None => return Some(if file == MANIFEST { &OF_MANIFEST } else { &LEVEL }),
    };
    forms(&LEVEL).find_map(|form| inner(form, key))
}

/// What is missing on the way, or is a mistake, is taken to have the first form that leads on.
pub fn shape_at(json: &Value, path: &KeyPath) -> Option<&'static Shape> {
    let (mut shape, start) = match path.steps()[..] {
        [PACK, file, ..] => (shape_of_file(file)?, 2),
        _ => (&*LEVEL, 0),
    };
    for (depth, step) in path.steps().into_iter().enumerate().skip(start) {
        let given = form_of(shape, path.first(depth).read(json));
        shape = given.into_iter().chain(forms(shape)).find_map(|form| inner(form, step))?;
    }
    Some(shape)
}

/// What a choice of forms calls this one.
pub fn title(form: &Form) -> String {
    match form {
        Form::Null => String::new(),
        Form::Flag(_) => "on or off".into(),
        Form::Number { .. } => "a number".into(),
        Form::Text => "text".into(),
        Form::Color => "a colour".into(),
        Form::Name(noun) => format!("one {noun}"),
        Form::Words(words) => words.join(", "),
        Form::List { least, most, .. } if least == most => format!("{least} numbers"),
        Form::List { .. } | Form::Table(_) => "a list".into(),
        Form::Record(record) => record.keys.first().map_or(String::new(), |key| key.name.clone()),
    }
}

/// The least that a value of this form needs. `name` gives a name for a noun.
pub fn starter(form: &Form, name: &dyn Fn(&str) -> String) -> Value {
    let first = |shape| forms(shape).next().map_or(Value::Null, |form| starter(form, name));
    match form {
        Form::Null => Value::Null,
        Form::Flag(only) => only.unwrap_or(true).into(),
        Form::Number { least, most, .. } => json!(1_f64.clamp(*least, *most)),
        Form::Text => "Words".into(),
        Form::Color => "#ffffff".into(),
        Form::Name(noun) => name(noun).into(),
        Form::Words(words) => words[0].as_str().into(),
        Form::List { item, least, .. } => (0..*least).map(|_| first(item)).collect(),
        Form::Table(_) => json!({}),
        Form::Record(Record { keys, one_of }) => {
            let needed = keys.iter().filter(|key| key.is_required || one_of.first() == Some(&key.name));
            needed.map(|key| (key.name.clone(), first(&key.shape))).collect()
        }
    }
}

/// A value in another form, with as much of it as fits. So a name becomes a list of that name, a condition becomes
/// the first of `all`, and each comes back out again.
pub fn recast(value: &Value, to: &Form, name: &dyn Fn(&str) -> String) -> Value {
    let kept = match (to, value.get(0)) {
        (Form::List { .. }, _) => list_of(value, to),
        (Form::Name(_), Some(first @ Value::String(_))) | (Form::Number { .. }, Some(first @ Value::Number(_))) => {
            Some(first.clone())
        }
        (Form::Record(record), _) => unwrapped(value, record).or_else(|| wrapped(value, record)),
        _ => None,
    };
    kept.unwrap_or_else(|| starter(to, name))
}

fn list_of(value: &Value, list: &Form) -> Option<Value> {
    let Form::List { item, least, .. } = list else { return None };
    form_of(item, value).map(|_| json!(vec![value; (*least).max(1)]))
}

/// The keys that the new record has too, such as a recurring group's `first_wave`, stay outside its list.
fn wrapped(value: &Value, record: &Record) -> Option<Value> {
    let (head, members) = (record.keys.first()?, value.as_object()?.clone());
    let (outside, inside): (Map<_, _>, _) =
        members.into_iter().partition(|(name, _)| record.keys.iter().any(|key| key.name == *name));
    let list = forms(&head.shape).find_map(|form| list_of(&inside.clone().into(), form))?;
    Some([(head.name.clone(), list)].into_iter().chain(outside).collect())
}

fn unwrapped(value: &Value, record: &Record) -> Option<Value> {
    let (head, mut outside) = (&record.keys.first()?.name, value.as_object()?.clone());
    let list = outside.iter().find(|(_, list)| list[0].get(head).is_some())?.0.clone();
    let inside = outside.shift_remove(&list)?[0].as_object()?.clone();
    Some(inside.into_iter().chain(outside).collect())
}
