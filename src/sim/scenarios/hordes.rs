//! What changes once a table is large, and that nobody can tell.

use super::scene::{Scene, scene};
use crate::content::{Area, Factions};
use crate::sim::{DT, Workers};
use glam::Vec2;
use serde_json::json;

/// Of the dead, some are in the crowd and some are not; and the crowd has others in it.
fn mixed_horde() -> Scene {
    let row = format!("{}\n", ".".repeat(200));
    let towers = format!("{}\n", "....T.....".repeat(20));
    let group = |actor: &str, count: u32| json!({ "actor": actor, "from": "gate", "count": count, "every": 0 });
    let friends = json!({ "actor": "g", "from": "gate", "count": 500, "every": 0, "faction": "hostage" });
    let enemy = |body, flies| json!({ "faction": "enemy", "health": { "max": 30 }, "body": body, "move": { "speed": 3, "flies": flies } });
    scene(&format!("{}{towers}", row.repeat(19)).repeat(8))
        .actor("g", json!({ "mind": { "idle": "wander" } }))
        .actor("b", enemy(json!({ "radius": 0.3 }), true))
        .actor("o", enemy(json!({ "radius": 0.9 }), false))
        .weapon(json!({ "pellets": 60, "spread": 360, "reload": 0.05, "speed": 6, "splash": 0.8, "damage": 0.1 }))
        .with(json!({
            "spawners": { "gate": { "rect": [0, 0, 200, 160] } },
            "waves": [{ "delay": 0, "groups": [group("g", 27_000), group("b", 200), group("o", 50), friends] }],
        }))
}

#[test]
fn a_horde_that_comes_at_once_is_in_the_order_of_the_map_after_that_tick() {
    let night = mixed_horde().run_for(DT);
    let at = &night.world().actors.body.at;
    assert!(at.len() > 27_000 && at.is_sorted_by_key(|at| at.y as u32));
}

#[test]
fn a_search_of_a_horde_finds_each_of_the_factions_asked_for_once_and_nobody_else() {
    let (night, mut rng) = (mixed_horde().run_for(3.0 * DT), fastrand::Rng::with_seed(1));
    let (actors, query) = (&night.world().actors, night.sim.physics().query());
    for _ in 0..200 {
        let (centre, range) = (Vec2::new(rng.f32(), rng.f32()) * 220.0 - 10.0, rng.f32() * 12.0);
        let among = Factions(rng.u64(..16));
        let members = || (0..actors.len()).filter(|&row| among.contains(actors.tags.faction[row]));
        let mut found = Vec::new();
        query.each_in_range(among, centre, range, |row, _| found.push(row));
        found.sort_unstable();
        let is_in_range = |&row: &usize| actors.body.at[row].distance_squared(centre) <= range * range;
        assert_eq!(found, Vec::from_iter(members().filter(is_in_range)));

        let area = Area { min: centre, max: centre + range / 4.0 };
        let inside = Vec::from_iter(members().filter(|&row| area.contains(actors.body.at[row])));
        assert!(query.anyone_in(among, area).map_or(inside.is_empty(), |row| inside.contains(&row)));
    }
}

#[test]
fn threads_change_nothing_in_a_sorted_horde_under_a_hail_of_bullets() {
    let checksum = |threads: usize| {
        let mut night = mixed_horde().actor("T", json!({ "gun": { "ally_check": false } })).begin();
        night.sim.set_workers(Workers::new(threads));
        night.wait(52.0 * DT);
        assert!(night.world().bullets.len() > 20_000, "{}", night.world().bullets.len());
        night.sim.checksum()
    };
    assert_eq!(checksum(1), checksum(3));
}
