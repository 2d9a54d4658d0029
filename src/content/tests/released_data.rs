//! The `data/` folder as it was released with format 1. Replays embed these definitions, so they must load for ever,
//! and every default that they rely on is frozen.

use super::{kind, lane};
use crate::content::source::Document;
use crate::content::{Delay, Level, Source, level_schema, load, test_level};
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};
use std::collections::BTreeMap;

static RELEASED: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/data-format-1");

fn released(path: &str) -> &'static str {
    RELEASED.get_file(path).and_then(|file| file.contents_utf8()).unwrap()
}

/// With the released definitions, and none of today's.
fn released_level(path: &str) -> Level {
    let definitions = ["rules", "difficulties", "factions", "weapons", "actors", "towers", "pickups", "buffs"];
    let document = |name: String| Document { text: released(&name).into(), name };
    let definitions = definitions.map(|name| document(format!("{name}.json"))).into();
    load(&Source { level: document(path.into()), definitions, ..Source::default() }).unwrap().level
}

#[test]
fn every_released_level_loads_with_the_released_definitions() {
    let levels = RELEASED.get_dir("levels").unwrap().files().map(|file| file.path().to_str().unwrap());
    let levels: Vec<_> = levels.chain(["starter.json"]).map(released_level).collect();
    assert_eq!(levels.len(), 11);
    assert!(levels.iter().all(|level| level.wave_totals(1).0 > 0));
}

#[test]
fn a_released_level_has_the_figures_that_it_was_released_with() {
    let level = released_level("levels/drowned_acre.json");
    assert_eq!([1, 2].map(|wave| level.wave_totals(wave)), [(120, 1440.0), (121, 2145.0)]);
    assert_eq!(level.routes.iter().find(|named| named.name == "causeway").unwrap().route.length, 51.828426);
    assert!(level.is_hostile(kind(&level, "ghoul"), kind(&level, "ghoul").faction));
}

/// For each key of each object, its default and whether it is required. The forms of one type are told apart by their
/// first keys.
fn keys_of(schema: &str) -> BTreeMap<String, (Value, bool)> {
    let schema: Value = serde_json::from_str(schema).unwrap();
    let types = schema["$defs"].as_object().unwrap().iter().map(|(name, it)| (name.as_str(), it));
    let mut keys = BTreeMap::new();
    for (name, of_type) in types.chain([("Level", &schema)]) {
        let forms = of_type["anyOf"].as_array().into_iter().flatten();
        let first_key = |form: &Value| form["properties"].as_object().and_then(|keys| keys.keys().next().cloned());
        let forms = forms.map(|form| (format!("{name}({})", first_key(form).unwrap_or_default()), form));
        for (name, form) in forms.chain([(name.to_owned(), of_type)]) {
            for (key, value) in form["properties"].as_object().into_iter().flatten() {
                let is_required = form["required"].as_array().is_some_and(|required| required.contains(&json!(key)));
                keys.insert(format!("{name}.{key}"), (value["default"].clone(), is_required));
            }
        }
    }
    keys
}

#[test]
fn the_defaults_that_old_definitions_rely_on_are_frozen() {
    let (then, now) = (keys_of(released("level.schema.json")), keys_of(&level_schema()));
    assert_eq!((&then["Mind.sight"].0, &then["Action(charge).seconds"].0), (&json!(10), &json!(0.5)));
    for (key, (default, _)) in &then {
        assert_eq!(now.get(key).map(|(default, _)| default), Some(default), "the default of {key}");
    }
    let object_of = |key: &str| key.split_once('.').unwrap().0.to_owned();
    for (key, _) in now.iter().filter(|(_, (_, is_required))| *is_required) {
        let is_new_object = then.keys().all(|old| object_of(old) != object_of(key));
        assert!(is_new_object || then.get(key).is_some_and(|old| old.1), "old files lack {key}, which is now required");
    }
}

#[test]
fn so_are_the_defaults_that_a_schema_cannot_state() {
    let weapon = json!({ "damage": 4, "reload": 1, "range": 5, "speed": 9, "ammo": { "max": 9 } });
    let level = test_level(lane(json!({ "weapons": { "old_gun": weapon } })));
    let weapon = level.weapons.iter().find(|weapon| weapon.name == "old_gun").unwrap();
    assert_eq!(weapon.ammo.map(|ammo| (ammo.start, ammo.pickup)), Some((9, 3)));
    assert_eq!((weapon.look.title.as_str(), level.name.as_str(), level.wave_count), ("old gun", "test", Some(1)));
    assert_eq!(level.wave_delay(2), Delay::Seconds(5.0));
}

#[test]
fn keys_that_the_released_definitions_lack_mean_what_the_game_did_then() {
    let level = released_level("starter.json");
    assert_eq!(level.rules.boon_choices, 3);
    assert!(level.weapons.iter().all(|weapon| weapon.overflight == 1.5));
    for whole in (1..50).chain([u32::MAX - 1, u32::MAX]) {
        for left in [whole / 2, whole.div_ceil(2), whole - 1, whole] {
            let then = 1 + u8::from(left >= whole.div_ceil(2)) + u8::from(left >= whole);
            assert_eq!(level.rules.stars(left, whole), then, "{left} of {whole}");
        }
    }
}
