//! The HUD under two thumbs, upright and on its side.

use super::harness::{Harness, PHONE, PHONE_ON_ITS_SIDE, yard};
use crate::app::input::Device;
use crate::app::screens::Request;
use crate::sim::Order;
use glam::{Vec2, ivec2, vec2};
use serde_json::json;

const PHONES: [Vec2; 4] = [PHONE, PHONE_ON_ITS_SIDE, vec2(360.0, 640.0), vec2(667.0, 375.0)];

/// With a tower selected, or none.
fn on_a_phone(window: Vec2, selects: bool) -> Harness {
    let hints = json!([{ "text": "Walk with {move}. Let nothing reach the gate in the east.", "until": "rescue" }]);
    let mut game = Harness::new(window, Request::Play(Box::new(yard(1, json!({ "hints": hints })))));
    let build = Order::Build { kind: game.sim().level().towers[0], tile: ivec2(3, 5) };
    game.app().stack.play_mut().unwrap().seats[0].steering.buffer.order(build);
    game.tap_at(&[]);
    game.wait(0.1);
    let actors = &game.sim().world().actors.tags.id.clone();
    let tower = (0..actors.len()).find(|&row| game.sim().is_tower(row)).map(|row| actors[row]);
    game.app().stack.play_mut().unwrap().seats[0].builder.selected = tower.filter(|_| selects);
    game.wait(0.1);
    assert_eq!(game.buttons().contains(&"Close".to_owned()), selects);
    game
}

#[test]
fn nothing_acts_in_the_lower_corners_and_the_warden_has_room_between_the_huds_parts() {
    for (window, selects) in PHONES.into_iter().flat_map(|window| [(window, false), (window, true)]) {
        let mut game = on_a_phone(window, selects);
        for (x, y) in (0..=10).flat_map(|x| (1..=10).map(move |y| (x as f32 * 15.0, window.y - y as f32 * 14.0))) {
            for at in [vec2(x, y), vec2(window.x - x, y)] {
                assert!(!game.app().ui.covers(at), "{at} in {window}");
            }
        }
        let [_, top, _, bottom] = game.app().ticker.view.marks.clear.unwrap();
        assert!(window.y - top - bottom > 80.0, "{top} and {bottom} in {window}");
    }
}

#[test]
fn a_thumb_that_rests_or_steers_on_the_panel_presses_nothing() {
    for (moved, seconds) in [(vec2(25.0, 0.0), 0.1), (Vec2::ZERO, 1.5)] {
        let mut game = on_a_phone(PHONE, true);
        let at = game.place_of("Upgrade");
        assert!(game.frame(|input| input.put_down(Some(0), at)).is_empty());
        game.wait(seconds);
        let lifted = game.frame(|input| {
            let pointer = input.pointer(Some(0)).unwrap();
            (pointer.at, pointer.ended) = (at + moved, true);
        });
        assert!(lifted.is_empty());
        assert_eq!((game.tap_at(&[at]).len(), game.app().input.device), (1, Device::Touch));
    }
}
