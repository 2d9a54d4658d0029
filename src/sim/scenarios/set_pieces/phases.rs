//! Phases and shields.

use crate::sim::scenarios::scene::{Night, Scene, firing, scene, when};
use crate::sim::{Event, Outcome};
use glam::Vec2;
use serde_json::{Value, json};

fn boss(damage: u32, phases: Value) -> Scene {
    scene("T...d").weapon(json!({ "damage": damage })).actor("d", json!({ "health": { "max": 100 }, "phases": phases }))
}

fn phase(below: f32, line: &str) -> Value {
    json!({ "below": below, "do": [{ "say": line }] })
}

#[test]
fn each_phase_comes_once_and_in_order_however_it_is_listed_or_healed() {
    let phases = json!([phase(0.4, "second"), { "below": 0.7, "do": [{ "say": "first" }, { "heal": 100 }] }]);
    assert_eq!(boss(10, phases.clone()).run_for(20.0).lines(), ["first", "second"]);
    assert_eq!(boss(70, phases).run_for(0.45).lines(), ["first", "second"]);
}

#[test]
fn a_blow_that_kills_passes_no_phase() {
    let night = boss(100, json!([{ "below": 1, "becomes": "c" }])).run_for(1.0);
    assert_eq!((night.deaths("d"), when!(night, Event::Phase { .. }).len()), (1, 0));
}

#[test]
fn a_new_form_keeps_its_id_place_share_of_health_scaling_and_wave() {
    let scene = scene(">.........< T..........").weapon(json!({ "damage": 15, "reload": 99 }));
    let scene = scene.actor("g", json!({ "phases": [{ "below": 0.9, "becomes": "G" }] }));
    let scene = scene.actor(
        "G",
        json!({ "extends": "g", "health": { "max": 50 }, "move": { "speed": 1 }, "gun": { "weapon": "w" } }),
    );
    let mut night = scene.wave(json!([{ "health_scale": 2, "speed_scale": 2 }])).run_for(0.02);
    let id = night.id("g");
    night.wait_for(|event| matches!(event, Event::Phase { .. }));
    let (actors, row) = (&night.world().actors, night.rows("G")[0]);
    assert_eq!((night.id("G"), night.health("G"), actors.steering.speed[row]), (id, 25.0, 2.0));
    assert!(night.world().guns.row_of(id).is_some() && night.outcome().is_none());
    night.wait(6.0);
    assert_eq!(
        (night.escapes().len(), night.outcome(), night.world().stats.waves[0].spawned),
        (1, Some(Outcome::Won), 1)
    );
}

#[test]
fn a_form_that_inherits_the_list_does_not_begin_it_again_and_adds_its_own_lower_phases() {
    let scene = boss(10, json!([{ "below": 0.8, "becomes": "e", "do": [{ "say": "a" }] }, phase(0.2, "c")]));
    assert_eq!(scene.clone().actor("e", json!({ "extends": "d" })).run_for(9.0).lines(), ["a", "c"]);
    let own = json!({ "extends": "d", "phases": [phase(0.9, "never"), phase(0.5, "b")] });
    assert_eq!(scene.actor("e", own).run_for(9.0).lines(), ["a", "b", "c"]);
}

#[test]
fn a_hostile_that_becomes_a_friend_no_longer_holds_up_the_night() {
    assert_eq!(boss(60, json!([{ "below": 0.5, "becomes": "b" }])).run_for(1.0).outcome(), Some(Outcome::Won));
}

#[test]
fn a_shield_is_lost_first_and_is_back_only_after_a_lull() {
    let mut night = scene("@..d").actor("d", json!({ "health": { "max": 50, "shield": 15, "recharge": 2 } })).begin();
    let state = |night: &Night| (night.world().actors.health.shield[night.rows("d")[0]], night.health("d"));
    night.hold(firing(Vec2::X), 0.1);
    night.wait(1.5);
    assert_eq!(state(&night), (5.0, 50.0));
    night.hold(firing(Vec2::X), 0.1);
    night.wait(1.9);
    assert_eq!(state(&night), (0.0, 45.0));
    night.wait(0.3);
    assert_eq!(state(&night), (15.0, 45.0));
}

#[test]
fn claims_count_the_shield() {
    let night = scene("T....... T....... T......d T....... T.......")
        .actor("d", json!({ "health": { "shield": 20 } }))
        .run_for(2.0);
    assert_eq!((night.shots(), night.deaths("d")), (3, 1));
}
