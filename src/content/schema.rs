//! The JSON Schema of a level, generated from the types. The loader checks files against the very schema that
//! editors are given, so the two cannot disagree.

#[cfg(not(target_arch = "wasm32"))]
use super::definitions::TABLES;
use super::file::LevelFile;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;
#[cfg(not(target_arch = "wasm32"))]
use serde_json::{Map, json};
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

/// The schema of a level as it is written, for editors.
#[cfg(not(target_arch = "wasm32"))]
pub fn level_schema() -> String {
    let mut schema = LEVEL.clone();
    for table in TABLES {
        let entry = &mut schema["properties"][table.key]["additionalProperties"];
        let mut changes = partial(entry);
        changes["properties"]["extends"] = json!({
            "description": "Starts from this definition, and changes only the keys given: objects merge, lists \
                replace, and null removes a key. Its own name means the built-in one.",
            "type": "string",
        });
        changes["required"] = json!(["extends"]);
        *entry = json!({ "anyOf": [entry, changes] });
    }
    schema["properties"]["rules"] = partial(&LEVEL["properties"]["rules"]);
    format!("{schema:#}")
}

/// The schema of changes to what `whole` describes: no key is needed, and any may be null.
#[cfg(not(target_arch = "wasm32"))]
fn partial(whole: &Value) -> Value {
    let either = whole["anyOf"].as_array().filter(|either| either.len() == 2 && either[1]["type"] == "null");
    let target = follow(&LEVEL, either.map_or(whole, |either| &either[0]));
    let removable = |schema: &Value| {
        let mut changes = partial(schema);
        let description = changes.as_object_mut().and_then(|changes| changes.shift_remove("description"));
        let mut either = Map::from_iter(description.map(|text| ("description".to_owned(), text)));
        either.insert("anyOf".into(), json!([changes, { "type": "null" }]));
        Value::Object(either)
    };
    let mut changes = if let Some(keys) = target["properties"].as_object() {
        let keys: Map<_, _> = keys.iter().map(|(key, schema)| (key.clone(), removable(schema))).collect();
        json!({ "type": "object", "properties": keys, "additionalProperties": false })
    } else if target["additionalProperties"].is_object() {
        json!({ "type": "object", "additionalProperties": removable(&target["additionalProperties"]) })
    } else {
        return whole.clone();
    };
    if let Some(description) = whole.get("description") {
        changes["description"] = description.clone();
    }
    changes
}
