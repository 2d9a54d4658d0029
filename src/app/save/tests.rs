//! Saves in real folders: old, damaged, newer, blocked and shared.

use super::file::NAME;
use super::{Save, Score};
use crate::app::input::{Action, Device};
use crate::platform::Storage;
use std::fs;
use temp_dir::TempDir;

const FORMAT_1: &str = include_str!("../../../tests/fixtures/save-format-1.json");
const WON: Score = Score { stars: 2, waves: 5, kills: 90 };

fn folder_holding(bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(NAME), bytes).unwrap();
    folder
}

fn open(folder: &TempDir) -> Save {
    let mut save = Save::load(Storage::in_folder(folder.path()));
    save.refresh();
    save
}

/// And waits for the writer.
fn flush(save: &mut Save) {
    save.flush();
    save.refresh();
}

#[test]
fn a_save_of_the_first_format_still_loads_however_an_editor_stored_it() {
    for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
        let mut save = open(&folder_holding(text));
        assert_eq!(save.take_warning(), None);
        assert_eq!((save.settings.music, save.settings.colour_blind), (35, true));
        assert_eq!(save.settings.bindings.prompt(Action::Dash, Device::Keyboard), "Right click");
        assert_eq!(save.settings.bindings.prompt(Action::Dash, Device::Gamepad), "L3");
        assert_eq!(save.progress.best("first", "hard"), Some(WON));
    }
}

#[test]
fn nothing_is_written_until_something_changes_and_then_it_comes_back() {
    let folder = TempDir::new().unwrap();
    let mut save = open(&folder);
    flush(&mut save);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    save.settings.shake = 0;
    save.progress.record("first", "normal", WON);
    flush(&mut save);
    let again = open(&folder);
    assert_eq!((again.settings, again.progress), (save.settings, save.progress));
}

#[test]
fn a_damaged_or_newer_save_is_set_aside_whole_with_a_message() {
    let cases = [
        (&FORMAT_1[..90], "is damaged"),
        ("", "is damaged"),
        (r#"{"format": 1, "settings": {"speed": 0}}"#, "speed is 0, not 50 to 150"),
        (r#"{"format": 2, "souls": 9}"#, "newer version"),
    ];
    for (text, cause) in cases {
        let folder = folder_holding(text);
        let mut save = open(&folder);
        let warning = save.take_warning().unwrap();
        assert!(warning.contains(cause), "{warning}");
        save.progress.record("first", "normal", WON);
        flush(&mut save);
        assert_eq!(fs::read_to_string(folder.path().join("save.json.aside-1")).unwrap(), text);
        assert!(open(&folder).progress.has_won("first"));
    }
}

#[test]
fn a_newer_save_that_appears_during_play_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let mut save = open(&folder);
    fs::write(folder.path().join(NAME), r#"{"format": 2}"#).unwrap();
    save.progress.record("first", "normal", WON);
    flush(&mut save);
    assert_eq!(fs::read_to_string(folder.path().join("save.json.aside-1")).unwrap(), r#"{"format": 2}"#);
    assert!(open(&folder).progress.has_won("first"));
}

#[test]
fn blocked_storage_is_reported_once_and_progress_lasts_the_run() {
    let folder = folder_holding("a file, where a folder should be");
    let mut save = Save::load(Storage::in_folder(&folder.path().join(NAME)));
    save.progress.record("first", "normal", WON);
    flush(&mut save);
    assert!(save.take_warning().is_some_and(|warning| warning.contains("not being saved")));
    save.progress.record("second", "normal", WON);
    flush(&mut save);
    assert_eq!(save.take_warning(), None);
    assert_eq!(save.progress.reached(&["first".into(), "second".into(), "third".into()]), 2);
}

#[test]
fn two_copies_of_the_game_keep_each_others_settings_and_progress() {
    let folder = TempDir::new().unwrap();
    let (mut one, mut other) = (open(&folder), open(&folder));
    one.settings.music = 0;
    one.progress.record("first", "normal", WON);
    flush(&mut one);
    other.progress.record("first", "normal", Score { stars: 1, ..WON });
    other.settings.shake = 0;
    other.progress.record("second", "normal", WON);
    flush(&mut other);
    let both = open(&folder);
    assert_eq!((both.settings.music, both.progress.best("first", "normal")), (0, Some(WON)));
    assert_eq!((both.settings.shake, both.progress.has_won("second")), (0, true));
}
