//! What is legal but probably not meant.

use super::{assert_says, group, lane, load_text, walker};
use crate::content::Diagnostics;
use serde_json::{Value, json};

/// The warden is on the left, with a pond to shoot across in the middle and a sealed crypt on the right.
fn warnings(actor: Value, at: [f32; 2], zones: Value) -> Diagnostics {
    let level = json!({
        "map": ["############", "#...~~..#..#", "############"],
        "place": [{ "actor": "warden", "at": [1.5, 1.5] }, { "actor": "it", "at": at }],
        "actors": { "it": actor },
        "zones": zones,
    });
    load_text(level).unwrap().warnings
}

#[test]
fn a_hostile_that_nothing_can_reach_is_warned_of() {
    assert_says(warnings(walker(), [9.5, 1.5], json!([])), "nothing can reach the hostile `it`");
    assert_says(warnings(json!({ "faction": "enemy", "health": { "max": 1 } }), [2.5, 1.5], json!([])), "no `body`");
    assert!(warnings(walker(), [7.5, 1.5], json!([])).is_empty());
}

#[test]
fn a_hostage_with_no_way_to_a_rescue_zone_is_warned_of() {
    let hostage = || json!({ "faction": "hostage", "hostage": {}, "move": { "speed": 2 } });
    let rescue = |x: u8| json!([{ "rect": [x, 1, 1, 1], "does": "rescue" }]);
    assert_says(warnings(hostage(), [3.5, 1.5], json!([])), "the level has none");
    assert_says(warnings(hostage(), [7.5, 1.5], rescue(2)), "cut it off");
    assert_says(warnings(hostage(), [7.5, 1.5], rescue(6)), "the warden cannot walk to it");
    assert!(warnings(hostage(), [3.5, 1.5], rescue(2)).is_empty());
}

/// A level with nothing in its list of warnings, or with these words there.
#[track_caller]
fn assert_warns(level: &Value, words: Option<&str>) {
    let warnings = load_text(level).unwrap().warnings;
    match words {
        Some(words) => assert_says(warnings, words),
        None => assert!(warnings.is_empty(), "{warnings}"),
    }
}

fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

/// The warden in an open yard, and a wave of `it`, which is a walker with these changes.
fn duel(changes: Value) -> Value {
    json!({
        "map": vec![".".repeat(12); 5],
        "place": [{ "actor": "warden", "at": [0.5, 2.5] }],
        "spawners": { "gate": [9.5, 2.5] },
        "waves": [{ "groups": [{ "actor": "it", "from": "gate" }] }],
        "actors": { "it": with(walker(), changes), "rock": { "body": { "size": [1, 1] } }, "ghost": with(walker(), json!({ "disabled": ["health"] })) },
    })
}

#[test]
fn a_hostile_that_cannot_be_killed_is_warned_of_with_the_cause() {
    let ability = |action| json!([{ "after": 1, "do": [action] }]);
    let health = |more| json!({ "health": with(json!({ "max": 500 }), more) });
    for (changes, words) in [
        (json!({}), None),
        (json!({ "disabled": ["health"] }), Some("its `health` off, and nothing switches it on")),
        (json!({ "disabled": ["health"], "on_death": [{ "enable": "health" }] }), Some("`health` off")),
        (
            json!({ "disabled": ["health", "abilities"], "abilities": ability(json!({ "enable": "health" })) }),
            Some("`health` off"),
        ),
        (json!({ "disabled": ["health"], "abilities": ability(json!({ "enable": "health" })) }), None),
        (json!({ "disabled": ["health"], "mind": { "on_spot": [{ "enable": "health" }] } }), None),
        (json!({ "disabled": ["health"], "abilities": ability(json!({ "die": true })) }), None),
        (json!({ "mind": { "on_spot": [{ "disable": "health" }] } }), Some("switches its `health` off")),
        (json!({ "mind": { "on_spot": [{ "disable": "health" }], "on_lose": [{ "enable": "health" }] } }), None),
        (json!({ "disabled": ["body"] }), Some("its `body` off")),
        (health(json!({ "armor": 16 })), Some("too much `armor` or `resist`")),
        (health(json!({ "armor": 10 })), None),
        (health(json!({ "resist": { "kinetic": 1 } })), Some("too much `armor` or `resist`")),
        (health(json!({ "regen": 100 })), Some("more `regen`")),
        (health(json!({ "regen": 20 })), None),
        (with(health(json!({})), json!({ "abilities": ability(json!({ "heal": 200 })) })), Some("healed faster")),
        (json!({ "on_death": [{ "spawn": "it" }] }), Some("spawns itself again")),
        (json!({ "on_death": [{ "spawn": "ghost" }] }), Some("`ghost` has its `health` off")),
        (json!({ "on_death": [{ "spawn": "ghoul" }] }), None),
    ] {
        assert_warns(&duel(changes), words);
    }
}

#[test]
fn a_tower_counts_against_armour_if_it_can_be_paid_for_or_stands_in_range() {
    let armoured = || duel(json!({ "health": { "max": 50, "armor": 99 }, "move": null }));
    let brazier =
        |x| json!({ "place": [{ "actor": "warden", "at": [0.5, 2.5] }, { "actor": "brazier", "at": [x, 1.5] }] });
    assert_warns(&with(armoured(), json!({ "money": 80 })), None);
    assert_warns(&with(armoured(), json!({ "money": 79 })), Some("too much `armor`"));
    assert_warns(&with(armoured(), brazier(8.5)), None);
    assert_warns(&with(armoured(), brazier(1.5)), Some("nothing that can hurt it can reach"));
}

#[test]
fn a_hostile_is_out_of_reach_in_a_pocket_round_a_corner_or_behind_what_lasts() {
    let yard = |map: Value, gate: Value| with(duel(json!({})), json!({ "map": map, "spawners": { "gate": gate } }));
    let pocket = yard(json!(["######.#", "......#.", "......##"]), json!({ "rect": [3, 1, 5, 1] }));
    assert_warns(&pocket, Some("at [7.5, 1.5], in part of its spawner's area"));
    assert_warns(&yard(json!(["#####.", "#####~", "..~~~~"]), json!([5.5, 0.5])), Some("nothing can reach"));
    assert_warns(&yard(json!(["######", "######", "..~~~."]), json!([5.5, 2.5])), None);

    let barred = |body: &str| {
        let place = json!([{ "actor": "warden", "at": [0.5, 2.5] }, { "actor": body, "at": [3.5, 2.5] }]);
        with(yard(json!(["######", "######", "......"]), json!([5.5, 2.5])), json!({ "place": place }))
    };
    assert_warns(&barred("rock"), Some("nothing can reach"));
    assert_warns(&barred("crate"), None);
    assert_warns(&barred("door"), None);
    assert_warns(&with(barred("door"), json!({ "map": ["######", "######", ".~~..."] })), Some("nothing can reach"));
    assert_warns(&with(barred("door"), json!({ "map": ["######", "######", "..~..."] })), None);
}

#[test]
fn a_hunter_with_nobody_to_hunt_must_spawn_in_range_of_a_tower() {
    let tower = |x| with(duel(json!({})), json!({ "place": [{ "actor": "sentry", "at": [x, 2.5] }] }));
    assert_warns(&tower(0.5), Some("nothing can reach"));
    assert_warns(&tower(6.5), None);
}

#[test]
fn a_runner_needs_no_killing_and_no_rescue_zone_unless_it_can_never_move() {
    let running = |changes| lane(json!({ "actors": { "walker": with(walker(), changes) } }));
    assert_warns(&running(json!({ "disabled": ["health"] })), None);
    assert_warns(&running(json!({ "disabled": ["move"] })), Some("nothing can reach"));
    let procession = json!([{ "groups": [group(json!({})), group(json!({ "actor": "mourner" }))] }]);
    assert_warns(&lane(json!({ "waves": procession })), None);
}

#[test]
fn a_body_is_warned_of_where_runners_pass_through_it() {
    let placing = |actor, at: [f32; 2], group_changes| {
        let waves = json!([{ "groups": [group(group_changes), group(json!({ "from": "late", "toward": "end" }))] }]);
        let spawners = json!({ "gate": [1.5, 1.5], "late": [6.5, 1.5] });
        lane(json!({ "place": [{ "actor": actor, "at": at }], "waves": waves, "spawners": spawners }))
    };
    assert_warns(&placing("door", [3.5, 1.5], json!({})), Some("runners on the route `road` pass through this `door`"));
    assert_warns(&placing("keg", [3.5, 1.5], json!({})), Some("pass through this `keg`"));
    assert_warns(&placing("crate", [6.5, 2.5], json!({})), None);
    assert_warns(&placing("door", [3.5, 1.5], json!({ "actor": "mourner" })), None);
    assert_warns(&placing("door", [3.5, 1.5], json!({ "count": 0 })), None);
}

#[test]
fn a_timer_holds_a_wave_of_support_groups_open_and_a_capped_friend_holds_it_for_good() {
    let wave = |other| lane(json!({ "waves": [{ "groups": [group(json!({ "support": true })), group(other)] }] }));
    assert_warns(&wave(json!({ "faction": "neutral", "count": 1, "after": 180 })), None);
    assert_warns(&wave(json!({ "faction": "neutral", "count": 1 })), Some("but support groups"));
    assert_warns(&wave(json!({ "faction": "neutral", "max_alive": 2 })), None);
    assert_warns(&wave(json!({ "faction": "neutral", "max_alive": 2, "route": null })), Some("waits at `max_alive`"));
}

#[test]
fn hollow_waves_and_idle_keys_are_warned_of() {
    let wave = |changes| json!({ "waves": [{ "groups": [group(changes)] }] });
    let idle = |actor| json!({ "actors": { "walker": walker(), "it": actor }, "place": [{ "actor": "it", "at": [2.5, 1.5] }] });
    assert!(load_text(lane(json!({}))).unwrap().warnings.is_empty());
    for (changes, words) in [
        (wave(json!({ "faction": "neutral" })), "wave 1 has no hostile"),
        (wave(json!({ "count": 0 })), "wave 1 is empty"),
        (wave(json!({ "support": true })), "but support groups"),
        (wave(json!({ "route": null, "toward": "end" })), "`toward` does nothing"),
        (json!({ "wave_count": "endless" }), "wave 2 is empty"),
        (json!({ "wave_count": 0 }), "not all of the 1 listed"),
        (json!({ "waves": [], "recurring": [group(json!({}))] }), "set `wave_count`"),
        (idle(json!({ "on_death": [{ "enable": "gun" }] })), "switches `gun`"),
        (idle(json!({ "look": { "sprite": "gohul" } })), "did you mean `ghoul`"),
        (idle(json!({ "look": { "sound": "explsion" } })), "did you mean `explosion`"),
    ] {
        assert_says(load_text(lane(changes)).unwrap().warnings, words);
    }
    assert_says(load_text(json!({ "map": ["##"] })).unwrap().warnings, "no floor");
}
