//! Flyers and teleports: what goes over walls.

use crate::map::tile_of;
use crate::sim::Event;
use crate::sim::scenarios::scene::{Scene, scene, when};
use serde_json::{Value, json};

fn flying(drawing: &str) -> Scene {
    scene(drawing).actor("g", json!({ "move": { "flies": true } }))
}

#[test]
fn a_flyer_runs_straight_over_walls_water_and_gates() {
    let scene = flying(">.#~....< .........").with(json!({ "gates": { "door": { "rect": [6, 0, 1, 2] } } }));
    let trip = scene.wave(json!([{}])).run_for(6.0).escapes()[0];
    assert!(trip.abs_diff(240) <= 3, "{trip}");
}

#[test]
fn a_route_that_only_flyers_take_needs_no_way_on_foot_and_what_they_drop_there_hunts() {
    let drops =
        json!({ "abilities": [{ "after": 2.5, "windup": 0, "do": [{ "spawn": "r" }] }, { "after": 99, "do": [] }] });
    let scene =
        flying(">.~#.....< ..~#.....b").actor("g", drops).actor("r", json!({ "extends": "d", "move": { "speed": 4 } }));
    let night = scene.wave(json!([{}])).run_for(6.0);
    assert!(night.escapes().len() == 1 && night.at("r").distance(night.at("b")) < 1.0);
}

#[test]
fn a_flyer_hunts_over_a_wall_and_a_round_still_hits_it() {
    let night =
        flying(">..#..b.T").weapon(json!({ "damage": 1 })).actor("T", json!({ "gun": { "ally_check": false } }));
    let night = night.actor("b", json!({ "body": null })).wave(json!([{}])).run_for(4.0);
    assert!(night.at("g").distance(night.at("b")) < 0.6 && night.hits("g") > 0);
}

#[test]
fn flyers_neither_push_nor_are_pushed() {
    let scene = flying(">.c.x...<").actor("x", json!({ "extends": "c", "move": { "speed": 1 } }));
    let mut night =
        scene.with(json!({ "routes": { "road": { "jitter": 0 } } })).wave(json!([{ "count": 9, "every": 0 }])).begin();
    let stood = night.at("x");
    night.wait(3.0);
    assert!(
        night.at("x") == stood && night.rows("g").iter().all(|&row| night.world().actors.body.at[row] == night.at("g"))
    );
}

#[test]
fn what_a_flyer_leaves_over_water_comes_down_on_floor_and_runs_on() {
    let dies = json!({ "abilities": [{ "after": 1.5, "windup": 0, "do": [{ "die": true }] }], "corpse": {}, "drops": [{ "pickup": "coin" }], "on_death": [{ "spawn": "r" }] });
    let scene = flying(">.~~~~.< ..~~~~.. ........")
        .actor("g", dies)
        .actor("r", json!({ "extends": "d", "move": { "speed": 4 } }));
    let night = scene.wave(json!([{}])).run_for(8.0);
    let left = [night.world().corpses.at[0], night.world().pickups.at[0]];
    assert!(left.iter().all(|&at| night.sim.map().is_floor(tile_of(at))) && night.escapes().len() == 1);
}

fn blink(tiles: f32) -> Value {
    json!({ "abilities": [{ "after": 0.5, "windup": 0, "do": [{ "teleport": tiles }] }, { "after": 99, "do": [] }] })
}

#[test]
fn a_runner_teleports_along_its_route() {
    let trip = scene(">.......<").actor("g", blink(3.0)).wave(json!([{}])).run_for(5.0).escapes()[0];
    assert!(trip.abs_diff(150) <= 3, "{trip}");
}

#[test]
fn a_hunter_teleports_through_a_wall_but_not_into_it_or_past_its_prey() {
    let lands = |tiles: f32| {
        let night = scene(">.###..b..").actor("g", blink(tiles)).wave(json!([{}])).run_for(0.6);
        assert_eq!(when!(night, Event::Teleport { .. }).len(), 1);
        night.at("g").x as u32
    };
    assert_eq!([3.0, 5.0, 50.0].map(lands), [1, 5, 6]);
}
