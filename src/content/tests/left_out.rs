//! A user's copy of one released file goes on loading beside built-ins that have grown.

use crate::content::left_out::leave_out_unmet;
use crate::content::{Document, Source, inherited, load};
use serde_json::{Value, json};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/data-format-1");

/// Each file is the game's own, with its entries, unless its name says that it is the user's.
fn after_leaving_out(files: &[(&str, Value)]) -> Value {
    let mut source = Source::from_text("level.json", "{}");
    for document in source.definitions.iter_mut().filter(|it| !it.name.ends_with("factions.json")) {
        let given = files.iter().find(|(name, _)| document.name.ends_with(name.trim_start_matches("my ")));
        let (name, entries) = given.cloned().unwrap_or((&document.name, json!({})));
        *document = Document { name: name.into(), text: format!("{entries:#}") };
    }
    leave_out_unmet(&mut source.definitions, |document| !document.name.starts_with("my "));
    inherited(&source)
}

#[test]
fn a_later_built_in_goes_whole_and_so_does_whatever_needs_it() {
    let actors = json!({
        "imp": { "gun": { "weapon": "fork" } },
        "big_imp": { "extends": "imp" },
        "imp_nest": { "on_death": [{ "spawn": "big_imp" }] },
        "archer": { "gun": { "weapon": "bow" } },
        "squire": { "gun": { "weapon": "musket" } },
    });
    let left = after_leaving_out(&[("actors.json", actors), ("my weapons.json", json!({ "bow": {} }))]);
    assert_eq!(left["actors"], json!({ "archer": { "gun": { "weapon": "bow" } } }));
}

#[test]
fn a_released_built_in_loses_only_what_needs_a_later_name() {
    let actors = json!({
        "lich": { "on_death": [{ "blast": "nova" }, { "spawn": "imp" }, { "spawn": "rat" }], "gun": { "weapon": "hex" } },
        "rat": { "build": { "upgrades_to": "imp", "cost": 1 }, "gun": { "weapon": "fork" } },
        "imp": { "gun": { "weapon": "fork" } },
    });
    let left = after_leaving_out(&[("actors.json", actors), ("my weapons.json", json!({}))]);
    // The lack of `hex` was an error in the release too, and is left for the loader to report.
    let lich = json!({ "on_death": [{ "spawn": "rat" }], "gun": { "weapon": "hex" } });
    assert_eq!(
        left["actors"],
        json!({ "lich": lich, "rat": { "build": { "upgrades_to": null, "cost": 1 }, "gun": null } })
    );
}

#[test]
fn the_users_own_name_wins_over_a_later_built_in_and_their_file_is_never_changed() {
    let mine = json!({ "coil": { "gun": { "weapon": "fork" } } });
    let left = after_leaving_out(&[("my actors.json", mine.clone()), ("towers.json", json!({ "coil": {} }))]);
    assert_eq!(left["actors"], mine);
}

#[test]
fn each_released_file_loads_alone_with_every_released_name() {
    for replaced in 0..Source::from_text("", "").definitions.len() {
        let mut source = Source::from_text("level.json", r#"{ "map": ["."] }"#);
        let Document { name, text } = &mut source.definitions[replaced];
        *name = name.replace("data", RELEASED);
        *text = std::fs::read_to_string(&name).unwrap();
        leave_out_unmet(&mut source.definitions, Document::is_built_in);
        let level = load(&source).unwrap().level;
        assert!(["warden", "lich", "bell_3"].iter().all(|&name| level.kinds.iter().any(|kind| kind.name == name)));
    }
}
