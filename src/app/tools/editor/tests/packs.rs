//! A pack in the editor.

use super::desk::{Desk, opening_at};
use crate::app::tools::editor::context::Command;
use crate::app::tools::editor::document::{Contents, DraftFile};
use crate::content::{Pack, PackFiles, Source, load};
use std::fs;
use temp_dir::TempDir;

const NIGHT: &str = r#"{ "map": ["..."], "place": [{ "actor": "crab", "at": [0.5, 0.5] }] }"#;
const FILES: [(&str, &str); 5] = [
    ("pack.json", "// Mine\n{ \"name\": \"Tides\", \"nights\": [\"ebb\", \"flood\"] }"),
    ("actors.json", "{\n  // Sideways\n  \"crab\": { \"extends\": \"rat\" }\n}"),
    ("levels/ebb.json", NIGHT),
    ("levels/flood.json", r#"{ "map": ["."], "actors": { "crab": { "extends": "crab", "bounty": 9 } } }"#),
    ("notes.txt", "Mind the crabs"),
];

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.child("levels")).unwrap();
    files.iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
    folder
}

/// As a friend would have it.
fn exported(desk: &Desk) -> Pack {
    let zip = desk.editor.draft.pack().unwrap().to_zip();
    Pack::load(PackFiles::from_zip("it.zip", &zip).unwrap()).unwrap_or_else(|errors| panic!("{errors}")).pack
}

#[test]
fn nights_are_switched_added_moved_and_removed_and_undo_goes_back_through_all_of_it() {
    let folder = folder_of(&FILES);
    let mut desk = Desk::new(opening_at(folder.path()));
    desk.click("Pack");
    desk.click("open flood");
    assert_eq!((desk.text(), desk.editor.has_unsaved_changes()), (FILES[3].1, false));
    desk.click("+ Copy of this night");
    desk.click("night_1 up");
    desk.click("ebb remove");
    desk.fill("pack.json.name", "X");
    desk.click("pack.json.carry add");
    let pack = exported(&desk);
    assert_eq!((pack.manifest.nights, pack.manifest.name), (vec!["night_1".into(), "flood".into()], "X".into()));
    assert!(pack.manifest.carry.money && pack.files.get("levels/ebb.json").is_none());
    while desk.editor.draft.history.can_undo() {
        desk.command(Command::Undo);
    }
    assert_eq!((desk.editor.draft.night(), desk.editor.has_unsaved_changes()), ("flood", false));
}

#[test]
fn a_shared_actor_is_changed_and_renamed_for_every_night_and_a_save_writes_only_what_changed() {
    let folder = folder_of(&FILES);
    let night = folder.path().join("levels/ebb.json");
    let mut desk = Desk::new(opening_at(&night));
    desk.click("Cast");
    desk.click("open crab");
    desk.fill("escape_cost", "7");
    desk.fill("name", "lobster");
    fs::write(folder.child("notes.txt"), "Theirs").unwrap();
    desk.command(Command::Save);
    let read = |file: &str| fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(read("actors.json"), "{\n  // Sideways\n  \"lobster\": { \"extends\": \"rat\", \"escape_cost\": 7 }\n}");
    for (file, text) in [FILES[0], FILES[2], FILES[3], ("notes.txt", "Theirs")] {
        assert_eq!(read(file), text.replace("crab", "lobster"));
    }
    assert!(!desk.editor.has_unsaved_changes());
}

#[test]
fn a_mistake_in_the_shared_cast_is_pinned_on_its_key() {
    let folder = folder_of(&FILES);
    fs::write(folder.child("actors.json"), r#"{ "crab": { "extends": "rat", "bounty": -1 } }"#).unwrap();
    let desk = Desk::new(opening_at(folder.path()));
    assert_eq!(desk.editor.draft.problems[0].path.steps(), ["$pack", "actors.json", "crab", "bounty"]);
}

#[test]
fn a_save_asks_before_it_replaces_a_file_of_the_pack_that_another_program_changed() {
    let folder = folder_of(&FILES);
    let mut desk = Desk::new(opening_at(folder.path()));
    desk.click("Level");
    desk.fill("lives", "3");
    fs::write(folder.path().join("levels/ebb.json"), "{}").unwrap();
    desk.command(Command::Save);
    assert!(desk.editor.file_sync.is_asking());
    assert_eq!(fs::read_to_string(folder.path().join("levels/ebb.json")).unwrap(), "{}");
}

#[test]
fn a_lone_level_takes_what_it_includes_into_a_link_and_into_a_pack() {
    let folder = folder_of(&[("my night.json", NIGHT), ("cast.json", r#"{ "actors": { "crab": {} } }"#)]);
    let mut desk = Desk::new(opening_at(&folder.child("my night.json")));
    assert!(desk.editor.draft.has_errors());
    desk.click("Level");
    desk.click("include add");
    desk.fill("include.0", "cast.json");
    desk.assert_loads();
    let link = desk.editor.draft.source.to_link_fragment().unwrap();
    assert!(load(&Source::from_link_fragment(&link).unwrap().unwrap()).is_ok());

    desk.click("Pack");
    desk.click("Make a pack of this level");
    assert!(desk.editor.has_unsaved_changes());
    assert_eq!(exported(&desk).manifest.nights, ["my_night"]);
    for place in [folder.child("new.zip"), folder.child("new")] {
        DraftFile::new(place.clone()).save(&desk.editor.draft.contents()).unwrap();
        assert!(desk.editor.draft.holds(&Contents::Pack(PackFiles::open(&place).unwrap().unwrap())));
        assert!(DraftFile::new(place).save(&desk.editor.draft.contents()).is_err());
    }
}
