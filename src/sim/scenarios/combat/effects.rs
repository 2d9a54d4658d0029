//! Slows, burns, healing and scaling: more never does less.

use crate::sim::scenarios::scene::{Night, Scene, scene, tough, when};
use crate::sim::{DT, Edition, Event};
use fastrand::Rng;
use glam::Vec2;
use serde_json::{Value, json};

/// A runner on a long road, beside a tower for each of these weapons. Each fires once, and hits after the seconds beside it.
fn under_fire(shots: &[(f32, Value)]) -> Scene {
    let runner = json!({ "health": { "max": 100_000, "resist": { "acid": 0.9 } }, "move": { "speed": 1 } });
    let mut scene = scene(">..............................<").actor("g", runner).wave(json!([{}]));
    let mut place = Vec::new();
    for (number, (after, effect)) in shots.iter().enumerate() {
        let name = format!("t{number}");
        let weapon = json!({ "damage": 0, "reload": 999, "range": 99, "speed": 9999 });
        // A volley has no look of its own, so it comes at the same tick whoever else is placed.
        let timed = json!({ "faction": "player", "abilities": [
            { "after": after, "windup": 0, "do": [{ "volley": name }] }, { "after": 999, "do": [] }
        ] });
        scene = scene.with(json!({ "weapons": { &name: weapon } })).with(json!({ "weapons": { &name: effect } }));
        scene = scene.actor(&name, timed);
        place.push(json!({ "actor": name, "at": [30.5, 0.5], "facing": 180 }));
    }
    scene.with(json!({ "place": place, "routes": { "road": { "jitter": 0 } } }))
}

fn burn(per_second: f32, seconds: f32) -> Value {
    json!({ "burn": { "per_second": per_second, "seconds": seconds } })
}

fn slow(to: f32, seconds: f32) -> Value {
    json!({ "slow": { "to": to, "seconds": seconds } })
}

fn burnt(night: &Night) -> f64 {
    100_000.0 - night.world().actors.health.current[night.rows("g")[0]]
}

#[track_caller]
fn assert_near(got: impl Into<f64>, expected: f64) {
    let got = got.into();
    assert!((got - expected).abs() < 0.05, "{got} is not {expected}");
}

#[test]
fn the_strongest_burn_applies_and_a_weaker_one_goes_on_after_it() {
    let burnt = |shots: &[(f32, Value)]| burnt(&under_fire(shots).run_for(12.0));
    assert_near(burnt(&[(1.0, burn(20.0, 3.0)), (2.0, burn(5.0, 1.0))]), 60.0);
    assert_near(burnt(&[(1.0, burn(20.0, 3.0)), (2.0, burn(5.0, 6.0))]), 60.0 + 20.0);
    assert_near(burnt(&[(1.0, burn(5.0, 8.0)), (2.1, burn(20.0, 1.0))]), 35.0 + 20.0);
    assert_near(burnt(&[(1.0, burn(5.0, 8.0)), (2.0, burn(5.0, 1.0))]), 40.0);
    let resisted = json!({ "burn": { "per_second": 30, "seconds": 2, "type": "acid" } });
    assert_near(burnt(&[(1.0, burn(5.0, 8.0)), (2.0, resisted)]), 40.0);
}

#[test]
fn the_strongest_slow_applies_and_a_weaker_one_goes_on_after_it() {
    let delay = |shots: &[(f32, Value)]| {
        let lag = |shots| under_fire(shots).run_for(15.0).at("g").x;
        lag(&[][..]) - lag(shots)
    };
    assert_near(delay(&[(1.0, slow(0.5, 10.0)), (2.0, slow(0.5, 0.2))]), 5.0);
    assert_near(delay(&[(1.0, slow(0.5, 10.0)), (2.0, slow(0.0, 1.0))]), 5.5);
    assert_near(delay(&[(1.0, slow(0.0, 2.0)), (2.0, slow(0.5, 5.0))]), 4.0);
}

#[test]
fn the_first_edition_keeps_its_weak_burn_and_its_short_slow() {
    let shots = [(1.0, burn(20.0, 3.0)), (2.0, burn(5.0, 1.0)), (1.0, slow(0.5, 10.0)), (2.0, slow(0.5, 0.2))];
    let night = under_fire(&shots).run_under(Edition::FIRST, 12.0);
    assert!(burnt(&night) < 30.0 && night.at("g").x > 11.5, "{} at {}", burnt(&night), night.at("g"));
}

#[test]
fn one_more_slow_or_burn_never_helps_its_victim() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let shots: Vec<_> = (0..rng.u32(2..7))
            .map(|_| {
                let (after, strength, seconds) =
                    (0.1 + 3.0 * rng.f32(), f32::from(rng.u8(..5)), 0.05 + 4.0 * rng.f32());
                let kind = rng.choice(["fire", "acid"]).unwrap();
                let burn = json!({ "burn": { "per_second": strength, "seconds": seconds, "type": kind } });
                (after, if rng.bool() { slow(strength / 4.0, seconds) } else { burn })
            })
            .collect();
        let (mut more, mut fewer) = (under_fire(&shots).begin(), under_fire(&shots[1..]).begin());
        let mut burnt_with_fewer = vec![0.0; 15];
        for tick in 0..480 {
            [&mut more, &mut fewer].into_iter().for_each(|night| night.wait(DT));
            burnt_with_fewer.push(burnt(&fewer));
            // A burn bites four times a second, and another may shift its beat.
            assert!(burnt(&more) >= burnt_with_fewer[tick] - 1e-3, "seed {seed} burns less at tick {tick}");
            assert!(more.at("g").x <= fewer.at("g").x + 1e-3, "seed {seed} runs further at tick {tick}");
        }
    }
}

#[test]
fn a_fast_gun_keeps_one_masked_burn_on_a_victim() {
    let weak =
        json!({ "damage": 0, "reload": 0.01, "range": 9, "speed": 99, "burn": { "per_second": 1, "seconds": 900 } });
    let night = scene("T.d.x")
        .actor("d", tough())
        .actor("x", json!({ "faction": "player", "gun": { "weapon": "weak" } }))
        .with(json!({ "weapons": { "weak": weak } }))
        .weapon(json!({ "reload": 99, "burn": { "per_second": 9, "seconds": 60 } }))
        .run_for(5.0);
    assert!((1..=3).contains(&night.world().ailments.masked.len()), "{:?}", night.world().ailments.masked);
}

#[test]
fn our_slows_and_burns_end_on_a_convert_and_those_in_the_air_leave_none() {
    let shots = [
        (1.0, burn(9.0, 3.0)),
        (1.0, burn(4.0, 9.0)),
        (1.0, slow(0.0, 9.0)),
        (2.0, json!({ "convert": 1 })),
        (2.1, burn(9.0, 3.0)),
        (2.1, slow(0.0, 9.0)),
    ];
    let night = under_fire(&shots).wave(json!([{ "after": 99 }])).run_for(8.0);
    assert!((6.5..=9.0).contains(&burnt(&night)), "{}", burnt(&night));
    assert_near(night.at("g").x, 7.48);
}

#[test]
fn a_third_sides_burn_goes_on_after_a_conversion() {
    let night = under_fire(&[(1.0, burn(9.0, 3.0)), (2.0, json!({ "convert": 1 }))])
        .with(json!({ "factions": { "cult": { "attacks": ["enemy", "player"] } } }))
        .actor("t0", json!({ "faction": "cult" }))
        .wave(json!([{ "after": 99 }]))
        .run_for(8.0);
    assert_near(burnt(&night), 27.0);
}

#[test]
fn a_short_power_up_leaves_a_long_one() {
    let flask = |seconds| json!({ "gives": { "buff": "haste", "seconds": seconds } });
    let dropping = |pickup| json!({ "abilities": [{ "after": 0, "windup": 0, "do": [{ "die": true }] }], "drops": [{ "pickup": pickup }] });
    let mut night = scene("@l......s#d")
        .with(json!({ "pickups": { "long": flask(60), "short": flask(1) } }))
        .actor("l", dropping("long"))
        .actor("s", dropping("short"))
        .begin();
    night.walk(Vec2::X, 6.0);
    assert_eq!((when!(night, Event::Take { .. }).len(), night.player().power_ups.len()), (2, 1));
}

#[test]
fn scaling_reaches_every_descendant() {
    let hatches = |young| json!({ "extends": "g", "abilities": [{ "after": 0.1, "windup": 0, "do": [{ "spawn": young }, { "die": true }] }] });
    let night = scene(">...........<")
        .actor("x", hatches("y"))
        .actor("y", hatches("g"))
        .wave(json!([{ "actor": "x", "health_scale": 7, "speed_scale": 0.5 }]))
        .run_for(1.0);
    assert_eq!((night.health("g"), night.world().actors.steering.speed[night.rows("g")[0]]), (70.0, 1.0));
}

#[test]
fn the_greatest_health_feels_every_hit_and_every_second_of_regen() {
    let lost = |regen: f32, edition| {
        let night = scene("T..d")
            .actor("d", json!({ "health": { "max": 1e9, "regen": regen } }))
            .weapon(json!({ "damage": 3, "reload": 0.1 }))
            .run_under(edition, 10.0);
        let hurt_for = (night.sim.ticks() - when!(night, Event::Hit { .. })[0]) as f32 * DT;
        let due = 3.0 * night.hits("d") as f32 - regen * hurt_for;
        (1e9 - night.world().actors.health.current[night.rows("d")[0]], f64::from(due))
    };
    for regen in [0.0, 0.25] {
        let (lost, due) = lost(regen, Edition::LATEST);
        assert!(due > 280.0);
        assert_near(lost, due);
    }
    assert_eq!(lost(0.0, Edition::FIRST).0, 0.0);
}
