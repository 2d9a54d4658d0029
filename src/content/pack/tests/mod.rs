//! Packs in memory, sound and unsound.

mod archives;
mod damage;
mod mistakes;
mod pictures;
mod sounds;

use super::{Pack, PackFiles};
use crate::content::{Level, Source, load};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// One night on a bare floor, in which each of `changes` adds or replaces a file.
fn pack(changes: &[(&str, Value)]) -> PackFiles {
    let mut files = PackFiles::new("salt");
    let usual = [("pack.json", json!({ "name": "Salt", "nights": ["one"] })), ("levels/one.json", night(json!({})))];
    usual.iter().chain(changes).for_each(|(path, json)| files.insert(path, format!("{json:#}").into()));
    files
}

fn night(mut keys: Value) -> Value {
    keys["map"] = json!(["..."]);
    keys
}

fn with_file(path: &str, bytes: impl Into<Vec<u8>>) -> PackFiles {
    let mut files = pack(&[]);
    files.insert(path, bytes.into());
    files
}

fn first_night(files: PackFiles) -> Level {
    load(Pack::load(files).unwrap().pack.source("one").unwrap()).unwrap().level
}

/// The first line of the refusal must start with the place and hold the cause.
#[track_caller]
fn assert_refused(files: PackFiles, place: &str, cause: &str) {
    let said = Pack::load(files).err().expect("the pack should not load").to_string();
    let line = said.lines().next().unwrap();
    assert!(line.starts_with(&format!("salt/{place}")) && line.contains(cause), "{said}");
}

#[test]
fn every_embedded_pack_loads_with_no_warning_and_survives_being_zipped() {
    let built_in = Pack::built_in_names().map(|name| Pack::built_in(name).unwrap().files.clone());
    for files in built_in.chain([PackFiles::starter()]) {
        assert_eq!(PackFiles::from_zip(&files.name, &files.to_zip()).unwrap(), files);
        let warnings = Pack::load(files).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}");
    }
}

#[test]
fn the_campaign_lists_every_embedded_level() {
    let campaign = Pack::campaign();
    let embedded: BTreeSet<_> = campaign.files.named("levels/", ".json").map(|(name, ..)| name).collect();
    assert_eq!(campaign.manifest.levels().collect::<BTreeSet<_>>(), embedded);
}

#[test]
fn the_pack_comes_first_then_each_included_file_and_then_the_level() {
    let crab = |keys: Value| json!({ "crab": keys });
    let level = first_night(pack(&[
        ("actors.json", crab(json!({ "extends": "ghoul", "look": { "title": "pack", "about": "pack", "scale": 2 } }))),
        ("towers.json", json!({ "pot": { "extends": "crab" } })),
        ("rules.json", json!({ "refund": 0.25, "corpses": 1 })),
        ("difficulties.json", json!({ "grim": { "health": 3 } })),
        (
            "shared/a.json",
            json!({ "actors": crab(json!({ "extends": "crab", "look": { "title": "a", "about": "a" } })) }),
        ),
        ("shared/b.json", json!({ "include": ["a.json"], "rules": { "corpses": 2 } })),
        (
            "levels/one.json",
            night(json!({
                "include": ["../shared/b.json"], "actors": crab(json!({ "extends": "crab", "look": { "title": "own" } })),
            })),
        ),
    ]));
    let look = |name| &level.kinds.iter().find(|kind| kind.name == name).unwrap().look;
    assert_eq!((&*look("crab").title, &*look("crab").about, look("crab").scale), ("own", "a", 2.0));
    assert_eq!((&*look("pot").title, level.rules.refund, level.rules.corpses), ("pack", 0.25, 2));
    assert_eq!(level.difficulties.last().unwrap().name, "grim");
    assert_eq!(look("ghoul").scale, 1.0);
}

#[test]
fn a_link_to_a_night_carries_its_cast_and_none_of_the_senders_folders() {
    let mut files = pack(&[
        ("actors.json", json!({ "crab": { "extends": "ghoul" } })),
        ("more.json", json!({ "actors": { "big_crab": { "extends": "crab" } } })),
        ("levels/one.json", night(json!({ "include": ["../more.json"] }))),
    ]);
    files.name = "/home/ada/salt".into();
    let shared =
        Source::from_link_fragment(&files.source("one").unwrap().to_link_fragment().unwrap()).unwrap().unwrap();
    assert_eq!(load(&shared).unwrap().level.kinds.last().unwrap().name, "big_crab");
    assert!(!format!("{shared:?}").contains("/home/ada"));
    assert!(pack(&[]).source("one").unwrap().to_link_fragment().unwrap().starts_with("level=1."));
}

#[test]
fn only_what_neither_the_game_nor_the_pack_has_is_warned_of_and_only_once() {
    let look = |sprite: &str, sound: &str| json!({ "look": { "sprite": sprite, "sound": sound } });
    let mut files = pack(&[
        ("pack.json", json!({ "name": "Salt", "nights": ["one", "two"] })),
        ("levels/two.json", night(json!({}))),
        ("actors.json", json!({ "a": look("crab", "clack"), "b": look("ghoul", "hum"), "c": look("crub", "hum") })),
        ("sounds.json", json!({ "effects": { "hum": { "tones": [{ "pitch": 90 }] } } })),
        ("weapon.json", json!({})),
    ]);
    files.insert("sprites/sea/crab.walk0.PNG", PackFiles::starter().get("sprites/gourd.png").unwrap().into());
    files.insert("Sounds/clack.wav", PackFiles::starter().get("sounds/splat.wav").unwrap().into());
    let warnings = Pack::load(files).unwrap().warnings;
    let advice: Vec<_> = warnings.iter().map(|it| (&*it.file, it.help.as_deref().unwrap())).collect();
    assert_eq!(
        advice,
        [("salt/weapon.json", "did you mean `weapons.json`?"), ("salt/actors.json", "did you mean `crab`?")]
    );
}
