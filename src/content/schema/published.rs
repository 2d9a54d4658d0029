//! The schema of a level as it is written, for text editors: it allows `extends`, and changes to the rules.

use super::generate::{LEVEL, follow};
use crate::content::format::DEFINITION_TABLES;
use serde_json::{Map, Value, json};

pub fn level_schema() -> String {
    let mut schema = LEVEL.clone();
    for table in DEFINITION_TABLES {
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
