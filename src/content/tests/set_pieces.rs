//! Mistakes in triggers, gates and the other keys of set pieces, and the warnings of what can never happen or end.

use super::{assert_says, errors, group, lane, load_text, walker};
use crate::content::{Pack, PackFiles};
use serde_json::{Value, json};

fn trigger(when: Value, action: Value) -> Value {
    json!({ "when": when, "do": [action] })
}

/// The lane with a warden at its far end, and a gate across it between him and the spawner.
fn gated(triggers: Value, more: Value) -> Value {
    let mut level = lane(json!({
        "gates": { "door": { "rect": [5, 1, 1, 2] } },
        "place": [{ "actor": "warden", "at": [8.5, 2.5] }],
        "triggers": triggers,
    }));
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    level
}

fn opens(when: Value) -> Value {
    trigger(when, json!({ "open": "door" }))
}

#[track_caller]
fn assert_silent(level: Value) {
    let warnings = load_text(level).unwrap().warnings;
    assert!(warnings.is_empty(), "{warnings}");
}

#[test]
fn each_mistake_is_named() {
    let now = || json!({ "time": 0 });
    let tower = |next: Value| json!({ "build": { "cost": 1, "upgrades_to": next } });
    let named = json!({ "actor": "crate", "at": [2.5, 2.5], "name": "altar" });
    let waiting = |name, other| group(json!({ "name": name, "wait_for": { "cleared": other } }));
    for (changes, words) in [
        (json!({ "triggers": [trigger(now(), json!({ "open": "dor" }))] }), "did you mean `door`"),
        (json!({ "triggers": [opens(json!({ "dead": "alter" }))], "place": [named] }), "did you mean `altar`"),
        (json!({ "place": [named, named] }), "another placed actor is called `altar`"),
        (json!({ "triggers": [opens(json!({ "cleared": "van" }))] }), "no group has the `name` `van`"),
        (json!({ "triggers": [opens(json!({ "time": 1, "flag": "a" }))] }), "cannot have both"),
        (json!({ "triggers": [opens(json!({ "enter": [1, 1, 0, 1] }))] }), "size must be above 0"),
        (json!({ "triggers": [opens(json!({ "all": vec![now(); 17] }))] }), "at most 16"),
        (json!({ "triggers": vec![opens(now()); 1001] }), "at most 1000"),
        (json!({ "triggers": [trigger(now(), json!({ "spawn": "warden", "at": "gate" }))] }), "has `control`"),
        (json!({ "triggers": [trigger(now(), json!({ "spawn": "walker", "route": "road" }))] }), "needs `at`"),
        (json!({ "gates": { "door": { "rect": [3, 2, 1, 1] } } }), "covers only wall"),
        (json!({ "gates": { "door": { "rect": [1, 1, 1, 1], "open": true } } }), "the spawner `gate` is in the gate"),
        (json!({ "gates": { "door": { "rect": [8, 2, 1, 1] } } }), "is in the shut gate `door`"),
        (json!({ "map": vec![".".repeat(600); 600] }), "a map with gates may have at most"),
        (json!({ "theme": "marhs" }), "did you mean `marsh`"),
        (json!({ "waves": [{ "groups": [{ "one_of": [] }] }] }), "at least 1"),
        (
            json!({ "waves": [{ "groups": [{ "one_of": [group(json!({ "name": "a" })), waiting("b", "c")] }, waiting("c", "a")] }] }),
            "circle",
        ),
        (
            json!({ "actors": { "walker": walker(), "a": tower(json!(["b", "c"])), "b": tower(json!(null)), "c": tower(json!("a")) } }),
            "lead back",
        ),
        (
            json!({ "actors": { "walker": { "extends": "ghoul", "phases": [{ "below": 0.5, "becomes": "warden" }] } } }),
            "only one of them has `control`",
        ),
    ] {
        assert_says(errors(gated(json!([]), changes)), words);
    }
}

#[test]
fn what_can_never_happen_is_warned_of() {
    let relay = |from, to| trigger(json!({ "flag": from }), json!({ "set": to }));
    let post = json!({ "place": [{ "actor": "post", "at": [2.5, 2.5], "name": "post" }], "actors": { "walker": walker(), "post": {} } });
    for (triggers, more, words) in [
        (json!([]), json!({}), "nothing that can happen opens the gate `door`"),
        (json!([opens(json!({ "wave_start": 2 }))]), json!({}), "there is no wave 2"),
        (json!([relay("a", "b"), relay("b", "a")]), json!({}), "nothing that can happen sets the flag `a`"),
        (json!([opens(json!({ "enter": [1, 1, 2, 2] }))]), json!({}), "the warden cannot walk into"),
        (json!([opens(json!({ "enter": [50, 1, 2, 2] }))]), json!({}), "outside the map"),
        (json!([opens(json!({ "enter": [1, 1, 2, 2], "faction": "hostage" }))]), json!({}), "nobody is of the faction"),
        (json!([opens(json!({ "dead": "post" }))]), post.clone(), "cannot die"),
        (json!([trigger(json!({ "time": 0 }), json!({ "heal": 1 }))]), post, "no warden to take it"),
        (json!([trigger(json!({ "time": 0 }), json!({ "set": "a" }))]), json!({}), "no trigger waits for the flag"),
        (json!([{ "when": { "time": 5 }, "repeat": true, "do": [] }]), json!({}), "`repeat` does nothing"),
        (json!([trigger(json!({ "time": 0 }), json!({ "say": "墓" }))]), json!({}), "font lacks"),
        (json!([]), json!({ "buffs": { "a": { "boon": { "needs": "fury" } } } }), "`a` is never offered"),
    ] {
        assert_says(load_text(gated(triggers, more)).unwrap().warnings, words);
    }
}

#[test]
fn a_wave_that_waits_behind_a_gate_for_its_own_end_is_warned_of() {
    let stuck = json!([opens(json!({ "wave_end": 1 }))]);
    assert_says(load_text(gated(stuck.clone(), json!({}))).unwrap().warnings, "nothing can reach the hostile `walker`");
    assert_silent(gated(stuck.clone(), json!({ "waves": [{ "lasts": 9, "groups": [group(json!({}))] }] })));
    assert_silent(gated(stuck, json!({ "actors": { "walker": { "extends": "ghoul", "move": { "flies": true } } } })));
    for when in [json!({ "wave_start": 1 }), json!({ "time": 99 }), json!({ "enter": [7, 1, 1, 1] })] {
        assert_silent(gated(json!([opens(when)]), json!({})));
    }
}

#[test]
fn a_hostile_that_cannot_be_killed_is_no_fault_where_the_night_ends_all_the_same() {
    let boss = |health: Value| json!({ "walker": { "extends": "ghoul", "health": health } });
    let hunter = json!({ "actor": "walker", "from": "gate" });
    let level = |triggers: Value, wave: Value, health: Value| {
        gated(triggers, json!({ "gates": {}, "towers": [], "waves": [wave], "actors": boss(health) }))
    };
    let (wave, armoured) = (json!({ "groups": [hunter] }), json!({ "armor": 9999 }));
    assert_says(load_text(level(json!([]), wave.clone(), armoured.clone())).unwrap().warnings, "too much `armor`");
    let shielded = level(json!([]), wave.clone(), json!({ "shield": 9999, "recharge": 0.01 }));
    assert_says(load_text(shielded).unwrap().warnings, "has its `shield` back");
    assert_silent(level(json!([trigger(json!({ "time": 9 }), json!({ "win": "Dawn." }))]), wave, armoured.clone()));
    assert_silent(level(json!([]), json!({ "lasts": 9, "groups": [hunter] }), armoured));
    assert_silent(level(json!([]), json!({ "lasts": 9 }), json!({})));
}

#[test]
fn a_level_is_offered_the_released_twelve_boons_and_its_own_unless_it_asks_for_all() {
    let offered = |changes| load_text(lane(changes)).unwrap().level.boons.len();
    assert_eq!(offered(json!({})), 12);
    assert_eq!(offered(json!({ "buffs": { "mine": { "extends": "tallow" } } })), 13);
    assert_eq!(offered(json!({ "buffs": { "mine": { "boon": { "extra": true } } } })), 12);
    assert!(offered(json!({ "boons": "all" })) > 12);
}

#[test]
fn a_shared_actor_needs_its_gate_only_in_a_level_that_uses_it() {
    let load_with = |actor: &str, more: Value| {
        let mut files = PackFiles::new("pack");
        let mut level = gated(json!([]), more);
        level["waves"] = json!([{ "groups": [group(json!({ "actor": actor }))] }]);
        let cast =
            json!({ "keeper": { "extends": "ghoul", "phases": [{ "below": 0.5, "do": [{ "open": "door" }] }] } });
        for (path, json) in [
            ("pack.json", json!({ "name": "P", "nights": ["one"] })),
            ("levels/one.json", level),
            ("actors.json", cast),
        ] {
            files.insert(path, json.to_string().into_bytes());
        }
        Pack::load(files).err()
    };
    assert!(load_with("keeper", json!({})).is_none() && load_with("ghoul", json!({ "gates": {} })).is_none());
    assert_says(load_with("keeper", json!({ "gates": {} })).unwrap(), "a level that has no gate called `door`");
}
