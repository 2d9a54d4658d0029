//! The bot in set pieces.

use super::{expert_wins, scene};
use crate::sim::Event;
use serde_json::{Value, json};

fn on_entering(rect: [u32; 4], action: Value) -> Value {
    json!({ "when": { "enter": rect }, "do": [action] })
}

#[test]
fn it_steps_on_the_plate_that_opens_the_way_and_round_the_pit() {
    let rows = ["......#....", "W..........", "......#..d.", "......#....", "......#....", "......#...."];
    let triggers =
        [on_entering([0, 5, 1, 1], json!({ "open": "door" })), on_entering([0, 3, 4, 1], json!({ "lose": "" }))];
    expert_wins(&scene(&rows, json!({ "gates": { "door": { "rect": [6, 1, 1, 1] } }, "triggers": triggers })));
}

#[test]
fn it_breaks_the_seal_and_makes_for_the_way_out() {
    let mut level = scene(
        &["c...W...#.......", "................"],
        json!({
            "gates": { "door": { "rect": [8, 1, 1, 1] } },
            "waves": [{ "delay": 0, "lasts": 999 }],
            "triggers": [{ "when": { "dead": "seal" }, "do": [{ "open": "door" }] }, on_entering([15, 0, 1, 1], json!({ "win": "" }))],
        }),
    );
    level["place"][0]["name"] = "seal".into();
    expert_wins(&level);
}

#[test]
fn it_guards_an_altar_and_never_shoots_it() {
    let open = "..............................";
    let mut level = scene(
        &["W.............................", open, "........................a.....", open, open],
        json!({
            "spawners": { "crypt": [29.5, 2.5] },
            "waves": [{ "delay": "call", "groups": [{ "actor": "b", "count": 4, "every": 6, "after": 6, "from": "crypt" }] }],
            "triggers": [{ "when": { "dead": "altar" }, "do": [{ "lose": "" }] }],
        }),
    );
    level["actors"]["a"] = json!({ "faction": "player", "health": { "max": 700 }, "body": { "radius": 0.4 } });
    level["place"][1]["name"] = "altar".into();
    let is_ours = |event: &Event| matches!(*event, Event::Hit { who, by, .. } if (who.id.slot, by.slot) == (1, 0));
    assert!(!expert_wins(&level).iter().any(is_ours));
}

#[test]
fn it_leaves_a_lever_alone_that_would_only_let_the_dead_through() {
    let mut level = super::road(json!(1), json!({ "gates": { "door": { "rect": [20, 2, 1, 1] } } }));
    level["triggers"] = json!([on_entering([23, 4, 1, 1], json!({ "open": "door" }))]);
    assert!(!expert_wins(&level).iter().any(|event| matches!(event, Event::Gate { .. })));
}
