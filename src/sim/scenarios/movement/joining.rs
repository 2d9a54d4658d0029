//! Where a runner gets on to its route, and how it gets there.

use super::routes::trips;
use crate::sim::scenarios::scene::{Night, Scene, scene};
use crate::sim::{DT, Edition};
use serde_json::{Value, json};

fn yard(points: Value, gate: Value) -> Scene {
    scene(&"............ ".repeat(9))
        .with(json!({ "routes": { "road": { "points": points } }, "spawners": { "gate": gate } }))
}

fn shortest_trip(scene: Scene, toward: Value) -> f32 {
    let mut group = json!({ "count": 40, "every": 0 });
    toward.as_str().into_iter().for_each(|end| group["toward"] = end.into());
    let trips = trips(&scene.wave(json!([group])).run_for(60.0));
    assert_eq!(trips.len(), 40);
    trips.into_iter().fold(f32::MAX, f32::min)
}

#[test]
fn everyone_runs_the_whole_of_a_loop_either_way() {
    let points = json!([[1.5, 1.5], [6.5, 1.5], [6.5, 6.5], [1.5, 6.5], [1.5, 1.5]]);
    for gate in [json!({ "rect": [0, 0, 3, 3] }), json!([0.5, 0.5]), json!([0.5, 2.0]), json!([2.0, 0.5])] {
        for toward in [json!(null), json!("start"), json!("end")] {
            let trip = shortest_trip(yard(points.clone(), gate.clone()), toward.clone());
            assert!(trip > 9.0, "{trip} s from {gate} toward {toward}");
        }
    }
}

#[test]
fn nobody_joins_a_u_turn_on_its_way_back_even_behind_a_wall() {
    let points = json!([[0.5, 1.5], [10.5, 1.5], [10.5, 3.5], [0.5, 3.5]]);
    let open = yard(points, json!({ "rect": [0, 0, 3, 3.9] }));
    let mut walled = open.clone();
    walled.level["map"][2] = "########....".into();
    assert!(shortest_trip(open, json!(null)) > 9.0);
    assert!(shortest_trip(walled, json!(null)) > 9.0);
}

#[test]
fn a_spawner_on_the_way_back_and_an_area_along_a_straight_still_join_where_they_stand() {
    let points = json!([[0.5, 1.5], [10.5, 1.5], [10.5, 2.5], [0.5, 2.5]]);
    assert!(shortest_trip(yard(points, json!([4.5, 2.5])), json!("end")) < 2.1);
    assert!(
        shortest_trip(yard(json!([[0.5, 1.5], [11.5, 1.5]]), json!({ "rect": [0, 1, 11, 1] })), json!("end")) < 1.5
    );
}

/// Plays it out, and says whether the ghoul ever overlapped a `c` by more than it may lean on one.
fn passes_through_a_body(night: &mut Night) -> bool {
    let mut has_passed = false;
    while night.outcome().is_none() && night.sim.ticks() < 3600 {
        night.wait(DT);
        let at = &night.world().actors.body.at;
        has_passed |= night.rows("g").iter().any(|&g| night.rows("c").iter().any(|&c| at[g].distance(at[c]) < 0.4));
    }
    assert_eq!(night.escapes().len(), 1);
    has_passed
}

fn from_the_top(drawing: &str, body: Value) -> Night {
    let mut scene = scene(drawing).with(json!({ "spawners": { "gate": [2.5, 0.5] } })).wave(json!([{}]));
    scene.level["actors"]["c"]["body"] = body;
    scene.begin()
}

#[test]
fn a_runner_goes_round_fixed_bodies_to_its_route_however_far_round() {
    let far = format!("{0} {1}. {0} ..>....<{2}", ".".repeat(40), "c".repeat(39), ".".repeat(32));
    for drawing in ["..... ..... ..c.. ..... ..>.<", "..... .c.c. .c.c. .ccc. ..... ..>.<", &far] {
        for body in [json!({ "size": [0.8, 0.8] }), json!({ "radius": 0.45 }), json!({ "size": [1, 0.1] })] {
            assert!(!passes_through_a_body(&mut from_the_top(drawing, body.clone())), "{body} in {drawing}");
        }
    }
}

#[test]
fn a_runner_with_no_way_round_passes_through_as_it_would_on_its_route() {
    assert!(passes_through_a_body(&mut from_the_top("..... ##c## ..... ..>.<", json!({ "size": [1, 1] }))));
    let mut on_the_route = from_the_top("..... ..... >.c.<", json!({ "size": [2, 2] }));
    on_the_route.wait(3.0);
    assert_eq!(on_the_route.escapes().len(), 1);
}

#[test]
fn a_runner_of_any_speed_gets_on_to_its_route() {
    for speed in [0.5, 45.0, 100.0, 1000.0] {
        let night = scene("........... #########.# ........... .#########. ........... >.........<")
            .with(json!({ "spawners": { "gate": [0.5, 0.5] } }))
            .actor("g", json!({ "move": { "speed": speed } }))
            .wave(json!([{ "count": 3 }]))
            .run_for(70.0);
        assert_eq!(night.escapes().len(), 3, "at {speed}");
    }
}

#[test]
fn a_runner_that_is_lured_back_again_and_again_still_gets_through() {
    let escapes = |edition| {
        let night = scene(&format!(">.........< {} b..........", "........... ".repeat(3)))
            .actor("g", json!({ "move": { "speed": 1 }, "mind": { "sight": 30, "patience": 1 } }))
            .with(json!({ "spawners": { "gate": [4.5, 0.5] } }))
            .wave(json!([{}]))
            .run_under(edition, 120.0);
        night.escapes().len()
    };
    assert_eq!([escapes(Edition::FIRST), escapes(Edition::LATEST)], [0, 1]);
}

#[test]
fn a_stream_or_a_crowd_joins_its_route_without_a_jam() {
    for every in [0.3, 0.0] {
        let yard = yard(json!([[1.5, 1.5], [11.5, 1.5]]), json!([1.5, 5.5]));
        let trips = trips(&yard.wave(json!([{ "count": 200, "every": every }])).run_for(70.0));
        assert!(trips.len() == 200 && trips.iter().all(|trip| (trip / 7.0 - 1.0).abs() < 0.1), "{trips:?}");
    }
}
