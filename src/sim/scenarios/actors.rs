//! Components, factions, minds and bodies.

use super::scene::{Night, scene, when};
use crate::content::Components;
use crate::map::Tile;
use crate::sim::state::Steer;
use crate::sim::{DT, Event, Outcome};
use glam::Vec2;
use serde_json::{Value, json};

fn door() -> Value {
    let mind = json!({
        "sight": 2, "watches": ["player"], "on_spot": [{ "disable": "body" }], "on_lose": [{ "enable": "body" }]
    });
    json!({ "body": { "size": [1, 1], "blocks_sight": true }, "mind": mind })
}

#[test]
fn a_door_made_of_components_opens_for_a_friend_and_shuts_behind() {
    let mut night = scene("@....D.......#d").actor("D", door()).begin();
    let is_open = |night: &Night| !night.world().actors.tags.components[night.rows("D")[0]].contains(Components::BODY);
    night.walk(Vec2::X, 1.2);
    assert!(is_open(&night));
    night.walk(Vec2::X, 2.0);
    assert!(night.at("@").x > 10.0 && !is_open(&night));
}

#[test]
fn a_shut_door_stops_sight_and_a_pushing_crowd() {
    let night = scene(">...D.....T.b").actor("D", door()).wave(json!([{ "count": 60, "every": 0 }])).run_for(8.0);
    assert_eq!(night.shots(), 0);
    assert!(night.rows("g").iter().all(|&row| night.world().actors.body.at[row].x < 4.0));
}

#[test]
fn a_levels_own_faction_fights_whom_it_lists() {
    let cult = json!({ "factions": { "cult": { "attacks": ["enemy"] } } });
    let night = scene("b.T...d").with(cult).actor("T", json!({ "faction": "cult" })).run_for(2.0);
    assert_eq!((night.deaths("d"), night.hits("b")), (1, 0));
}

#[test]
fn a_convert_turns_on_its_kin_and_no_longer_counts_as_hostile() {
    let night = scene("T..x....d")
        .with(json!({ "weapons": { "psalm": { "extends": "w", "convert": 1, "range": 4 } } }))
        .actor("T", json!({ "gun": { "weapon": "psalm" } }))
        .actor("x", json!({ "extends": "d", "gun": { "weapon": "w" } }))
        .run_for(3.0);
    assert_eq!((night.hits("x"), night.deaths("d"), night.outcome()), (0, 1, Some(Outcome::Won)));
}

#[test]
fn minds_look_four_times_a_second_and_not_all_at_once() {
    let night = scene(&format!("b{}", "d".repeat(30))).actor("d", json!({ "mind": { "sight": 40 } })).run_for(1.0);
    let spots = when!(night, Event::Spot { .. });
    assert_eq!(spots.len(), 30);
    assert!(spots.iter().all(|&tick| tick <= 15 && spots.iter().filter(|&&other| other == tick).count() <= 3));
}

#[test]
fn a_target_in_sight_is_found_behind_any_number_of_nearer_hidden_ones() {
    let hidden = format!(".........#{}\n", "d".repeat(8)).repeat(8);
    let drawing = format!("{hidden}x.......T#........\n{hidden}");
    let night = scene(&drawing).actor("x", json!({ "extends": "d" })).run_for(5.0);
    assert_eq!((night.deaths("x"), night.shots()), (1, 1));
}

#[test]
fn a_mind_loses_a_target_that_has_died() {
    let night = scene("d....b #####. .....d").actor("d", json!({ "mind": {}, "gun": { "weapon": "w" } })).run_for(3.0);
    assert_eq!(night.deaths("b"), 1);
    assert!(!when!(night, Event::Lose { .. }).is_empty());
    assert!(night.world().actors.mind.target.iter().all(Option::is_none));
}

#[test]
fn a_call_brings_friends_who_cannot_see_the_target() {
    let caller = json!({ "extends": "d", "mind": { "on_spot": [{ "call": 4 }] } });
    let night =
        scene("x......b ........ .####### g.......").actor("x", caller).actor("g", json!({ "mind": {} })).run_for(8.0);
    assert!(night.at("g").distance(night.at("b")) < 1.0, "{}", night.at("g"));
}

#[test]
fn a_chaser_searches_where_it_last_saw_its_target_and_then_gives_up() {
    let mut night =
        scene("g.......@ ########. .........").actor("g", json!({ "mind": { "sight": 8.5, "patience": 1 } })).begin();
    night.wait(0.3);
    night.walk(Vec2::Y, 0.5);
    night.walk(Vec2::NEG_X, 2.5);
    night.wait(1.5);
    assert!(night.at("g").x > 7.0, "{}", night.at("g"));
    night.wait(15.0);
    assert_eq!(night.world().actors.motion.steer[night.rows("g")[0]], Steer::Stand);
}

#[test]
fn a_chaser_walks_round_water_and_fixed_bodies() {
    for barrier in ["~", "c"] {
        let drawing = "g..X..b ...X... ...X... .......".replace('X', barrier);
        let night = scene(&drawing)
            .actor("c", json!({ "body": { "radius": 0.5 } }))
            .actor("g", json!({ "mind": {} }))
            .run_for(8.0);
        assert!(night.at("g").distance(night.at("b")) < 1.0, "{barrier}: {}", night.at("g"));
    }
}

#[test]
fn a_patrol_walks_its_points_in_a_loop() {
    let patrol = json!({ "place": [{ "actor": "g", "at": [0.5, 0.5], "patrol": [[5.5, 0.5], [0.5, 2.5]] }] });
    let mut night = scene("...... #####. ......")
        .with(patrol)
        .actor("g", json!({ "mind": { "idle": "patrol", "stroll": 1 } }))
        .begin();
    let mut visits = Vec::new();
    for _ in 0..1000 {
        night.wait(DT);
        visits.extend([[5.5, 0.5], [0.5, 2.5]].iter().position(|&point| night.at("g").distance(point.into()) < 0.7));
    }
    visits.dedup();
    assert_eq!(visits[..4], [0, 1, 0, 1]);
}

#[test]
fn a_wanderer_strolls_and_bounces_off_walls() {
    let mut night =
        scene("..... ..g.. .....").actor("g", json!({ "mind": { "idle": "wander", "stroll": 0.5 } })).begin();
    let mut walked = 0.0;
    for _ in 0..3600 {
        night.wait(DT);
        walked += night.world().actors.body.velocity[0].length() * DT;
    }
    assert!((54.0..=60.1).contains(&walked), "{walked}");
}

#[test]
fn a_crowd_and_a_giant_get_through_a_one_tile_gap_and_never_into_a_wall() {
    let room = ".......#..............\n".repeat(5);
    let mut night = scene(&format!("{room}>...................b.\n{room}"))
        .actor("x", json!({ "extends": "g", "body": { "radius": 1.4 } }))
        .wave(json!([{ "count": 120, "every": 0 }, { "actor": "x" }]))
        .begin();
    for _ in 0..40 * 60 {
        night.wait(DT);
        assert!(night.world().actors.body.at.iter().all(|&at| night.sim.level().map.tile_at(at) == Tile::Floor));
    }
    assert_eq!(night.world().actors.body.at.iter().filter(|at| at.x < 8.0).count(), 0);
}

#[test]
fn bodies_on_one_point_push_each_other_apart() {
    let night =
        scene("....... ....... ...>... ....... .......").wave(json!([{ "count": 12, "every": 0 }])).run_for(3.0);
    let at = &night.world().actors.body.at;
    let nearest = (0..12).flat_map(|a| (0..a).map(move |b| at[a].distance(at[b]))).fold(f32::MAX, f32::min);
    assert!(nearest > 0.55, "{nearest}");
}

#[test]
fn an_ability_warns_and_then_acts() {
    let bomb =
        json!({ "abilities": [{ "after": 0, "windup": 0.5, "within": 2, "do": [{ "blast": "w" }, { "die": true }] }] });
    let night = scene("b.d....d").weapon(json!({ "splash": 3 })).actor("d", bomb).run_for(2.0);
    assert_eq!(when!(night, Event::WindUp { .. })[0] + 30, when!(night, Event::Blast { .. })[0]);
    assert_eq!((night.deaths("b"), night.deaths("d")), (1, 1));
}
