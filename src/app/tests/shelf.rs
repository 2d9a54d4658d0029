//! The shelf of replays, and the whole save going from one copy of the game to another.

use super::harness::{DESKTOP, Harness, PHONE, PHONE_ON_ITS_SIDE, played_out, scored_yard, yard};
use crate::app::save::Outcome;
use crate::app::screens::{Request, SavesRequest};
use crate::platform::PadButton;
use macroquad::input::KeyCode;
use serde_json::json;
use std::fs;

fn lose_a_night(game: &mut Harness) {
    game.app().apply(Request::Play(Box::new(scored_yard(0, 1, json!({ "lives": 1 })))));
    game.key(KeyCode::C);
    game.wait_for("results");
}

#[test]
fn it_keeps_the_latest_ten_the_best_of_a_level_and_a_night_that_waits() {
    let mut game = played_out(scored_yard(0, 1, json!({})));
    game.app().apply(Request::Play(Box::new(yard(1, json!({})))));
    game.wait(2.5);
    (0..12).for_each(|_| lose_a_night(&mut game));
    let outcomes: Vec<_> = game.stored().shelf.entries.iter().map(|entry| entry.summary.outcome).collect();
    assert_eq!(outcomes, [[Outcome::Lost; 10].as_slice(), &[Outcome::Unfinished, Outcome::Won]].concat());
}

#[test]
fn a_night_is_watched_and_deleted_at_any_size_of_window() {
    for window in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        let mut game = Harness::new(window, Request::Title);
        lose_a_night(&mut game);
        game.app().apply(Request::Title);
        game.click("Replays and Saves");
        game.click("Watch");
        assert_eq!(game.stack(), ["title", "shelf", "replay"]);
        game.pad(PadButton::East);
        game.double_click("Delete");
        assert_eq!(game.stored().shelf.entries.len(), 1);
        game.wait(5.0);
        assert!(matches!(game.click_and_confirm("Delete"), [Request::Saves(SavesRequest::Delete(_))]));
        assert!(game.stored().shelf.entries.is_empty());
        game.pad(PadButton::East);
        assert!(!game.buttons().contains(&"Continue".to_owned()));
    }
}

#[test]
fn an_exported_save_joins_another_once_however_often_it_is_imported() {
    let mut here = played_out(scored_yard(0, 1, json!({})));
    here.app().save.settings.music = 5;
    here.app().apply(Request::Play(Box::new(yard(1, json!({})))));
    here.wait(4.5);
    let (file, left_out) = here.app().save.export();
    let mut there = played_out(scored_yard(1, 1, json!({})));
    there.app().apply(Request::Title);
    let as_notepad_saves_it = format!("\u{feff}{}", str::from_utf8(&file).unwrap().replace('\n', "\r\n"));
    for file in [file, as_notepad_saves_it.into_bytes()] {
        there.drop_file(file);
        there.click("Import");
    }
    let save = there.stored();
    assert_eq!((left_out, save.shelf.entries.len(), save.settings.music), (0, 3, 5));
    assert!(save.progress.has_won("first_watch") && save.progress.has_won("mourners_crypt"));
    there.click("Continue");
    there.wait_for("pause");
    assert_eq!(there.sim().ticks(), 240);
}

#[test]
fn a_save_that_cannot_be_imported_says_why_and_changes_nothing() {
    let file = String::from_utf8(played_out(yard(1, json!({}))).app().save.export().0).unwrap();
    let faults = [
        (file[..file.len() / 2].to_owned(), "is damaged"),
        (file.replace("\"format\": 1", "\"format\": 7"), "newer version"),
        (file.replace("Yard", &"Yard".repeat(1000)), "names are too long"),
        (file.replace("\"R1NS", "\"AAAA"), "at night 1: this is not a Graveyard Shift replay"),
    ];
    for (text, cause) in faults {
        let mut game = Harness::on_title();
        game.drop_file(text);
        assert!(game.notice().starts_with("dropped: this save ") && game.notice().contains(cause), "{}", game.notice());
        assert_eq!(game.stack(), ["title"]);
    }
}

#[test]
fn a_plain_save_of_the_first_format_is_imported() {
    let mut game = Harness::on_title();
    game.drop_file(include_bytes!("../../../tests/fixtures/save-format-1.json"));
    game.click("Import");
    let save = game.stored();
    assert_eq!((save.settings.music, save.progress.has_won("first")), (35, true));
}

#[test]
fn a_night_stored_or_exported_in_the_first_format_goes_on() {
    let (mut stored, mut exported) = (Harness::on_title(), Harness::on_title());
    for file in fs::read_dir("tests/fixtures/shelf-format-1").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), stored.folder.path().join(file.file_name())).unwrap();
    }
    exported.drop_file(include_bytes!("../../../tests/fixtures/export-format-1.json"));
    exported.click("Import");
    for mut game in [stored.second_copy(), exported.second_copy()] {
        game.click("Continue");
        game.wait_for("pause");
        assert_eq!((game.sim().ticks(), game.play().score().waves, game.notice()), (3840, 1, ""));
    }
}
