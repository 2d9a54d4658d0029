//! Patrols, searchers, hunters and followers reach any goal that has a way.

use crate::content::test_level;
use crate::map::{FloodFill, Map, Tile, centre_of, tile_of};
use crate::sim::scenarios::scene::{Night, Scene, scene};
use crate::sim::{DT, Edition};
use fastrand::Rng;
use glam::{IVec2, Vec2, vec2};
use serde_json::{Value, json};

fn patrol(at: Vec2, to: Vec2) -> Value {
    json!({ "actor": "p", "at": at.to_array(), "patrol": [to.to_array(), at.to_array()] })
}

fn with_patrols(mut scene: Scene, patrols: impl IntoIterator<Item = Value>) -> Scene {
    scene.level["place"].as_array_mut().unwrap().extend(patrols);
    scene.actor("p", json!({ "extends": "g", "mind": { "idle": "patrol", "stroll": 1 } }))
}

/// The seconds until an actor is within a tile of a place.
fn time_to(night: &mut Night, name: &str, goal: Vec2) -> Option<f32> {
    (0..7200)
        .find(|_| {
            night.wait(DT);
            night.at(name).distance(goal) < 1.0
        })
        .map(|ticks| ticks as f32 * DT)
}

#[test]
fn a_patrol_goes_round_a_wall_at_any_distance() {
    let drawing = ["..", ".#", ".#", ".#", ".."].map(|start| format!("{start}{}", ".".repeat(120))).join(" ");
    let (home, far) = (vec2(0.5, 2.5), vec2(121.5, 2.5));
    let scene = with_patrols(scene(&drawing), [patrol(home, far)]);
    let mut night = scene.clone().begin();
    for goal in [far, home] {
        assert!((60.0..63.0).contains(&time_to(&mut night, "p", goal).unwrap()));
    }
    assert!(scene.run_under(Edition::FIRST, 20.0).at("p").x < 1.0);
}

/// Walls, and fixed bodies of three shapes on the middles of tiles.
fn random_yard(rng: &mut Rng, side: usize) -> (Scene, Map) {
    let mut rows = vec![vec!['.'; side]; side];
    for _ in 0..side * side / 40 {
        let (x, y, is_level, mark) =
            (rng.usize(..side), rng.usize(..side), rng.bool(), rng.choice("##~ckx".as_bytes()).unwrap());
        for step in 0..rng.usize(1..12) {
            let (x, y) = if is_level { (x + step, y) } else { (x, y + step) };
            rows[y % side][x % side] = char::from(*mark);
        }
    }
    let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
    let solid =
        test_level(json!({ "map": rows.iter().map(|row| row.replace(char::is_alphabetic, "#")).collect::<Vec<_>>() }));
    let scene = scene(&rows.join(" "))
        .actor("k", json!({ "body": { "size": [0.8, 0.8] } }))
        .actor("x", json!({ "body": { "size": [1, 1] } }));
    (scene, solid.map)
}

/// Two places with a way between them.
fn random_trip(rng: &mut Rng, solid: &Map) -> (Vec2, Vec2) {
    let floor: Vec<IVec2> = solid.all_tiles().filter(|&tile| solid.tile(tile) == Tile::Floor).collect();
    let from = *rng.choice(&floor).unwrap();
    let reached: Vec<_> = FloodFill::on_foot(solid, [from].into_iter()).tiles().collect();
    (centre_of(from), centre_of(*rng.choice(&reached).unwrap()))
}

#[test]
fn each_of_a_hundred_patrols_reaches_its_own_goal() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let (yard, solid) = random_yard(&mut rng, 70);
        let trips: Vec<_> = (0..100).map(|_| random_trip(&mut rng, &solid)).collect();
        let mut night = with_patrols(yard, trips.iter().map(|&(from, to)| patrol(from, to))).begin();
        let mut on_the_way: Vec<_> = night.rows("p").into_iter().zip(trips).collect();
        while !on_the_way.is_empty() && night.sim.ticks() < 9000 {
            night.wait(0.1);
            on_the_way.retain(|&(row, (_, to))| night.world().actors.body.at[row].distance(to) > 0.8);
        }
        let stuck: Vec<_> = on_the_way.iter().map(|&(row, trip)| (night.world().actors.body.at[row], trip)).collect();
        assert!(stuck.is_empty(), "seed {seed}: {stuck:?}");
    }
}

#[test]
fn hunters_followers_and_runners_of_any_size_and_speed_cross_a_random_yard() {
    for seed in 0..90 {
        let mut rng = Rng::with_seed(seed);
        let (mut yard, solid) = random_yard(&mut rng, 30);
        let (from, to) = random_trip(&mut rng, &solid);
        let (speed, radius) = (rng.choice([2, 5, 70]).unwrap(), rng.choice([0.25, 0.3, 0.45]).unwrap());
        yard.level["place"].as_array_mut().unwrap().push(json!({ "actor": "@", "at": to.to_array() }));
        let yard = yard
            .with(json!({ "spawners": { "gate": from.to_array() } }))
            .actor("g", json!({ "move": { "speed": speed }, "body": { "radius": radius } }));
        let yard = match seed % 3 {
            0 => yard,
            1 => yard
                .actor("g", json!({ "mind": { "idle": "follow", "sight": 0.1 } }))
                .with(json!({ "rules": { "stall": 999 } })),
            _ => yard.with(json!({ "routes": { "road": { "points": [to.to_array(), (to + 0.1).to_array()] } } })),
        };
        let mut night = yard.wave(json!([{}])).run_for(DT);
        let has_arrived = |night: &Night| !night.escapes().is_empty() || night.at("g").distance(night.at("@")) < 1.5;
        while !has_arrived(&night) {
            assert!(night.sim.ticks() < 7200, "seed {seed}: stuck at {} on the way to {to}", night.at("g"));
            night.wait(0.1);
        }
    }
}

#[test]
fn a_walker_finds_the_gap_beside_a_body_that_stands_between_tiles() {
    let mut yard = with_patrols(scene("####### ....... ....... #######"), [patrol(vec2(0.5, 1.5), vec2(6.5, 2.5))]);
    yard.level["place"].as_array_mut().unwrap().push(json!({ "actor": "k", "at": [3, 1.8] }));
    let mut night = yard.actor("k", json!({ "body": { "size": [1, 1] } })).begin();
    assert!(time_to(&mut night, "p", vec2(6.5, 2.5)).unwrap() < 4.0);
}

#[test]
fn a_patrol_with_no_way_to_a_point_goes_on_to_the_next() {
    let (home, far) = (vec2(0.5, 0.5), vec2(9.5, 0.5));
    let mut night = with_patrols(scene("......k..."), [patrol(home, far)])
        .actor("k", json!({ "body": { "size": [1, 1] } }))
        .begin();
    assert!(time_to(&mut night, "p", vec2(6.0, 0.5)).is_some() && time_to(&mut night, "p", home).is_some());
}

#[test]
fn a_friend_takes_the_door_and_a_foe_the_long_way_round() {
    let time = |faction| {
        let drawing = format!("{0} D{1}. {0}", ".".repeat(21), "#".repeat(19));
        let yard = with_patrols(scene(&drawing), [patrol(vec2(1.5, 0.5), vec2(1.5, 2.5))]);
        let mut night = yard.actor("D", json!({ "extends": "door" })).actor("p", json!({ "faction": faction }));
        night.level["place"].as_array_mut().unwrap().push(json!({ "actor": "m", "at": [10.5, 2.5] }));
        time_to(&mut night.begin(), "p", vec2(1.5, 2.5)).unwrap()
    };
    assert!(time("player") < 3.0);
    assert!((19.0..24.0).contains(&time("enemy")));
}

#[test]
fn a_searcher_has_time_for_the_long_way_to_where_it_saw_its_target() {
    let drawing = format!("g{0} {1}. b{0}", ".".repeat(60), "~".repeat(60));
    let vanishes = json!({ "abilities": [{ "after": 0.5, "windup": 0, "do": [{ "die": true }] }] });
    let mut night = scene(&drawing).actor("g", json!({ "mind": { "patience": 1 } })).actor("b", vanishes).begin();
    let seen_at = night.at("b");
    assert!(time_to(&mut night, "g", seen_at).is_some() && tile_of(night.at("g")).y == 2);
}

#[test]
fn a_hunter_that_spawns_in_a_boulder_by_a_wall_gets_out() {
    let mut night = scene("@........ .......k. .........")
        .actor("k", json!({ "body": { "radius": 2 } }))
        .with(json!({ "spawners": { "gate": [8.3, 1.9] } }))
        .wave(json!([{}]))
        .run_for(DT);
    assert!(time_to(&mut night, "g", vec2(0.5, 0.5)).is_some());
}

#[test]
fn giants_take_turns_through_a_gap() {
    let wall = format!("{0}#{0} ", ".".repeat(14)).repeat(4);
    for (seed, radius, speed) in [(1, 0.6, 1), (2, 0.75, 5), (3, 1.5, 1), (4, 1.5, 5)] {
        let night = scene(&format!("{wall} {}b {wall}", ".".repeat(28)))
            .with(json!({ "spawners": { "gate": { "rect": [6, 0, 5, 9] } } }))
            .actor("g", json!({ "move": { "speed": speed }, "body": { "radius": radius } }))
            .wave(json!([{ "count": 6, "every": 0 }]))
            .seed(seed)
            .run_for(60.0);
        let places: Vec<_> = night.rows("g").iter().map(|&row| night.world().actors.body.at[row]).collect();
        assert!(places.iter().all(|at| at.x > 15.0), "{radius} at {speed}: {places:?}");
    }
}
