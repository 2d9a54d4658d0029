//! Abilities and their actions, and the wind-ups that announce them.

use crate::sim::scenarios::scene::scene;
use crate::sim::{DT, Event};
use glam::Vec2;
use serde_json::{Value, json};

/// A dummy that does this once, half a second in, after a wind-up of as long.
fn using(action: Value) -> Value {
    json!({ "extends": "g", "abilities": [{ "after": 0.5, "windup": 0.5, "do": [action] }, { "after": 999, "do": [] }] })
}

#[test]
fn healing_reaches_itself_and_its_kin_within_the_radius_and_stops_at_full_health() {
    let bomb = json!({ "abilities": [{ "after": 0, "windup": 0, "do": [{ "blast": "w" }, { "die": true }] }] });
    let healths = |amount: f32| {
        let night = scene("B.xdc..y")
            .with(json!({ "actors": { "B": bomb, "y": { "extends": "d" } } }))
            .actor("x", using(json!({ "heal": amount, "radius": 3 })))
            .weapon(json!({ "damage": 6, "splash": 9 }))
            .run_for(2.0);
        ["x", "d", "c", "y"].map(|name| night.health(name))
    };
    assert_eq!(healths(2.5), [6.5, 6.5, 4.0, 4.0]);
    assert_eq!(healths(50.0), [10.0, 10.0, 4.0, 4.0]);
}

#[test]
fn regeneration_adds_its_rate_up_to_full_health() {
    let troll = json!({ "health": { "max": 30, "regen": 4 } });
    let mut night = scene("T.d").weapon(json!({ "reload": 99 })).actor("d", troll).run_for(0.5);
    let wounded = night.health("d");
    night.wait(1.0);
    assert!(wounded < 23.0 && (night.health("d") - wounded - 4.0).abs() < 0.01, "{wounded}");
    night.wait(3.0);
    assert_eq!(night.health("d"), 30.0);
}

#[test]
fn a_charge_rushes_the_way_it_faces_for_its_time_and_stops_at_a_wall() {
    let charger = using(json!({ "charge": 8, "seconds": 0.5 }));
    let mut night = scene("x.........").actor("x", charger.clone()).run_for(0.95);
    assert_eq!(night.at("x").x, 0.5);
    night.wait(2.0);
    assert!(night.at("x").distance(Vec2::new(4.5, 0.5)) < 0.01, "{}", night.at("x"));
    let stopped_at = scene("x..#......").actor("x", charger).run_for(3.0).at("x").x;
    assert!((stopped_at - 2.7).abs() < 0.01, "{stopped_at}");
}

#[test]
fn an_ability_keeps_the_aim_that_its_windup_showed() {
    let mut charger = using(json!({ "charge": 6, "seconds": 0.5 }));
    charger["abilities"][0]["within"] = 9.into();
    let mut night = scene("..... ..... ..... @...x").actor("x", charger).run_for(0.6);
    night.walk(Vec2::NEG_Y, 0.7);
    night.wait(1.0);
    assert!(night.at("x").distance(Vec2::new(1.5, 3.5)) < 0.01, "{}", night.at("x"));
}

#[test]
fn a_volley_fans_its_pellets_evenly_and_claims_nothing() {
    let night = scene("..... ..... ..x.. ..... .....")
        .actor("x", using(json!({ "volley": "w" })))
        .weapon(json!({ "pellets": 4, "spread": 120, "speed": 1 }))
        .run_for(1.1);
    let bullets = &night.world().bullets;
    let degrees: Vec<f32> = bullets.heading.iter().map(|heading| heading.to_angle().to_degrees().round()).collect();
    assert_eq!((degrees, &bullets.target), (vec![-45.0, -15.0, 15.0, 45.0], &vec![None; 4]));
}

#[test]
fn a_striker_stands_still_and_does_no_harm_until_its_windup_is_over() {
    let brute = json!({ "mind": {}, "melee": { "damage": 4, "reach": 2, "windup": 1, "reload": 5 } });
    let mut night = scene("g.....b").actor("g", brute).begin();
    night.wait_for(|event| matches!(event, Event::WindUp { seconds: 1.0, .. }));
    let rooted_at = night.at("g");
    night.wait(1.0 - DT);
    assert_eq!((night.at("g"), night.health("b")), (rooted_at, 10.0));
    night.wait(DT);
    assert_eq!(night.health("b"), 6.0);
    night.wait(1.0);
    assert!(night.at("g").x > rooted_at.x + 1.0, "it had further to walk");
}

#[test]
fn the_steadfast_are_neither_knocked_back_nor_converted() {
    let struck = |steadfast: bool, effect: Value| {
        let ghoul = json!({ "health": { "max": 50, "steadfast": steadfast } });
        let night = scene("T..g.....").weapon(json!({ "reload": 99 })).weapon(effect).actor("g", ghoul).run_for(2.0);
        (night.at("g").x.round_ties_even(), night.health("g"), night.world().counts.hostiles)
    };
    let (knockback, convert) = (json!({ "knockback": 2.5 }), json!({ "convert": 1 }));
    assert_eq!([false, true].map(|it| struck(it, knockback.clone())), [(6.0, 40.0, 1), (4.0, 40.0, 1)]);
    assert_eq!([false, true].map(|it| struck(it, convert.clone())), [(4.0, 50.0, 0), (4.0, 40.0, 1)]);
}
