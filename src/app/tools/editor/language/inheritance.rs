//! What a definition has from the one that it `extends`, and a level's rules from the built-in ones.

use super::names;
use crate::app::tools::editor::document::{Draft, KeyPath};
use crate::content::{Source, inherited};
use serde_json::Value;
use std::sync::LazyLock;

/// What lies under a pack's own definitions.
pub static BUILT_IN: LazyLock<Value> = LazyLock::new(|| inherited(&Source::from_text("", "{}")));

/// A circle of `extends` is an error that the user has yet to mend.
const MOST_ANCESTORS: usize = 32;

/// What the definition at this path starts from; `null` if it extends nothing.
pub fn base_of(draft: &Draft, definition: &KeyPath) -> Value {
    let (table, mut chain, mut child) = (definition.parent(), Vec::new(), definition.clone());
    let mut oldest = Value::Null;
    while let Some(name) = child.read(&draft.json)["extends"].as_str().filter(|_| chain.len() < MOST_ANCESTORS) {
        let parent = table.join(name);
        if parent == child || parent.read(&draft.json).is_null() {
            let beneath = if parent == child && names::is_shared(&child) { &BUILT_IN } else { &draft.inherited };
            oldest = names::table_at(&table).map_or(Value::Null, |table| beneath[table.key][name].clone());
            break;
        }
        chain.push(parent.read(&draft.json));
        child = parent;
    }
    chain.into_iter().rfold(oldest, |base, changes| merged(&base, changes))
}

/// As the loader has it: objects merge, `null` removes a key, and anything else replaces.
pub fn merged(base: &Value, changes: &Value) -> Value {
    let (Value::Object(base), Value::Object(changes)) = (base, changes) else { return changes.clone() };
    let mut whole = base.clone();
    for (key, change) in changes {
        whole.insert(key.clone(), merged(base.get(key).unwrap_or(&Value::Null), change));
    }
    whole.retain(|_, value| !value.is_null());
    whole.into()
}

/// What to write so that the result is `wanted` and no more, though objects merge.
pub fn in_place_of(base: &Value, mut wanted: Value) -> Value {
    if let (Value::Object(base), Value::Object(wanted)) = (base, &mut wanted) {
        for key in base.keys() {
            wanted.entry(key).or_insert(Value::Null);
        }
    }
    wanted
}
