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
