//! The way to the Great Rising, and the camera that draws back to show it.

use super::harness::{DESKTOP, Harness, PHONE, PHONE_ON_ITS_SIDE, yard};
use crate::app::screens::{Request, Screen};
use macroquad::input::KeyCode;
use serde_json::json;

fn suggested(game: &mut Harness) -> Option<usize> {
    let Some(Screen::Nights(nights)) = game.app().stack.top() else { panic!("the sizes are not showing") };
    nights.suggested
}

#[test]
fn every_size_is_open_from_the_title_and_one_is_suggested() {
    for window in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        let mut game = Harness::new(window, Request::Title);
        game.click("The Great Rising");
        assert_eq!(suggested(&mut game), None, "nothing has been timed yet");
        game.wait(1.0);
        assert!(suggested(&mut game).is_some_and(|place| place < 3));
        game.click("hundred_thousand");
        game.click("Begin");
        assert_eq!(game.play().run.scored_as(), Some("The Great Rising/hundred_thousand"));
    }
}

#[test]
fn another_campaign_has_no_suggestion() {
    let mut game = Harness::on_title();
    game.click("Choose a Night");
    game.wait(1.0);
    assert_eq!(suggested(&mut game), None);
}

#[test]
fn a_key_or_the_minimap_draws_the_camera_back_in_a_night_and_the_key_in_its_replay() {
    let is_drawn_back = |game: &mut Harness| {
        game.wait(0.1);
        game.app().ticker.view.marks.whole_map
    };
    let mut game = Harness::playing(yard(1, json!({})));
    assert!(!is_drawn_back(&mut game));
    game.key(KeyCode::M);
    assert!(is_drawn_back(&mut game));
    game.click("Whole map");
    assert!(!is_drawn_back(&mut game));
    game.app().apply(Request::WatchReplay);
    game.key(KeyCode::M);
    assert!(is_drawn_back(&mut game));
}
