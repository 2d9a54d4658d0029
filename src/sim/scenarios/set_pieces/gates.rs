//! A shut gate is wall to feet, sight and rounds, and runners wait at it.

use crate::map::tile_of;
use crate::sim::scenarios::scene::{Scene, firing, scene, tough};
use crate::sim::{Commands, Refusal};
use glam::{Vec2, ivec2};
use serde_json::json;

/// The gate covers the column at x = 4, and moves after this many seconds.
fn gated(drawing: &str, starts_open: bool, seconds: f32) -> Scene {
    let action = if starts_open { "shut" } else { "open" };
    let scene = scene(drawing).with(json!({ "gates": { "door": { "rect": [4, 0, 1, 1], "open": starts_open } } }));
    scene.trigger(json!({ "time": seconds }), json!([{ action: "door" }]))
}

#[test]
fn a_shut_gate_stops_sight_rounds_and_a_dash() {
    let mut night =
        gated("T.@...d", false, 3.0).actor("T", json!({ "gun": { "ally_check": false } })).actor("@", tough()).begin();
    night.hold(Commands { dash: true, ..Commands::steering(Vec2::X, Vec2::X) }, 1.0);
    night.walk(Vec2::NEG_X, 0.3);
    night.hold(firing(Vec2::X), 0.4);
    night.wait(1.0);
    assert!(night.at("@").x < 4.0 && (night.shots(), night.hits("d")) == (1, 0));
    night.wait(1.0);
    assert!(night.shots() > 1);
}

#[test]
fn runners_of_any_speed_wait_in_a_queue_and_go_on_when_it_opens() {
    for (speed, toward) in [(2, "end"), (900, "end"), (2, "start")] {
        let mut scene = gated(">.......<", false, 8.0).actor("g", json!({ "move": { "speed": speed } }));
        scene = scene.with(json!({ "spawners": { "far": [8.5, 0.5] } }));
        let from = if toward == "end" { "gate" } else { "far" };
        let mut night = scene.wave(json!([{ "count": 6, "every": 0.3, "from": from }])).run_for(7.9);
        let xs: Vec<_> = night.rows("g").into_iter().map(|row| night.world().actors.body.at[row].x).collect();
        assert!(xs.len() == 6 && xs.iter().all(|&x| if toward == "end" { x < 4.0 } else { x > 5.0 }), "{xs:?}");
        assert!(speed > 2 || xs.iter().any(|x| (x - 4.5).abs() > 1.2), "they heap up: {xs:?}");
        night.wait(5.0);
        assert_eq!(night.escapes().len(), 6);
    }
}

#[test]
fn a_tower_wastes_nothing_on_runners_that_wait() {
    let scene = gated(">.......< T...#####", false, 99.0).weapon(json!({ "speed": 6, "reload": 2 }));
    let night = scene.wave(json!([{ "count": 4, "every": 0.5 }])).run_for(12.0);
    assert_eq!((night.deaths("g"), night.figures().wasted), (4, 0));
}

#[test]
fn shutting_moves_out_a_walker_a_fixed_body_and_a_runner() {
    for drawing in [">...@...<", ">...c...<"] {
        let night = gated(drawing, true, 2.0).wave(json!([{}])).run_for(2.0);
        assert!(night.world().actors.len() == 2 && night.world().actors.body.at.iter().all(|&at| tile_of(at).x != 4));
    }
}

#[test]
fn a_hunter_goes_round_a_shut_gate_and_through_an_open_one() {
    let arrives_by = |is_open: bool| {
        let scene = gated(">.......b .#######. .#######. .........", is_open, 99.0);
        let night = scene.wave(json!([{}])).run_for(5.0);
        (night.at("g").distance(night.at("b")) < 1.0, night.at("g").y > 2.0)
    };
    assert_eq!([arrives_by(true), arrives_by(false)], [(true, false), (false, true)]);
}

#[test]
fn the_first_of_a_wave_takes_the_route_that_the_waves_start_opens() {
    let scene = scene(">.......< .#######. .........").with(json!({
        "gates": { "door": { "rect": [4, 0, 1, 1] } },
        "routes": { "round": { "points": [[0.5, 0.5], [0.5, 2.5], [8.5, 2.5], [8.5, 0.5]] } },
    }));
    let scene = scene.wave(json!([{ "route": ["road", "round"] }]));
    assert!(scene.clone().run_for(2.0).at("g").y > 2.0);
    assert!(scene.trigger(json!({ "wave_start": 1 }), json!([{ "open": "door" }])).run_for(2.0).at("g").y < 1.0);
}

#[test]
fn no_tower_is_built_in_a_gateway() {
    let scene =
        gated("@......", true, 9.0).actor("T", json!({ "build": { "cost": 0 } })).with(json!({ "towers": ["T"] }));
    let night = scene.begin();
    assert_eq!([3, 4].map(|x| night.sim.can_build(night.kind("T"), ivec2(x, 0))), [Ok(()), Err(Refusal::Reserved)]);
}
