//! Power-ups, boons and difficulties: whom each reaches, by how much, and for how long.

use super::scene::{Night, firing, scene, tough, when};
use crate::sim::{Event, Order, Setup, Tick};
use glam::{IVec2, Vec2};
use serde_json::{Value, json};

fn damage_by(night: &Night, name: &str) -> Vec<f32> {
    let dealt = |&(_, event): &(Tick, Event)| match event {
        Event::Hit { by, dealt, .. } if by == night.id(name) => Some(dealt),
        _ => None,
    };
    night.log.iter().filter_map(dealt).collect()
}

/// Each `x` dies at once, and leaves this power-up for two seconds where the warden draws it in.
fn powered_up(drawing: &str, buff: Value) -> Night {
    let giver =
        json!({ "abilities": [{ "after": 0, "windup": 0, "do": [{ "die": true }] }], "drops": [{ "pickup": "p" }] });
    let mut night = scene(drawing)
        .with(json!({ "buffs": { "might": buff }, "pickups": { "p": { "gives": { "buff": "might", "seconds": 2 } } } }))
        .actor("x", giver)
        .actor("d", tough())
        .begin();
    night.wait_for(|event| matches!(event, Event::Take { .. }));
    night
}

#[test]
fn a_power_up_helps_the_warden_alone_until_its_time_is_up() {
    let mut night = powered_up("x@..d..T", json!({ "damage": 3 }));
    night.hold(firing(Vec2::X), 2.9);
    assert_eq!(damage_by(&night, "@"), [30.0, 30.0, 30.0, 30.0, 10.0, 10.0]);
    assert_eq!(damage_by(&night, "T"), [10.0; 6]);
    assert!(night.player().power_ups.is_empty());
}

#[test]
fn a_second_power_up_of_one_kind_does_not_stack() {
    let mut night = powered_up("x@x#d", json!({ "speed": 2 }));
    night.wait(0.5);
    assert_eq!(when!(night, Event::Take { .. }).len(), 2);
    assert_eq!(night.sim.boost(night.rows("@")[0]).speed, 2.0);
}

#[test]
fn a_power_up_of_speed_carries_the_warden_that_much_further() {
    let mut night = powered_up("x@........#d", json!({ "speed": 1.5 }));
    night.walk(Vec2::X, 1.0);
    assert!((night.at("@").x - 7.5).abs() < 0.01, "{}", night.at("@"));
}

/// The night just after this boon was chosen. `T` is a tower, and `S` a gun of the player's side that is none.
fn with_boon(drawing: &str, boon: Value) -> Night {
    let mut night = scene(&format!("{drawing} {} >.<{}", "#".repeat(drawing.len()), ".".repeat(drawing.len() - 3)))
        .with(json!({ "boons": ["gift"], "buffs": { "gift": boon }, "towers": ["T"], "money": 1 }))
        .actor("S", json!({ "faction": "player", "gun": { "weapon": "w" } }))
        .actor("T", json!({ "build": { "cost": 1 } }))
        .actor("d", tough())
        .wave(json!([{}]))
        .wave(json!([{ "after": 99 }]))
        .run_for(2.0);
    night.order(Order::ChooseBoon(Some(0)));
    night.wait(0.5);
    night.log.clear();
    night
}

#[test]
fn a_boon_reaches_either_the_towers_or_the_warden() {
    for (holder, expected) in [("towers", [20.0, 10.0, 10.0]), ("warden", [10.0, 20.0, 10.0])] {
        let mut night = with_boon("T.d#@.d#S.d", json!({ "damage": 2, "boon": { "for": holder } }));
        night.hold(firing(Vec2::X), 1.0);
        assert_eq!(["T", "@", "S"].map(|name| damage_by(&night, name)[0]), expected);
    }
}

#[test]
fn a_boon_for_towers_reaches_one_that_is_built_later() {
    let mut night = with_boon("@#.............d", json!({ "range": 1.1, "rate": 2, "boon": { "for": "towers" } }));
    night.order(Order::Build { kind: night.kind("T"), tile: IVec2::new(2, 0) });
    night.wait(1.0);
    let shots = when!(night, Event::Fire { .. });
    assert!(shots.len() >= 3 && shots[2] - shots[1] == 15, "13 tiles off, four times a second: {shots:?}");
}

#[test]
fn a_difficulty_scales_hostile_health_harm_to_the_warden_money_and_lives() {
    // On easy: 0.75, 0.5, 1.25 and 2.
    let mut night = scene("@..d#.T.c.b")
        .with(json!({ "money": 0 }))
        .actor("d", json!({ "bounty": 4, "gun": { "weapon": "w" } }))
        .weapon(json!({ "damage": 8 }))
        .begin_with(Setup { difficulty: "easy".into(), ..Setup::with_seed(1) });
    assert_eq!((night.health("d"), night.health("c"), night.world().economy.lives), (7.5, 10.0, 2000));
    night.wait(0.4);
    assert_eq!(night.health("@"), 6.0);
    night.hold(firing(Vec2::X), 1.0);
    assert_eq!((night.deaths("d"), night.world().economy.money), (1, 5));
}
