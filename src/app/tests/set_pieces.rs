//! Speech, the words that end a night, and the choice among upgrades.

use super::harness::{DESKTOP, Harness, PHONE, PHONE_ON_ITS_SIDE, played_out, yard};
use crate::app::screens::{Request, Screen};
use crate::platform::PadButton;
use crate::sim::Order;
use glam::{Vec2, ivec2};
use macroquad::input::KeyCode;
use serde_json::{Value, json};

fn saying(when: Value, lines: &[&str]) -> Value {
    json!({ "when": when, "do": lines.iter().map(|line| json!({ "say": line, "by": "hero" })).collect::<Vec<_>>() })
}

/// Each piece of speech that shows in this time, and for how many tenths of a second.
fn heard(game: &mut Harness, seconds: u32) -> Vec<(String, usize)> {
    let mut tenths = Vec::new();
    for _ in 0..seconds * 10 {
        tenths.extend(game.play().speech().showing().map(String::from));
        game.wait(0.1);
    }
    tenths.chunk_by(|a, b| a == b).map(|run| (run[0].clone(), run.len())).collect()
}

#[test]
fn the_lines_of_one_tick_are_read_in_turn_and_a_long_one_in_pieces_on_any_screen() {
    let long = "The tide comes in over the flats and nobody runs faster than it does. ".repeat(2);
    for window in [DESKTOP, PHONE_ON_ITS_SIDE] {
        let triggers = [saying(json!({ "time": 0.1 }), &["Run!", &long])];
        let mut game = Harness::new(window, Request::Play(Box::new(yard(1, json!({ "triggers": triggers })))));
        let heard = heard(&mut game, 18);
        assert_eq!(heard.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>(), ["Run!", long[..69].trim()]);
        assert!(heard[0].1 > 20 && heard[1].1 > 120, "{heard:?}");
        assert_eq!(game.play().speech().showing(), None);
    }
}

#[test]
fn a_crowd_that_keeps_saying_one_line_is_heard_once() {
    let actors = json!({
        "hero": { "extends": "warden" },
        "runner": { "faction": "enemy", "health": { "max": 5 }, "move": { "speed": 0.1 },
                    "abilities": [{ "after": 0.1, "windup": 0, "do": [{ "say": "Brains" }] }] }
    });
    let waves = json!([{ "delay": 0, "groups": [{ "actor": "runner", "count": 300, "every": 0, "from": "west", "route": "road" }] }]);
    let mut game = Harness::playing(yard(1, json!({ "actors": actors, "waves": waves })));
    assert!(matches!(&heard(&mut game, 4)[..], [(text, ..=30)] if text == "Brains"));
}

#[test]
fn a_restart_clears_speech_and_a_boon_only_holds_it_up() {
    let triggers = [saying(json!({ "wave_start": 2 }), &["Again"]), saying(json!({ "wave_end": 1 }), &["Held"])];
    let mut game = Harness::playing(yard(2, json!({ "triggers": triggers, "rules": { "boon_every": 1 } })));
    game.key(KeyCode::C);
    game.wait_for("boons");
    game.wait(5.0);
    game.key(KeyCode::Key1);
    game.key(KeyCode::C);
    game.wait(0.2);
    assert_eq!(game.play().speech().showing(), Some("Held"));
    game.app().apply(Request::RestartWave);
    assert_eq!(game.play().speech().showing(), None);
}

#[test]
fn the_results_keep_the_last_line_and_give_the_words_of_a_win_or_a_loss() {
    for action in ["win", "lose"] {
        let triggers =
            json!([{ "when": { "wave_start": 1 }, "do": [{ "say": "Farewell" }, { action: "It is over." }] }]);
        let mut game = played_out(yard(1, json!({ "triggers": triggers })));
        game.wait(5.0);
        let Some(Screen::Results(results)) = game.app().stack.top() else { panic!("no results") };
        assert_eq!((results.reason.as_str(), results.speech.showing()), ("It is over.", Some("Farewell")));
    }
}

#[test]
fn a_replay_shows_speech_until_it_seeks() {
    let mut game = played_out(yard(1, json!({ "triggers": [saying(json!({ "time": 0.1 }), &["Hark"])] })));
    game.click("Watch");
    let showing = |game: &mut Harness| {
        game.wait(0.5);
        let Some(Screen::Replay(viewer)) = game.app().stack.top() else { panic!("no replay") };
        viewer.speech.showing().map(String::from)
    };
    assert_eq!(showing(&mut game).as_deref(), Some("Hark"));
    game.key(KeyCode::Right);
    assert_eq!(showing(&mut game), None);
}

/// With a tower selected that can become a brazier, a font or a mortar.
fn at_a_fork(window: Vec2) -> Harness {
    let actors = json!({
        "hero": { "extends": "warden" },
        "runner": { "extends": "ghoul" },
        "fork": { "extends": "sentry", "build": { "upgrades_to": ["brazier", "font", "mortar"] } }
    });
    let mut game =
        Harness::new(window, Request::Play(Box::new(yard(1, json!({ "actors": actors, "towers": ["fork"] })))));
    let build = Order::Build { kind: game.sim().level().towers[0], tile: ivec2(3, 5) };
    game.app().stack.play_mut().unwrap().seats[0].steering.buffer.order(build);
    game.wait(0.1);
    game.key(KeyCode::E);
    game
}

fn tower(game: &mut Harness) -> String {
    game.wait(0.1);
    let sim = game.sim();
    let row = (0..sim.world().actors.len()).find(|&row| sim.is_tower(row)).unwrap();
    sim.level()[sim.world().actors.tags.kind[row]].name.clone()
}

#[test]
fn a_branch_is_chosen_by_mouse_or_finger() {
    let mut game = at_a_fork(DESKTOP);
    game.click("Upgrade");
    assert_eq!(tower(&mut game), "fork");
    game.click("font");
    assert_eq!((tower(&mut game).as_str(), game.play().seats[0].builder.branch()), ("font", None));
    for window in [PHONE, PHONE_ON_ITS_SIDE] {
        let mut game = at_a_fork(window);
        game.tap_at(&[]);
        for button in ["Upgrade", "mortar"] {
            let at = game.place_of(button);
            game.tap_at(&[at]);
        }
        assert_eq!(tower(&mut game), "mortar");
    }
}

#[test]
fn a_branch_is_chosen_by_key_or_pad_and_escape_backs_out() {
    let mut game = at_a_fork(DESKTOP);
    for key in [KeyCode::U, KeyCode::Key7, KeyCode::Escape] {
        assert!(game.key(key).is_empty());
    }
    assert_eq!((tower(&mut game).as_str(), game.play().seats[0].builder.branch()), ("fork", None));
    game.key(KeyCode::U);
    game.key(KeyCode::Key3);
    assert_eq!((tower(&mut game).as_str(), game.play().seats[0].builder.in_hand), ("mortar", None));

    let mut game = at_a_fork(DESKTOP);
    for button in [PadButton::West, PadButton::Right, PadButton::West] {
        game.pad(button);
    }
    assert_eq!(tower(&mut game), "font");
}
