//! Defaults, `extends`, and replacing what is built in.

use super::{assert_says, errors, kind, lane};
use crate::content::{Alert, Components, Delay, FactionId, Idle, Level, Strategy, test_level};
use serde_json::{Value, json};

fn with_actors(actors: Value) -> Value {
    json!({ "map": ["..."], "actors": actors })
}

#[test]
fn what_is_left_out_takes_its_default() {
    let mut file = lane(json!({ "weapons": { "dart": { "damage": 4, "reload": 1, "range": 5, "speed": 9 } } }));
    file["actors"]["post"] = json!({ "gun": { "weapon": "dart" }, "mind": {} });
    let level = test_level(file);
    let (post, group) = (kind(&level, "post"), &level.groups[0]);
    let (gun, mind) = (post.gun.as_ref().unwrap(), post.mind.as_ref().unwrap());
    let dart = &level[gun.weapon];
    assert_eq!((level.lives, level.wave_count, level.waves[0].delay), (20, Some(1), Delay::DEFAULT));
    assert_eq!((group.after, group.every, group.burst, level.routes[0].route.jitter), (0.0, 1.0, 1, 0.25));
    assert_eq!((level[post.faction].name.as_str(), post.escape_cost), ("neutral", 1));
    assert_eq!(post.components, Components::GUN | Components::MIND);
    assert_eq!((gun.strategy, gun.ally_check, gun.save_shots, gun.muzzle), (Strategy::Nearest, true, true, 0.5));
    assert_eq!((mind.sight, mind.idle, mind.alert), (10.0, Idle::Stand, Alert::Chase));
    assert_eq!((dart.damage, dart.pellets, level[dart.damage_type].as_str()), ([4.0; 2], 1, "kinetic"));
}

#[test]
fn extending_merges_objects_replaces_lists_and_removes_nulls() {
    let level = test_level(with_actors(json!({
        "child": { "extends": "base", "health": { "resist": { "fire": null, "holy": 1 } }, "drops": [], "move": null },
        "base": {
            "health": { "max": 30, "resist": { "fire": 0.5, "frost": 0.25 } },
            "drops": [{ "pickup": "ammo" }],
            "move": { "speed": 2 },
        },
    })));
    let child = kind(&level, "child");
    let health = child.health.as_ref().unwrap();
    let mut resist: Vec<_> = health.resist.iter().map(|&(sort, share)| (level[sort].as_str(), share)).collect();
    resist.sort_by_key(|&(sort, _)| sort);
    assert_eq!((health.max, resist), (30.0, vec![("frost", 0.25), ("holy", 1.0)]));
    assert_eq!((child.components, kind(&level, "base").drops.len()), (Components::HEALTH, 1));
}

#[test]
fn extending_its_own_name_starts_from_the_built_in_and_a_plain_definition_replaces_it() {
    let extended = test_level(with_actors(json!({ "warden": { "extends": "warden", "health": { "max": 7 } } })));
    let warden = kind(&extended, "warden");
    assert!(warden.control.is_some() && warden.health.as_ref().unwrap().max == 7.0);
    assert_eq!(kind(&test_level(with_actors(json!({ "warden": {} }))), "warden").components, Components::empty());
}

#[test]
fn replacing_any_built_in_with_the_barest_definition_is_no_error() {
    let level = test_level(json!({ "map": ["."] }));
    let weapon = json!({ "damage": 1, "reload": 1, "range": 1, "speed": 1 });
    // Each is replaced in one of four levels, while those listed beside it, such as its upgrades, are not.
    for first in 0..4 {
        let table = |names: Vec<&String>, bare: &Value| {
            Value::from_iter(names.into_iter().skip(first).step_by(4).map(|name| (name, bare.clone())))
        };
        let replaced = test_level(json!({
            "map": ["."],
            "actors": table(level.kinds.iter().map(|kind| &kind.name).collect(), &json!({})),
            "weapons": table(level.weapons.iter().map(|weapon| &weapon.name).collect(), &weapon),
            "buffs": table(level.buffs.iter().map(|buff| &buff.name).collect(), &json!({})),
            "factions": table(level.factions.iter().map(|faction| &faction.name).collect(), &json!({})),
        }));
        assert_eq!((replaced.kinds.len(), replaced[FactionId::PLAYER].name.as_str()), (level.kinds.len(), "player"));
    }
}

#[test]
fn a_mistake_that_many_inherit_is_reported_once() {
    let actors = json!({ "a": { "move": { "sped": 1 } }, "b": { "extends": "a" }, "c": { "extends": "b" } });
    assert_eq!(errors(with_actors(actors)).iter().count(), 1);
}

#[test]
fn definitions_that_cannot_work_are_refused() {
    for (actors, words) in [
        (json!({ "a": { "extends": "b" }, "b": { "extends": "a" } }), "extends `a`, which leads back"),
        (json!({ "a": { "extends": "wraden" } }), "did you mean `warden`"),
        (json!({ "a": { "extends": "a" } }), "unknown actor"),
        (json!({ "a": { "extends": "warden", "body": { "size": [1, 1] } } }), r#"`"radius": null` removes it"#),
        (json!({ "a": { "body": {} } }), "needs one of `radius`, `size`"),
        (json!({ "a": { "melee": { "damage": [9, 3] } } }), "write [3, 9]"),
        (json!({ "a": { "on_death": [{ "spawn": "a", "call": 3 }] } }), "cannot have both"),
        (json!({ "a": { "look": { "tint": "#+12345" } } }), "must be a colour"),
        (json!({ "a": { "build": { "cost": 1, "upgrades_to": "b" } }, "b": {} }), "has no `build`"),
        (json!({ "a": { "build": { "cost": 1, "upgrades_to": "b" } }, "b": { "extends": "a" } }), "lead back"),
        (json!({ "a": { "build": { "cost": 1 }, "on_death": [{ "spawn": "warden" }] } }), "placed but not spawned"),
    ] {
        assert_says(errors(with_actors(actors)), words);
    }
}

#[test]
fn an_upgrade_is_not_offered_as_a_tower_of_its_own() {
    let level = test_level(with_actors(
        json!({ "a": { "build": { "cost": 1, "upgrades_to": "b" } }, "b": { "build": { "cost": 1 } } }),
    ));
    let is_offered = |name| level.towers.iter().any(|&id| level[id].name == name);
    assert!(is_offered("a") && !is_offered("b"));
}

#[test]
fn replacing_a_tower_does_not_put_its_old_upgrades_on_sale() {
    let offered = |level: Level| level.towers.iter().map(|&id| level[id].name.clone()).collect::<Vec<_>>();
    let usual = offered(test_level(with_actors(json!({}))));
    assert_eq!(offered(test_level(with_actors(json!({ &usual[0]: { "build": { "cost": 1 } } })))), usual);
}

#[test]
fn an_actor_of_a_levels_own_is_no_branch_of_a_built_in_tower_unless_it_extends_one() {
    let upgrades = |dragon: Value| {
        let level = test_level(with_actors(json!({ "dragon": dragon })));
        let is_offered = level.towers.iter().any(|&tower| level[tower].name == "dragon");
        (kind(&level, "brazier_3").upgrades().len(), is_offered)
    };
    assert_eq!(upgrades(json!({ "build": { "cost": 5 } })), (1, true));
    assert_eq!(upgrades(json!({ "extends": "dragon", "build": { "cost": 5 } })), (2, false));
}

#[test]
fn a_warden_may_have_the_name_of_what_a_boon_not_on_offer_spawns() {
    assert!(kind(&test_level(with_actors(json!({ "shade": { "extends": "warden" } }))), "shade").control.is_some());
}
