//! Picking a file on the desktop.

use super::harness::Harness;
use super::pack_files::tide;
use crate::app::screens::Request;
use crate::platform::PadButton;
use std::fs;
use temp_dir::TempDir;

#[test]
fn a_pad_finds_a_pack_in_a_folder_among_files_that_are_not_listed() {
    let (mut game, home) = (Harness::on_title(), TempDir::new().unwrap());
    fs::create_dir_all(home.child("games/.hidden")).unwrap();
    fs::write(home.child("games/film.mkv"), "").unwrap();
    fs::write(home.child("games/Tide.ZIP"), tide().to_zip()).unwrap();
    game.app().browsed = Some(home.path().into());
    game.click("Packs");
    for button in [PadButton::Left, PadButton::South, PadButton::South] {
        game.pad(button);
        game.wait(0.1);
    }
    assert!(game.buttons().ends_with(&["Cancel".into(), "Tide.ZIP".into()]));
    game.pad(PadButton::South);
    assert_eq!((game.stack(), game.installed()), (vec!["title", "packs", "nights"], vec!["Tide".into()]));
    game.app().apply(Request::PickFile);
    assert!(game.buttons().contains(&"Tide.ZIP".into()));
}

#[test]
fn a_crowded_folder_has_pages_and_one_that_has_gone_can_be_left() {
    let (mut game, home) = (Harness::on_title(), TempDir::new().unwrap());
    (0..100).for_each(|number| fs::write(home.child(format!("{number:02}.json")), "").unwrap());
    game.app().apply(Request::Browse(home.child("gone")));
    game.click("Up");
    game.pad(PadButton::LeftBumper);
    assert_eq!(game.buttons().last().unwrap(), "99.json");
    game.pad(PadButton::East);
    assert_eq!(game.stack(), ["title"]);
}
