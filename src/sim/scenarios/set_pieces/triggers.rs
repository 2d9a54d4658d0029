//! When triggers fire, in what order, and what their actions reach.

use crate::sim::scenarios::scene::{scene, when};
use crate::sim::{Event, Order, PlayerId, Setup};
use glam::Vec2;
use serde_json::{Value, json};

fn say(line: &str) -> Value {
    json!([{ "say": line }])
}

#[test]
fn each_condition_fires_in_the_tick_in_which_it_comes_true() {
    let mut scene = scene(">...<# T..d..").wave(json!([{ "name": "van", "actor": "r" }, { "actor": "r", "after": 3 }]));
    scene = scene.actor("r", json!({ "extends": "g", "faction": "neutral" })).endless();
    scene.level["place"][1]["name"] = "altar".into();
    let night = scene
        .trigger(json!({ "time": 2 }), say("time"))
        .trigger(json!({ "wave_start": 2 }), say("start"))
        .trigger(json!({ "wave_end": 1 }), say("end"))
        .trigger(json!({ "dead": "altar" }), say("dead"))
        .run_for(9.0);
    let [death, end] = [when!(night, Event::Death { .. })[0], when!(night, Event::WaveEnd(1))[0]];
    assert_eq!(
        night.said(),
        [(death, "dead"), (120, "time"), (end, "end"), (when!(night, Event::WaveStart(2))[0], "start")]
    );
}

#[test]
fn a_group_is_cleared_when_its_last_is_gone_even_if_that_ends_the_night() {
    let scene =
        scene(">...<").wave(json!([{ "name": "van", "count": 2 }])).trigger(json!({ "cleared": "van" }), say("gone"));
    let night = scene.run_for(9.0);
    assert_eq!(night.said(), [(night.escapes()[1], "gone")]);
}

#[test]
fn a_flag_fires_an_earlier_trigger_in_the_same_tick_and_all_remembers() {
    let night = scene("@")
        .endless()
        .trigger(json!({ "flag": "rung" }), say("second"))
        .trigger(json!({ "time": 1 }), json!([{ "say": "first" }, { "set": "rung" }]))
        .trigger(json!({ "all": [{ "wave_start": 1 }, { "flag": "rung" }, { "time": 2 }] }), say("third"))
        .run_for(3.0);
    assert_eq!(night.said(), [(60, "first"), (60, "second"), (120, "third")]);
}

#[test]
fn triggers_that_feed_each_other_fire_once_a_tick() {
    let toggle = |from, to| json!({ "when": { "flag": from }, "repeat": true, "do": [{ "unset": from }, { "set": to }, { "say": to }] });
    let flip = |from, to| json!({ "when": { "flag": from }, "repeat": true, "do": [{ "set": to }, { "unset": from }] });
    let scene = scene("@").endless().push("triggers", toggle("a", "b")).push("triggers", flip("b", "a"));
    let night = scene.trigger(json!({ "time": 0 }), json!([{ "set": "a" }])).run_for(1.0);
    assert_eq!(night.said().iter().map(|&(tick, _)| tick).collect::<Vec<_>>(), (1..=60).collect::<Vec<_>>());
}

#[test]
fn stepping_in_fires_once_or_each_time_and_standing_there_does_not() {
    let zone = json!({ "enter": [2, 0, 3, 1] });
    let scene = scene("@....").endless().trigger(zone.clone(), say("once"));
    let mut night = scene.push("triggers", json!({ "when": zone, "repeat": true, "do": say("again") })).begin();
    for way in [Vec2::X, Vec2::X, Vec2::NEG_X, Vec2::X] {
        night.walk(way, 1.2);
    }
    assert_eq!(night.lines(), ["once", "again", "again"]);
}

#[test]
fn whoever_enters_takes_the_actions() {
    let trap = json!({ "enter": [3, 0, 1, 1], "faction": "enemy" });
    let night = scene(">......< @.......").wave(json!([{}])).trigger(trap, json!([{ "die": true }])).run_for(3.0);
    assert_eq!((night.deaths("g"), night.deaths("@")), (1, 0));
}

#[test]
fn a_wave_restart_winds_back_flags_gates_and_triggers() {
    let scene = scene("@..").endless().with(json!({ "gates": { "door": { "rect": [1, 0, 1, 1] } } }));
    let scene = scene.trigger(json!({ "time": 1 }), json!([{ "open": "door" }, { "set": "f" }]));
    let mut night = scene.trigger(json!({ "flag": "f" }), say("set")).run_for(2.0);
    night.order(Order::RestartWave);
    night.walk(Vec2::X, 0.9);
    assert!(night.at("@").x < 1.0 && night.lines().len() == 1);
    night.walk(Vec2::X, 1.0);
    assert!(night.at("@").x > 2.0 && night.lines().len() == 2);
}

#[test]
fn a_night_begun_at_a_later_wave_has_the_gates_of_the_waves_before_and_none_of_their_words() {
    let scene =
        scene("@..").endless().endless().endless().with(json!({ "gates": { "door": { "rect": [1, 0, 1, 1] } } }));
    let scene = scene.trigger(json!({ "wave_end": 1 }), json!([{ "open": "door" }, { "say": "late" }]));
    let scene = scene.trigger(json!({ "wave_start": 1 }), json!([{ "shut": "door" }]));
    let mut night = scene.begin_with(Setup { wave: Some(3), ..Setup::with_seed(1) });
    night.walk(Vec2::X, 1.0);
    assert!(night.at("@").x > 2.0 && night.lines().is_empty());
}

#[test]
fn what_is_spawned_at_a_spawner_hunts_or_runs_and_keeps_the_night_from_being_won() {
    let spawn = json!([{ "spawn": "g", "count": 2, "at": "gate" }, { "spawn": "g", "at": "gate", "route": "road" }]);
    let night = scene(">....< ...... .....@").trigger(json!({ "time": 0 }), spawn).run_for(5.0);
    assert_eq!((night.escapes().len(), night.rows("g").len(), night.outcome()), (1, 2, None));
    assert!(night.at("g").distance(night.at("@")) < 1.5);
}

#[test]
fn a_gift_reaches_every_warden_and_its_money_is_paid_once() {
    let scene =
        scene("..@..").endless().trigger(json!({ "time": 0 }), json!([{ "give": { "money": 7, "weapon": "rifle" } }]));
    let mut night = scene.begin_with(Setup { players: 2, ..Setup::with_seed(1) });
    night.step(&[Default::default(); 2]);
    assert_eq!(
        (night.world().economy.money, [0, 1].map(|id| night.world().players[PlayerId(id)].guns.len())),
        (7, [2, 2])
    );
}
