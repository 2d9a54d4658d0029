//! The bot with other guns, dashes and curses than the plain warden's.

use super::{expert_wins, play, road, scene};
use crate::play::Skill;
use crate::sim::{Event, Outcome};
use serde_json::json;

const OPEN: &str = "....................";

#[test]
fn with_a_gun_of_an_arms_length_it_walks_up_to_what_could_hit_back() {
    let mut level = scene(&[OPEN, OPEN, "W............d...d..", OPEN, OPEN], json!({}));
    level["weapons"]["pistol"]["range"] = 1.8.into();
    level["actors"]["d"]["melee"] = json!({ "damage": 10 });
    let events = expert_wins(&level);
    assert!(events.iter().any(|event| matches!(event, Event::Hit { .. })));
    // Well before a stalemate would have made it.
    assert!(events.iter().filter(|event| matches!(event, Event::Fire { .. })).count() < 3 * 12);
}

#[test]
fn it_dashes_to_strike_only_if_its_dash_does() {
    let mut level = scene(&[OPEN, OPEN, ".........d..........", "........W.d.........", OPEN, OPEN], json!({}));
    let dashes = |events: Vec<Event>| events.iter().any(|event| matches!(event, Event::Dash { .. }));
    assert!(!dashes(expert_wins(&level)));
    level["weapons"]["stamp"] = json!({ "extends": "pistol", "splash": 3 });
    level["buffs"] = json!({ "stamping": { "on_dash": [{ "blast": "stamp" }] } });
    level["actors"]["W"]["traits"] = json!(["stamping"]);
    assert!(dashes(expert_wins(&level)));
}

#[test]
fn it_shoots_the_others_before_one_that_answers_each_hit() {
    let mut level =
        scene(&[OPEN, "...m................", "W...................", ".........d..........", OPEN], json!({}));
    let first_hit = |level: &_| {
        play(level, Skill::Expert, 1).1.into_iter().find_map(|event| match event {
            Event::Hit { who, .. } => Some(who.at.x),
            _ => None,
        })
    };
    level["actors"]["m"] = json!({ "extends": "d" });
    assert_eq!(first_hit(&level), Some(3.5));
    level["weapons"]["shards"] = json!({ "extends": "pistol", "damage": 20, "pellets": 16, "spread": 360 });
    level["buffs"] = json!({ "answer": { "on_hurt": [{ "volley": "shards" }] } });
    level["actors"]["m"]["traits"] = json!(["answer"]);
    assert_eq!(first_hit(&level), Some(9.5));
}

#[test]
fn it_stays_by_towers_that_would_sleep_without_it() {
    let mut level = road(json!(3), json!({ "lives": 1 }));
    level["place"].as_array_mut().unwrap().push(json!({ "actor": "T", "at": [19.5, 0.5] }));
    level["weapons"]["blank"] = json!({ "extends": "pistol", "damage": 0 });
    level["actors"]["W"]["control"]["weapons"] = json!(["blank"]);
    level["buffs"] = json!({ "lonely": { "tether": 5, "boon": { "for": "towers" } } });
    level["triggers"] = json!([{ "when": { "time": 0 }, "do": [{ "give": { "boon": "lonely" } }] }]);
    expert_wins(&level);
    assert!(matches!(play(&level, Skill::None, 1).0, Some(Outcome::Lost(_))));
}
