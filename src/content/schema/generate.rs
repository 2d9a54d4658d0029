//! Generates a schema from a type, and makes it strict.

use crate::content::format::LevelFile;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;
use std::sync::LazyLock;

/// A level once its `extends` are worked out and the built-in definitions are added.
pub static LEVEL: LazyLock<Value> = LazyLock::new(generate::<LevelFile>);

pub fn generate<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tighten));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// Forbids unknown keys, and lets a key that has a default be left out.
fn tighten(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format != "color") {
        // Formats such as `uint32` mean nothing to a validator, and the ranges say more.
        schema.remove("format");
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    let is_record = schema.get("type").is_some_and(|kind| kind == "object");
    if !is_record || schema.get("additionalProperties").is_some() {
        return;
    }
    schema.insert("additionalProperties".into(), false.into());
    let keys = schema.get("properties").cloned().unwrap_or_default();
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|key| keys[key.as_str().unwrap_or_default()].get("default").is_none());
    }
}

/// What `schema` refers to, or `schema` itself.
pub fn follow<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    match schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/")) {
        Some(name) => follow(root, &root["$defs"][name]),
        None => schema,
    }
}
