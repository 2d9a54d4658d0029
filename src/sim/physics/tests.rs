//! Holds the fast path to rapier's own answer: a plain world with a collider for every wall tile and every actor.

use super::Step;
use crate::content::{Factions, Outline, test_level};
use crate::cpu::BATCH;
use crate::map::{Tile, centre_of};
use crate::sim::{Setup, Sim, rng::random_heading};
use glam::Vec2;
use proptest::prelude::{ProptestConfig, Strategy, any, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, QueryFilter, Ray};
use serde_json::json;

const SIDE: usize = 24;

fn random_yard(rng: &mut fastrand::Rng) -> Sim {
    let map: Vec<String> =
        (0..SIDE).map(|_| (0..SIDE).map(|_| if rng.u8(..12) == 0 { '#' } else { '.' }).collect()).collect();
    let crowding = rng.usize(1..400);
    let spots: Vec<_> = (0..crowding).map(|_| [rng.f32(), rng.f32()].map(|share| 0.01 + share * 23.9)).collect();
    let spots = spots.into_iter().filter(|&[x, y]| map[y as usize].as_bytes()[x as usize] == b'.');
    let kinds = ["mite", "mite", "man", "man", "man", "man", "man", "man", "giant", "plank"];
    let place: Vec<_> = spots.map(|at| json!({ "actor": rng.choice(kinds), "at": at })).collect();
    let actors = json!({
        "mite": { "body": { "radius": 0.05 } },
        "man": { "body": { "radius": 0.3 }, "faction": "enemy" },
        "giant": { "body": { "radius": 0.9 } },
        "plank": { "body": { "size": [2.5, 0.2] } },
    });
    Sim::new(test_level(json!({ "map": map, "place": place, "actors": actors })).into(), &Setup::with_seed(1))
}

fn plain_world(sim: &Sim) -> PhysicsWorld {
    let (level, actors, mut world) = (sim.level(), &sim.world().actors, PhysicsWorld::default());
    let tiles = (-1..=SIDE as i32).flat_map(|y| (-1..=SIDE as i32).map(move |x| glam::IVec2::new(x, y)));
    for tile in tiles.filter(|&tile| level.map.tile(tile) == Tile::Wall) {
        world.insert_collider(ColliderBuilder::cuboid(0.5, 0.5).translation(centre_of(tile)), None);
    }
    for row in 0..actors.len() {
        let collider = match level[actors.tags.kind[row]].body.unwrap().outline {
            Outline::Round { radius } => ColliderBuilder::ball(radius),
            Outline::Box { size } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
        };
        world.insert_collider(collider.translation(actors.body.at[row]), None);
    }
    world.step();
    world
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_cast_equals_that_of_a_plain_query_pipeline(seed in any::<u64>().no_shrink()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sim = random_yard(&mut rng);
        let (plain, query) = (plain_world(&sim), sim.physics().query());
        for _ in 0..1000 {
            let (from, heading) = (Vec2::new(rng.f32(), rng.f32()) * SIDE as f32, random_heading(&mut rng));
            let length = rng.choice([0.1, 0.9, 3.0, 40.0]).unwrap();
            let ours = query.sweep(from, heading, length, |_| Vec2::ZERO, |_, _| false).map(|cast| cast.distance);
            let theirs = plain.cast_ray(&Ray::new(from, heading), length, true, QueryFilter::default()).map(|hit| hit.1);
            prop_assert!((ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0)).abs() < 1e-3, "{ours:?} against {theirs:?}");
        }
    }

    #[test]
    fn the_broad_phase_keeps_every_step_that_meets_something_and_drops_others(seed in any::<u64>().no_shrink()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sim = random_yard(&mut rng);
        let (query, mut dropped) = (sim.physics().query(), 0);
        for length in [0.02, 0.1, 0.4, 0.9, 3.0].repeat(8) {
            let steps = [(); BATCH].map(|()| (Vec2::new(rng.f32(), rng.f32()) * 26.0 - 1.0, random_heading(&mut rng)));
            let batch = steps.map(|(from, heading)| Step { from, heading, length, bullet: 0 });
            let kept: Vec<usize> = query.broad_phase(&batch).collect();
            for (_, &(from, heading)) in steps.iter().enumerate().filter(|(place, _)| !kept.contains(place)) {
                prop_assert_eq!(query.sweep(from, heading, length, |_| Vec2::ZERO, |_, _| false), None);
                dropped += 1;
            }
        }
        prop_assert!(dropped > 100);
    }

    #[test]
    fn everyone_in_range_is_found_once(seed in any::<u64>().no_shrink()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sim = random_yard(&mut rng);
        for _ in 0..100 {
            let (centre, range) = (Vec2::new(rng.f32(), rng.f32()) * 40.0 - 8.0, rng.f32() * 12.0);
            let mut found = Vec::new();
            sim.physics().query().each_in_range(Factions::ALL, centre, range, |row, _| found.push(row));
            found.sort_unstable();
            let at = &sim.world().actors.body.at;
            let scanned: Vec<_> = (0..at.len()).filter(|&row| at[row].distance_squared(centre) <= range * range).collect();
            prop_assert_eq!(found, scanned);
        }
    }
}
