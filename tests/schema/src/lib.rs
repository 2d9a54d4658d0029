//! Holds the committed schema and the built-in levels to a validator that shares no code with the game.
#![cfg(test)]

use serde_json::{Value, json};
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn read(path: &Path) -> Value {
    jsonc_parser::parse_to_serde_value(&std::fs::read_to_string(path).unwrap(), &Default::default()).unwrap()
}

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:level", read(&in_repository("data/level.schema.json"))).unwrap();
    let schema = compiler.compile("urn:level", &mut schemas).unwrap();
    move |level| schemas.validate(level, schema).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_built_in_level_is_valid() {
    let validate = validator();
    let levels = in_repository("data/levels").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in levels.chain(["data/starter.json", "tests/fixtures/level-format-1.json"].map(in_repository)) {
        assert_eq!(validate(&read(&path)), Ok(()), "{}", path.display());
    }
}

#[test]
fn every_built_in_definition_is_valid_in_a_level() {
    let validate = validator();
    for file in ["rules", "factions", "weapons", "actors", "towers", "pickups", "buffs"] {
        let key = if file == "towers" { "actors" } else { file };
        let level = json!({ "map": ["."], key: read(&in_repository(&format!("data/{file}.json"))) });
        assert_eq!(validate(&level), Ok(()), "{file}");
    }
}

#[test]
fn mistakes_are_invalid() {
    let validate = validator();
    for level in [
        json!({}),
        json!({ "map": ["."], "livs": 3 }),
        json!({ "map": ["."], "lives": 0 }),
        json!({ "map": ["."], "waves": [{ "delay": "soon" }] }),
        json!({ "map": ["."], "actors": { "a": { "health": { "armor": 1 } } } }),
        json!({ "map": ["."], "actors": { "a": { "extends": "b", "health": { "armour": 1 } } } }),
    ] {
        assert!(validate(&level).is_err(), "{level}");
    }
}
