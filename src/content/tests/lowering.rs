//! The words of the file format, and the running values that they stand for.

use super::published::FORMAT_1;
use super::{kind, lane, load_text};
use crate::content::format::Component;
use crate::content::lower::component_keys;
use crate::content::{Components, Strategy, schema, test_level};
use serde_json::{Value, json};

#[test]
fn a_strategy_keeps_its_word_in_levels_and_its_number_in_replays() {
    let stored = [
        (Strategy::Nearest, "nearest", 0),
        (Strategy::Farthest, "farthest", 1),
        (Strategy::First, "first", 2),
        (Strategy::Last, "last", 3),
        (Strategy::Strongest, "strongest", 4),
        (Strategy::Weakest, "weakest", 5),
    ];
    for (strategy, word, code) in stored {
        assert_eq!((strategy.code(), Strategy::from_code(code)), (code, Some(strategy)));
        let level = test_level(lane(json!({ "place": [{ "actor": "walker", "at": [2.5, 1.5], "strategy": word }] })));
        assert_eq!(level.place[0].strategy, Some(strategy));
    }
    assert_eq!(Strategy::from_code(200), None);
    assert_eq!(json!(stored.map(|(_, word, _)| word)), schema::LEVEL["$defs"]["Strategy"]["enum"]);
}

#[test]
fn a_components_key_switches_the_component_that_it_defines() {
    let mut file: Value = serde_json::from_str(FORMAT_1).unwrap();
    let actors = file["actors"].as_object().unwrap().clone();
    for key in Component::KEYS {
        let example = actors.values().find(|actor| actor.get(key).is_some()).unwrap();
        file["actors"][format!("only_{key}")] = json!({ key: example[key], "disabled": [key] });
    }
    let level = load_text(file).unwrap().level;
    for key in Component::KEYS {
        let only = kind(&level, &format!("only_{key}"));
        assert_eq!((only.disabled, component_keys(only.components).collect()), (only.components, vec![key]));
    }
    assert_eq!(Components::all().iter().count(), Component::KEYS.len());
}
