//! The HUD's buttons: what each asks for, and what comes of it.

use super::harness::{Harness, PIXELS_A_TILE, yard};
use crate::app::playing::{HudRequest, local_player};
use crate::app::screens::Request;
use crate::sim::{Order, TICKS_PER_SECOND, WavePhase};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;
use serde_json::json;

const SITE: Vec2 = vec2(12.5 * PIXELS_A_TILE, 8.5 * PIXELS_A_TILE);

fn in_the_yard() -> Harness {
    Harness::playing(yard(1, json!({})))
}

fn asked(requests: &[Request]) -> Vec<HudRequest> {
    let of_the_hud =
        |request: &Request| if let Request::Hud(_, request) = request { *request } else { panic!("not the HUD's") };
    requests.iter().map(of_the_hud).collect()
}

fn rounds_fired(game: &mut Harness) -> bool {
    game.wait(0.1);
    game.sim().world().stats.weapons.iter().any(|weapon| weapon.shots > 0)
}

#[test]
fn a_click_on_a_button_is_no_shot_and_one_on_the_ground_is() {
    let mut game = in_the_yard();
    assert_eq!(asked(game.click("Call")), [HudRequest::Order(Order::CallWave)]);
    assert!(!rounds_fired(&mut game));
    assert_eq!(game.sim().world().waves.phase, WavePhase::Fighting);
    assert!(game.click_at(SITE).is_empty());
    assert!(rounds_fired(&mut game));
}

#[test]
fn the_time_buttons_hurry_and_pause_the_game() {
    let mut game = in_the_yard();
    assert_eq!(asked(game.click("Fast-forward")), [HudRequest::ToggleFastForward]);
    let before = game.sim().ticks();
    game.wait(0.5);
    assert!(game.sim().ticks() - before > TICKS_PER_SECOND);
    assert_eq!(asked(game.click("Pause")), [HudRequest::Pause]);
    assert_eq!(game.stack(), ["play", "pause"]);
}

#[test]
fn the_gun_panel_changes_guns() {
    let mut game = in_the_yard();
    let drawn = |game: &mut Harness| {
        game.wait(0.1);
        local_player::player(game.sim(), local_player::OWNER).selected_gun
    };
    assert_eq!(asked(game.click("Next gun")), [HudRequest::NextGun]);
    assert_eq!(drawn(&mut game), 1);
    assert_eq!(asked(game.click("revolver")), [HudRequest::Order(Order::SelectGun(0))]);
    assert_eq!(drawn(&mut game), 0);
}

#[test]
fn a_tower_is_built_upgraded_and_sold_with_the_mouse() {
    let mut game = in_the_yard();
    let brazier = game.sim().level().towers[1];
    assert_eq!(asked(game.click("brazier")), [HudRequest::ToggleTower(brazier)]);
    game.click_at(SITE);
    game.wait(0.1);
    assert_eq!(game.sim().standing_towers().len(), 1);

    game.click_at(SITE);
    let (tower, money) = (game.play().seats[0].builder.selected.unwrap(), game.sim().world().economy.money);
    assert_eq!(asked(game.click("Upgrade")), [HudRequest::Order(Order::Upgrade(tower, 0))]);
    game.wait(0.1);
    assert!(game.sim().world().economy.money < money);
    assert!(matches!(asked(game.click_and_confirm("Sell"))[..], [HudRequest::Order(Order::Sell(_))]));
    game.wait(0.1);
    assert!(game.sim().standing_towers().is_empty());
}

#[test]
fn escape_puts_a_tower_away_before_it_pauses() {
    let mut game = in_the_yard();
    game.key(KeyCode::Key1);
    assert!(game.play().seats[0].builder.in_hand.is_some());
    assert!(game.key(KeyCode::Escape).is_empty());
    assert!(game.play().seats[0].builder.in_hand.is_none());
    assert!(matches!(game.key(KeyCode::Escape), [Request::Pause]));
}

#[test]
fn two_thumbs_press_two_buttons_at_once_and_a_tap_only_previews_a_tower() {
    let mut game = in_the_yard();
    game.tap_at(&[]);
    let (brazier, places) = (game.sim().level().towers[1], [game.place_of("brazier"), game.place_of("Dash")]);
    assert_eq!(asked(game.tap_at(&places)), [HudRequest::Dash, HudRequest::ToggleTower(brazier)]);
    game.tap_at(&[SITE]);
    let build = game.place_of("Build");
    assert!(game.sim().dash_readiness(local_player::OWNER) < Some(1.0));
    assert!(game.sim().standing_towers().is_empty());
    assert_eq!(asked(game.tap_at(&[build])), [HudRequest::Build]);
    game.wait(0.1);
    assert_eq!(game.sim().standing_towers().len(), 1);
}

#[test]
fn every_tower_key_takes_the_tower_under_the_mouse_and_a_sale_needs_its_panel_up() {
    let (mut game, other) = (in_the_yard(), SITE + vec2(0.0, 3.0 * PIXELS_A_TILE));
    for site in [SITE, other] {
        game.click("brazier");
        game.click_at(site);
        game.wait(0.1);
    }
    game.click_at(SITE);
    let first = game.play().seats[0].builder.selected;
    game.frame(|input| input.move_mouse(other));
    for (towers_left, selects_another) in [(2, true), (1, false)] {
        game.key(KeyCode::X);
        game.wait(0.1);
        assert_eq!(game.sim().standing_towers().len(), towers_left);
        assert!(!selects_another || game.play().seats[0].builder.selected.is_some_and(|id| Some(id) != first));
    }
    assert_eq!(game.sim().standing_towers()[0].tile, [12, 8]);
}
