//! The settings, and rebinding.

use super::harness::{Harness, yard};
use crate::app::input::{Action, Bindings, Control, Device};
use crate::app::save::Settings;
use crate::app::screens::Request;
use crate::platform::PadButton;
use crate::sim::WavePhase;
use crate::view::Palette;
use macroquad::input::KeyCode;
use serde_json::json;

fn rebinding() -> Harness {
    let mut game = Harness::playing(yard(1, json!({})));
    game.key(KeyCode::Escape);
    game.click("Settings");
    assert!(matches!(game.click("Controls"), [Request::Rebinding]));
    game
}

#[test]
fn a_setting_applies_at_once_and_is_stored_at_once() {
    let mut game = Harness::on_title();
    assert!(matches!(game.click("Settings"), [Request::Settings]));
    assert!(matches!(game.key(KeyCode::Left), [Request::ChangeSettings(settings)] if settings.volume == 75));
    game.click("Colour-blind palette");
    game.settle();
    assert_eq!(game.app().ui.palette, Palette::of(true));
    assert_eq!(game.stored().settings, Settings { volume: 75, colour_blind: true, ..Settings::default() });
    assert!(matches!(game.click("Back"), [Request::Back]));
    assert_eq!(game.stack(), ["title"]);
}

#[test]
fn a_change_made_in_the_frame_of_leaving_is_not_lost() {
    let mut game = Harness::on_title();
    game.click("Settings");
    game.settle();
    game.frame(|input| [KeyCode::Right, KeyCode::Escape].into_iter().for_each(|key| input.press(Control::Key(key))));
    assert_eq!((game.stack(), game.stored().settings.volume), (vec!["title"], 85));
}

#[test]
fn a_new_binding_is_stored_and_works_in_play() {
    let mut game = rebinding();
    assert!(game.click("Call the wave").is_empty());
    assert!(matches!(game.key(KeyCode::K), [Request::ChangeSettings(_)]));
    for left in [&["play", "pause", "settings"][..], &["play", "pause"], &["play"]] {
        game.key(KeyCode::Escape);
        assert_eq!(game.stack(), left);
    }
    assert_eq!(game.stored().settings.bindings.prompt(Action::CallWave, Device::Keyboard), "K");
    game.key(KeyCode::K);
    game.wait(0.1);
    assert_eq!(game.sim().world().waves.phase, WavePhase::Fighting);
}

#[test]
fn the_wait_for_a_key_ignores_a_gamepad_and_ends_by_escape_or_by_itself() {
    let mut game = rebinding();
    game.click("Dash");
    assert!(game.pad(PadButton::North).is_empty());
    assert!(game.key(KeyCode::Escape).is_empty());
    assert!(game.key(KeyCode::K).is_empty());
    game.click("Dash");
    game.wait(5.5);
    assert!(game.key(KeyCode::K).is_empty());
    assert_eq!(game.stack().last(), Some(&"rebinding"));
}

#[test]
fn the_defaults_come_back_at_the_second_asking() {
    let mut game = rebinding();
    game.app().save.settings.bindings.bind(Action::Dash, 0, Control::Key(KeyCode::K)).unwrap();
    game.click_and_confirm("Defaults");
    assert_eq!(game.app().save.settings.bindings, Bindings::default());
}

#[test]
fn a_left_click_is_bound_only_by_the_button_for_it() {
    let mut game = rebinding();
    game.double_click("Dash");
    assert!(matches!(game.click("Back"), [Request::Back]));
    assert_eq!(game.stored().settings.bindings, Bindings::default());
    game.click("Controls");
    game.click("Dash");
    game.click("Left click");
    let prompts =
        [Action::Dash, Action::Fire].map(|action| game.stored().settings.bindings.prompt(action, Device::Keyboard));
    assert_eq!(prompts, ["Left click", "Space"]);
}

#[test]
fn a_binding_that_would_strand_an_action_is_refused_by_name() {
    let mut game = rebinding();
    game.click("Restart the wave");
    game.settle();
    game.mash(Control::WheelUp);
    assert!(game.notice().contains("\"Restart the wave\""), "{}", game.notice());
    assert_eq!(game.stored().settings.bindings, Bindings::default());
}

#[test]
fn a_bound_number_takes_no_tower_and_a_bound_menu_key_still_works_the_menu() {
    let mut game = Harness::playing(yard(1, json!({})));
    for (action, key) in [(Action::Dash, KeyCode::Key1), (Action::Pause, KeyCode::Down)] {
        game.app().save.settings.bindings.bind(action, 0, Control::Key(key)).unwrap();
    }
    game.key(KeyCode::Key1);
    assert_eq!(game.play().seats[0].builder.in_hand, None);
    assert!(matches!(game.key(KeyCode::Down), [Request::Pause]));
    assert!(game.key(KeyCode::Down).is_empty());
}
