//! A chain jumps on to the nearest body in sight, whoever's it is, and the ally check knows that.

use crate::sim::Event;
use crate::sim::scenarios::scene::{Scene, firing, scene, tough};
use glam::Vec2;
use serde_json::json;

fn chained(drawing: &str, jumps: u32) -> Scene {
    scene(drawing)
        .actor("d", tough())
        .weapon(json!({ "damage": 8, "reload": 99, "chain": { "jumps": jumps, "range": 2.2, "falloff": 0.5 } }))
}

/// The column of each victim, and what it lost.
fn victims(scene: Scene) -> Vec<(u32, f32)> {
    let mut night = scene.begin();
    night.hold(firing(Vec2::X), 1.0);
    let hit = |(_, event): &(_, Event)| {
        if let Event::Hit { who, dealt, .. } = *event { Some((who.at.x as u32, dealt)) } else { None }
    };
    night.log.iter().filter_map(hit).collect()
}

#[test]
fn it_reaches_each_once_with_less_each_time_and_stops_at_its_count_a_gap_or_a_wall() {
    assert_eq!(victims(chained("@.dd.d.d", 2)), [(2, 8.0), (3, 4.0), (5, 2.0)]);
    assert_eq!(victims(chained("@.dd..d", 9)), [(2, 8.0), (3, 4.0)]);
    assert_eq!(victims(chained("@.d#d", 9)), [(2, 8.0)]);
}

#[test]
fn it_hurts_a_friend_but_never_its_shooter() {
    assert_eq!(victims(chained("@.d.b", 9)), [(2, 8.0), (4, 4.0)]);
}

#[test]
fn a_tower_holds_fire_for_a_friend_that_the_chain_could_reach() {
    let shots = |drawing, jumps| chained(drawing, jumps).weapon(json!({ "range": 4 })).run_for(1.0).shots();
    assert_eq!([shots("T..d.d.b", 2), shots("T..d.d.b", 1), shots("T..d.d..b", 5), shots("T..d.d#b", 5)], [0, 1, 1, 1]);
}
