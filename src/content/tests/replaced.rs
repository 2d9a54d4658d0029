//! A file in `data/` replaces the built-in one, and an error that comes of it says so.

use super::assert_says;
use crate::content::left_out::leave_out_unmet;
use crate::content::load::Loaded;
use crate::content::replaced::Replaced;
use crate::content::{Diagnostics, Document, Source, load, test_level};
use serde_json::{Value, json};

fn load_with(file: &str, definitions: Value, mut level: Value) -> Result<Loaded, Diagnostics> {
    level["map"] = json!(["..."]);
    let mut source = Source::from_text("data/level.json", level.to_string());
    source.definitions.iter_mut().find(|it| it.name.ends_with(file)).unwrap().text = definitions.to_string();
    leave_out_unmet(&mut source.definitions, Document::is_built_in);
    load(&source)
}

#[test]
fn every_error_for_a_lost_built_in_blames_the_file_that_replaced_it() {
    let tower = test_level(json!({ "map": ["."] }));
    let tower = &tower[tower.towers[0]].name;
    let cases = [
        ("actors.json", json!({ "imp": {} }), json!({ "place": [{ "actor": "warden", "at": [0.5, 0.5] }] })),
        ("actors.json", json!({ "imp": { "extends": "ghoul" } }), json!({})),
        ("actors.json", json!({}), json!({ "actors": { "warden": { "extends": "warden" } } })),
        ("towers.json", json!({}), json!({ "towers": [tower] })),
        // These are asked for by the other built-in files.
        ("weapons.json", json!({}), json!({})),
        ("pickups.json", json!({}), json!({})),
        ("buffs.json", json!({}), json!({})),
        ("factions.json", json!({ "player": {} }), json!({})),
        ("factions.json", json!({ "cult": {} }), json!({})),
        ("rules.json", json!({ "refund": 1 }), json!({ "rules": { "stall": 5 } })),
    ];
    for (file, definitions, level) in cases {
        let errors = load_with(file, definitions, level).err().unwrap();
        for error in errors.iter() {
            assert!(error.message.contains(&format!("`data/{file}` replaces the whole built-in file")), "{error}");
            assert!(error.help.as_ref().unwrap().contains("move yours under"), "{error}");
        }
    }
}

#[test]
fn a_name_that_was_never_built_in_is_not_blamed_on_the_file() {
    let level = json!({ "place": [{ "actor": "imps", "at": [0.5, 0.5] }] });
    assert_says(load_with("towers.json", json!({ "imp": {} }), level).err().unwrap(), "did you mean `imp`");
}

#[test]
fn a_level_may_give_the_rules_that_the_file_lacks() {
    let rules = json!({
        "save_shots": true, "early_bonus": 1, "boon_every": 0, "corpses": 9, "sliding_corpses": 1, "stall": 1,
        "hostage_reach": 1,
    });
    let level = load_with("rules.json", json!({ "refund": 1 }), json!({ "rules": rules })).unwrap().level;
    assert_eq!((level.rules.refund, level.rules.corpses), (1.0, 9));
}

#[test]
fn a_built_in_file_that_asks_for_a_lost_name_is_marked_as_built_in() {
    assert_says(load_with("weapons.json", json!({}), json!({})).err().unwrap(), "(built-in) data/actors.json:");
}

#[test]
fn a_lost_difficulty_is_traced_to_its_file() {
    assert!(Replaced::by_missing("difficulty", "hard").unwrap().cause().contains("`data/difficulties.json` replaces"));
    assert!(Replaced::by_missing("difficulty", "grim").is_none());
}
