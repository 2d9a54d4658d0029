//! What people do by accident: a double click, and a file dropped on a night.

use super::harness::{Harness, PIXELS_A_TILE, yard};
use crate::app::screens::Request;
use crate::sim::Order;
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;
use serde_json::json;

const SITE: Vec2 = vec2(12.5 * PIXELS_A_TILE, 8.5 * PIXELS_A_TILE);

fn under_way() -> Harness {
    let mut game = Harness::playing(yard(3, json!({})));
    game.key(KeyCode::C);
    game.wait(3.0);
    game
}

#[test]
fn a_double_click_restarts_nothing_and_a_second_thought_does() {
    let mut game = under_way();
    game.key(KeyCode::Escape);
    let tick = game.sim().ticks();
    for button in ["Restart the Wave", "Restart the Night"] {
        game.double_click(button);
        assert_eq!((game.stack(), game.sim().ticks()), (vec!["play", "pause"], tick));
    }
    assert!(matches!(game.click_and_confirm("Restart the Wave"), [Request::RestartWave]));
}

#[test]
fn the_second_half_of_a_double_click_does_not_land_on_the_next_screen() {
    let mut game = under_way();
    game.key(KeyCode::Escape);
    game.double_click("Resume");
    assert_eq!(game.stack(), ["play"]);
    assert!(game.sim().world().stats.weapons.iter().all(|weapon| weapon.shots == 0));
}

#[test]
fn a_double_click_sells_no_tower() {
    let mut game = under_way();
    let build = Order::Build { kind: game.sim().level().towers[0], tile: (SITE / PIXELS_A_TILE).as_ivec2() };
    game.app().stack.play_mut().unwrap().seats[0].steering.buffer.order(build);
    game.wait(0.1);
    game.click_at(SITE);
    game.double_click("Sell");
    assert_eq!(game.sim().standing_towers().len(), 1);
    game.click("Close");
    assert_eq!(game.play().seats[0].builder.selected, None);
}

#[test]
fn no_dropped_file_ends_a_night_even_with_keys_being_mashed() {
    let files = [
        (r#"{ "map": ["."] }"#, "briefing"),
        (r#"{ "map": 3 }"#, "question"),
        ("Dear Sexton,", "question"),
        (r#"{ "format": 1, "settings": { "volume": 5 } }"#, "question"),
    ];
    let mut game = under_way();
    let tick = game.sim().ticks();
    for (text, opens) in files {
        game.drop_file(text);
        for _ in 0..5 {
            game.mash(crate::app::input::Control::Key(KeyCode::Space));
        }
        assert_eq!(game.stack(), ["play", "pause", opens]);
    }
    game.key(KeyCode::Enter);
    assert_eq!((game.stack(), game.sim().ticks()), (vec!["play", "pause"], tick));
    assert_eq!(game.stored().settings.volume, 80);

    game.drop_file(files[1].0);
    game.click("Open");
    assert_eq!(game.stack(), ["editor"]);
    assert!(game.stored().shelf.to_continue().is_some());
}
