//! The rules that follow from the level alone.

use super::{group, kind, lane, walker};
use crate::content::{Area, Boost, Delay, End, FactionId, Level, ZoneRole, test_level};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

#[test]
fn a_group_is_hostile_if_it_can_be_killed_and_the_player_attacks_its_faction() {
    let ghost = json!({ "faction": "enemy", "move": { "speed": 2 } });
    let groups = [json!({}), json!({ "faction": "player" }), json!({ "actor": "ghost" })].map(group);
    let level = test_level(lane(json!({
        "actors": { "walker": walker(), "ghost": ghost },
        "waves": [{ "groups": groups }],
        "place": [{ "actor": "walker", "at": [2.5, 1.5] }, { "actor": "walker", "at": [3.5, 1.5], "faction": "player" }],
    })));
    let enemy = kind(&level, "walker").faction;
    let groups: Vec<_> = level.groups.iter().map(|it| (level.group_faction(it), level.is_hostile_group(it))).collect();
    assert_eq!(groups, [(enemy, true), (FactionId::PLAYER, false), (enemy, false)]);
    assert_eq!([0, 1].map(|index| level.placement_faction(&level.place[index])), [enemy, FactionId::PLAYER]);
}

/// One group, from `spawner`, on a route through `points`, in an open field.
fn field(points: Value, spawner: [f32; 2], toward: Option<&str>) -> Level {
    test_level(lane(json!({
        "map": vec![".".repeat(20); 10],
        "spawners": { "gate": spawner },
        "routes": { "road": { "points": points } },
        "waves": [{ "groups": [group(json!({ "toward": toward }))] }],
    })))
}

fn exit(level: &Level) -> Option<(End, Vec2)> {
    let group = &level.groups[0];
    Some((level.destinations(group).next()?.1, level.exit_points(group).next()?))
}

#[test]
fn a_group_runs_for_the_end_that_it_names_or_else_the_farther_one() {
    let (west, east) = (vec2(0.5, 0.5), vec2(16.5, 0.5));
    let exit_from = |x, toward| exit(&field(json!([[0.5, 0.5], [16.5, 0.5]]), [x, 3.5], toward));
    assert_eq!(exit_from(2.5, None), Some((End::End, east)));
    assert_eq!(exit_from(14.5, None), Some((End::Start, west)));
    assert_eq!(exit_from(2.5, Some("start")), Some((End::Start, west)));
    assert_eq!(exit(&test_level(lane(json!({ "waves": [{ "groups": [group(json!({ "route": null }))] }] })))), None);
}

#[test]
fn the_farther_end_is_measured_along_the_route_and_not_as_the_crow_flies() {
    let (start, spawner, end) = (vec2(0.5, 0.5), vec2(10.5, 0.5), vec2(10.5, 4.5));
    let level = field(json!([[0.5, 0.5], [18.5, 0.5], [18.5, 4.5], [10.5, 4.5]]), spawner.into(), None);
    assert!(spawner.distance(end) < spawner.distance(start));
    assert_eq!(exit(&level), Some((End::End, end)));
}

#[test]
fn whoever_starts_at_the_mouth_of_a_loop_runs_all_of_it() {
    let join = |toward| {
        let level = field(json!([[0.5, 0.5], [4.5, 0.5], [4.5, 3.5], [0.5, 3.5], [0.5, 0.5]]), [0.5, 0.5], toward);
        let group = &level.groups[0];
        level.join_along(group.toward, group.routes[0], vec2(0.5, 0.5))
    };
    assert_eq!([join(None), join(Some("start"))], [0.0, 14.0]);
}

#[test]
fn armour_comes_off_before_resistance_and_does_not_stop_a_burn() {
    let health = json!({ "max": 50, "armor": 4, "resist": { "fire": 0.25 } });
    let level = test_level(json!({ "map": ["."], "actors": { "it": { "health": health } } }));
    let health = kind(&level, "it").health.as_ref().unwrap();
    let fire = health.resist[0].0;
    let other = level.weapons.iter().map(|weapon| weapon.damage_type).find(|&it| it != fire).unwrap();
    assert_eq!([fire, other].map(|damage_type| health.hit_damage(12.0, damage_type, 0.0)), [6.0, 8.0]);
    assert_eq!([4.0, 100.0].map(|extra_armor| health.hit_damage(12.0, fire, extra_armor)), [3.0, 0.0]);
    assert_eq!([fire, other].map(|damage_type| health.burn_damage(12.0, damage_type)), [9.0, 12.0]);
}

#[test]
fn a_round_flies_half_as_far_again_as_its_boosted_range() {
    let weapon = json!({ "damage": 1, "reload": 1, "range": 6, "speed": 9 });
    let level = test_level(json!({ "map": ["."], "weapons": { "dart": weapon } }));
    let dart = level.weapons.iter().find(|weapon| weapon.name == "dart").unwrap();
    assert_eq!([1.0, 2.0].map(|range| dart.flight_distance(&Boost { range, ..Boost::NONE })), [9.0, 18.0]);
}

#[test]
fn a_wave_past_the_listed_ones_has_the_default_delay_and_pays_only_bounties() {
    let mut paying = walker();
    paying["bounty"] = json!(3);
    let level = test_level(lane(json!({
        "actors": { "walker": paying },
        "waves": [{ "delay": "call", "reward": 40 }],
        "recurring": [group(json!({ "add": 1, "add_health": 0.5 }))],
        "wave_count": 2,
    })));
    let figures = |wave| {
        let bounties: u64 = level.batches(wave).map(|batch| level.batch_bounty(batch)).sum();
        (level.wave_delay(wave), level.wave_reward(wave), bounties, level.wave_totals(wave))
    };
    assert_eq!([1, 2].map(figures), [(Delay::Call, 40, 21, (7, 210.0)), (Delay::DEFAULT, 0, 24, (8, 360.0))]);
}

#[test]
fn zones_are_found_by_their_role() {
    let zones = json!([{ "rect": [1, 1, 1, 1], "does": "no_build" }, { "rect": [5, 1, 2, 1], "does": "rescue" }]);
    let level = test_level(lane(json!({ "zones": zones })));
    let rescue: Vec<_> = level.zone_areas(ZoneRole::Rescue).collect();
    assert_eq!(rescue, [Area { min: vec2(5.0, 1.0), max: vec2(7.0, 2.0) }]);
}

#[test]
fn a_weapon_may_set_how_far_its_round_flies() {
    let weapon = json!({ "damage": 1, "reload": 1, "range": 6, "speed": 9, "overflight": 3 });
    let level = test_level(json!({ "map": ["."], "weapons": { "dart": weapon } }));
    assert_eq!(level.weapons.iter().find(|it| it.name == "dart").unwrap().flight_distance(&Boost::NONE), 18.0);
}

#[test]
fn a_level_may_set_the_lives_that_each_star_asks_for() {
    let level = test_level(json!({ "map": ["."], "rules": { "second_star": 0.1, "third_star": 0.7 } }));
    assert_eq!([1, 2, 13, 14, 25].map(|left| level.rules.stars(left, 20)), [1, 2, 2, 3, 3]);
}
