//! What a bullet meets when it or its victim is fast, and when it goes through many.

use crate::sim::scenarios::scene::{scene, tough, when};
use crate::sim::{DT, Edition, Event};
use fastrand::Rng;
use serde_json::json;

#[test]
fn a_body_that_runs_at_a_bullet_is_hit_at_any_speed_and_in_any_shape() {
    let bodies = [json!({ "radius": 0.05 }), json!({ "radius": 0.6 }), json!({ "radius": null, "size": [0.1, 0.4] })];
    for (speed, bullet_speed) in [(3, 0.5), (11, 40.0), (30, 40.0), (200, 2.0), (900, 900.0)] {
        for body in &bodies {
            let mut road = scene(&format!(">{}<", ".".repeat(200)));
            road.level["actors"]["d"]["body"] =
                body.as_object().unwrap().clone().into_iter().filter(|it| !it.1.is_null()).collect();
            let volley = json!([{ "after": 0, "windup": 0, "do": [{ "volley": "w" }] }, { "after": 999, "do": [] }]);
            let night = road
                .actor("x", json!({ "faction": "player", "abilities": volley }))
                .actor("g", json!({ "move": { "speed": speed } }))
                .weapon(json!({ "speed": bullet_speed, "range": 999 }))
                .with(json!({ "place": [{ "actor": "x", "at": [120.3, 0.5], "facing": 180 }], "routes": { "road": { "jitter": 0 } } }))
                .wave(json!([{}]))
                .run_for(40.0);
            assert_eq!(night.hits("g"), 1, "{body} at {speed} against {bullet_speed}");
        }
    }
}

#[test]
fn a_tower_wastes_nothing_on_small_fast_runners_from_any_side() {
    let wasted = |tower: [f32; 2], edition| {
        let night = scene(&format!(">{0}< {1}", ".".repeat(60), format!(".{}. ", ".".repeat(60)).repeat(6)))
            .with(json!({ "place": [{ "actor": "T", "at": tower }], "routes": { "road": { "jitter": 0 } } }))
            .actor("g", json!({ "move": { "speed": 30 }, "body": { "radius": 0.1 } }))
            .weapon(json!({ "speed": 45, "range": 25, "reload": 0.05 }))
            .wave(json!([{ "count": 20, "every": 2.03 }]))
            .run_under(edition, 45.0);
        (night.deaths("g"), night.figures().wasted)
    };
    for tower in [[61.5, 0.5], [40.5, 3.5], [30.5, 6.5]] {
        assert_eq!(wasted(tower, Edition::LATEST), (20, 0), "from {tower:?}");
    }
    assert!(wasted([61.5, 0.5], Edition::FIRST).1 > 0);
}

/// Holds the sweep to the two paths themselves, taken in tiny steps.
#[test]
fn a_crossing_body_is_hit_exactly_when_the_two_paths_meet() {
    let (mut hit, mut missed) = (0, 0);
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (speed, bullet_speed) = (5.0 + 100.0 * rng.f32(), 3.0 + 30.0 * rng.f32());
        let at = [0.5 + speed * (0.16 + 0.06 * rng.f32()), 0.5 + bullet_speed / 6.0];
        let volley = json!([{ "after": 0, "windup": 0, "do": [{ "volley": "w" }] }, { "after": 999, "do": [] }]);
        let mut night = scene(&format!(">{0}< {1}", ".".repeat(60), format!(".{}. ", ".".repeat(60)).repeat(6)))
            .with(
                json!({ "place": [{ "actor": "x", "at": at, "facing": 270 }], "routes": { "road": { "jitter": 0 } } }),
            )
            .actor("x", json!({ "abilities": volley }))
            .actor("g", json!({ "move": { "speed": speed }, "health": { "max": 99 } }))
            .weapon(json!({ "speed": bullet_speed }))
            .wave(json!([{}]))
            .run_for(2.0 * DT);
        let mut nearest = f32::MAX;
        while let Some(&from) = night.world().bullets.at.first() {
            let (body, row) = (&night.world().actors.body, night.rows("g")[0]);
            let (step, body_step) = (night.world().bullets.heading[0] * bullet_speed * DT, body.velocity[row] * DT);
            let shares = (0..=200).map(|part| part as f32 / 200.0).filter(|&share| (from + step * share).y > 0.0);
            let gaps = shares.map(|share| (from + step * share).distance(body.at[row] - body_step * (1.0 - share)));
            nearest = gaps.fold(nearest, f32::min);
            night.wait(DT);
        }
        if (nearest - 0.3).abs() > 0.01 {
            assert_eq!(night.hits("g") == 1, nearest < 0.3, "seed {seed} came within {nearest}");
            *(if nearest < 0.3 { &mut hit } else { &mut missed }) += 1;
        }
    }
    assert!(hit > 30 && missed > 30, "{hit} and {missed}");
}

#[test]
fn a_homing_bullet_pierces_each_of_many_bodies_once() {
    let hits = |edition| {
        let weapon =
            json!({ "damage": 1, "pierce": 50, "reload": 99, "speed": 10, "homing": { "turn": 720, "fuel": 9 } });
        let field = "............ ".repeat(3);
        scene(&format!("{field} T.ddddddd... {field}"))
            .actor("d", tough())
            .weapon(weapon)
            .run_under(edition, 10.0)
            .hits("d")
    };
    assert_eq!(hits(Edition::LATEST), 7);
    assert!(hits(Edition::FIRST) > 7);
}

#[test]
fn a_slow_bullet_pierces_each_of_a_heap_once() {
    let mut place = vec![json!({ "actor": "d", "at": [3.5, 0.5] }); 30];
    place.push(json!({ "actor": "T", "at": [0.5, 0.5] }));
    let night = scene("........")
        .with(json!({ "place": place }))
        .actor("d", tough())
        .weapon(json!({ "pierce": 99, "speed": 2, "reload": 99 }))
        .run_for(4.0);
    assert!(night.rows("d").iter().all(|&row| night.world().actors.health.left(row) == 99_990.0));
    assert_eq!(when!(night, Event::Hit { .. }).len(), 30);
}

#[test]
fn a_runner_can_be_hit_in_its_last_step_to_the_gate() {
    let night = scene(&format!(">{}<", ".".repeat(42)))
        .with(json!({ "place": [{ "actor": "T", "at": [43.5, 0.5] }], "routes": { "road": { "jitter": 0 } } }))
        .actor("g", json!({ "move": { "speed": 100 } }))
        .weapon(json!({ "speed": 2, "range": 25 }))
        .wave(json!([{ "count": 10, "every": 2.03 }]))
        .run_for(25.0);
    assert_eq!((night.shots(), night.deaths("g")), (10, 10));
}
