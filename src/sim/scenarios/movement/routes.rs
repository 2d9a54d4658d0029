//! Runners on their routes.

use crate::sim::scenarios::scene::{Night, scene, when};
use crate::sim::{DT, Event, Tick};
use serde_json::{Value, json};

const BEND: &str = ">......... .......... ########.. .......... <.........";

pub fn trips(night: &Night) -> Vec<f32> {
    let born = |id| when!(night, Event::Spawn { who, .. } if who.id == id)[0];
    let trip = |&(tick, event): &(Tick, Event)| match event {
        Event::Escape { who, .. } => Some((tick - born(who.id)) as f32 * DT),
        _ => None,
    };
    night.log.iter().filter_map(trip).collect()
}

#[test]
fn a_runner_keeps_time_alone_or_in_a_crowd_at_any_speed() {
    for (speed, count) in [(2.0, 1), (3.0, 200), (40.0, 20)] {
        let night = scene(BEND)
            .actor("g", json!({ "move": { "speed": speed } }))
            .wave(json!([{ "count": count, "every": 0.02 }]))
            .run_for(20.0);
        let due = night.sim.level().routes[0].route.length / speed;
        let trips = trips(&night);
        assert!(trips.len() == count && trips.iter().all(|trip| (trip / due - 1.0).abs() < 0.1), "{due}: {trips:?}");
    }
}

#[test]
fn a_runner_heads_for_the_far_end_unless_told_otherwise() {
    let escapes_at = |group: Value| {
        let night = scene(">..........< ............")
            .with(json!({ "spawners": { "gate": [8.5, 1.5] } }))
            .wave(json!([group]))
            .run_for(9.0);
        night
            .log
            .iter()
            .find_map(|(_, event)| if let Event::Escape { who, .. } = event { Some(who.at.x.round()) } else { None })
    };
    assert!(escapes_at(json!({})).unwrap() <= 1.0);
    assert!(escapes_at(json!({ "toward": "end" })).unwrap() >= 11.0);
}

#[test]
fn a_runner_walks_round_a_wall_to_join_its_route() {
    let night = scene(">.........< ########.## ...........")
        .with(json!({ "spawners": { "gate": [0.5, 2.5] } }))
        .wave(json!([{}]))
        .run_for(15.0);
    // Eight tiles to the gap, two through it, and eight back to the far end.
    assert!((8.0..9.5).contains(&trips(&night)[0]), "{:?}", trips(&night));
}

#[test]
fn what_a_runner_spawns_inherits_its_place_and_holds_its_wave_open() {
    let splitter = json!({ "extends": "g", "on_death": [{ "spawn": "g", "count": 3 }] });
    let night = scene("<.........> ....T......")
        .weapon(json!({ "range": 2, "reload": 99 }))
        .actor("x", splitter)
        .wave(json!([{ "actor": "x" }]))
        .run_for(9.0);
    let escapes = night.escapes();
    assert!(escapes.len() == 3 && escapes.iter().all(|tick| tick.abs_diff(300) < 20), "{escapes:?}");
    assert_eq!(when!(night, Event::WaveEnd(1)), [escapes[2]]);
}

#[test]
fn each_runner_has_its_own_line_and_turns_smoothly() {
    let mut night = scene(BEND).wave(json!([{ "count": 5, "every": 1 }])).run_for(4.5);
    let mut offsets = night.world().actors.motion.offset.clone();
    offsets.dedup();
    assert_eq!(offsets.len(), 5);
    for _ in 0..200 {
        let before = night.world().actors.body.facing[0];
        night.wait(DT);
        assert!(before.angle_to(night.world().actors.body.facing[0]).abs() < 0.15);
    }
}

#[test]
fn a_dense_column_spreads_to_about_a_tile() {
    let road = json!({ "routes": { "road": { "jitter": 0 } } });
    let night = scene(".................. >................< ..................")
        .with(road)
        .wave(json!([{ "count": 40, "every": 0.05 }]))
        .run_for(6.0);
    let across = night.world().actors.body.at.iter().map(|at| at.y);
    let width = across.clone().fold(f32::MIN, f32::max) - across.fold(f32::MAX, f32::min);
    assert!((0.9..1.3).contains(&width), "{width}");
}

#[test]
fn an_escape_costs_lives_and_leaves_nothing() {
    let laden = json!({ "escape_cost": 3, "bounty": 5, "corpse": {}, "drops": [{ "pickup": "ammo", "chance": 1 }] });
    let night = scene(">...<").actor("g", laden).wave(json!([{}, { "faction": "neutral" }])).run_for(3.0);
    let world = night.world();
    assert_eq!((world.economy.lives, world.economy.money), (997, night.sim.level().money));
    assert_eq!((world.corpses.len(), world.pickups.len(), world.graveyard.len()), (0, 0, 2));
}

#[test]
fn a_chasing_runner_strays_no_further_than_its_leash_and_comes_back() {
    let field = "............\n".repeat(6);
    let mut night = scene(&format!(">..........<\n{field}..b........."))
        .actor("g", json!({ "mind": { "leash": 3 } }))
        .wave(json!([{}]))
        .begin();
    let mut furthest: f32 = 0.0;
    while night.outcome().is_none() && night.sim.ticks() < 3600 {
        night.wait(DT);
        furthest =
            night.rows("g").iter().map(|&row| night.world().actors.body.at[row].y - 0.5).fold(furthest, f32::max);
    }
    assert!((2.0..3.6).contains(&furthest), "{furthest}");
    assert_eq!(night.escapes().len(), 1);
}

#[test]
fn slows_and_knockback_delay_a_runner() {
    let trip = |effect: Value| {
        let weapon = json!({ "damage": 1, "reload": 99 });
        trips(&scene(">.........<T").weapon(weapon).weapon(effect).wave(json!([{}])).run_for(12.0))[0]
    };
    assert!((trip(json!({ "slow": { "to": 0.5, "seconds": 2 } })) - 6.0).abs() < 0.05);
    assert!((trip(json!({ "knockback": 1 })) - 5.5).abs() < 0.05);
}

#[test]
fn a_packed_column_fills_its_lane_and_does_not_heap_on_the_edges() {
    let field = "..................\n".repeat(3);
    let night = scene(&format!("{field}>................<\n{field}"))
        .with(json!({ "routes": { "road": { "jitter": 2 } } }))
        .wave(json!([{ "count": 1000, "every": 0.002 }]))
        .run_for(7.0);
    let on_an_edge = night.world().actors.motion.offset.iter().filter(|offset| offset.abs() > 1.9).count();
    assert!(on_an_edge < 200, "{on_an_edge} of 1000");
}
