//! The ways into the editor and out of it.

use super::harness::{DESKTOP, Harness, scored_yard, yard};
use crate::app::incoming::receive;
use crate::app::screens::Request;
use crate::app::tools::EditorRequest;
use crate::platform::ReceivedFile;
use macroquad::input::KeyCode;
use serde_json::json;

fn playtest(game: &mut Harness) {
    game.app().apply(Request::Editor(EditorRequest::Play(Box::new(yard(1, json!({}))))));
    assert_eq!(game.stack(), ["editor", "play"]);
}

#[test]
fn the_editor_stays_open_under_a_playtest_and_every_way_out_leads_back_to_it() {
    let mut game = Harness::on_title();
    assert!(matches!(game.click("Level Editor"), [Request::Edit]));
    playtest(&mut game);
    game.key(KeyCode::F2);
    assert_eq!(game.stack(), ["editor"]);
    playtest(&mut game);
    game.key(KeyCode::Escape);
    game.click("Leave");
    assert_eq!(game.stack(), ["editor"]);
    game.app().apply(Request::Editor(EditorRequest::Close));
    assert_eq!(game.stack(), ["title"]);
}

#[test]
fn its_key_asks_before_it_gives_up_a_scored_night() {
    let mut game = Harness::playing(scored_yard(0, 1, json!({})));
    game.key(KeyCode::F2);
    assert_eq!(game.stack(), ["play", "pause"]);
    assert!(game.notice().starts_with("Press F2 again"));
    game.key(KeyCode::F2);
    assert_eq!(game.stack(), ["editor"]);
    assert_eq!(game.app().stack.editor().unwrap().level_name(), "Yard");
}

#[test]
fn its_key_does_nothing_in_the_settings() {
    let mut game = Harness::on_title();
    game.click("Settings");
    game.key(KeyCode::F2);
    assert_eq!(game.stack(), ["title", "settings"]);
}

#[test]
fn a_dropped_level_is_offered_unless_it_has_errors() {
    for (text, opens) in [(r#"{ "map": ["."] }"#, "briefing"), (r#"{ "map": 3 }"#, "editor")] {
        let file = ReceivedFile { name: "level.json".into(), path: None, bytes: Ok(text.into()) };
        assert_eq!(Harness::new(DESKTOP, receive(file, false)).stack().last(), Some(&opens));
    }
}
