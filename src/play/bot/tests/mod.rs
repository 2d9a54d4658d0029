//! The bot in small scenes, each with one thing to get right.

mod every_night_ends;
mod objectives;
mod planning;
mod random_level;
mod wardens;

use std::sync::Arc;

use serde_json::{Value, json};

use crate::content::test_level;
use crate::play::{Session, Skill};
use crate::sim::{Event, Outcome, Setup, ticks};

/// `W` is the warden, `d` a dummy, `h` a hostage, `c` a crate and `b` a brute. `more` adds keys to the level.
fn scene(rows: &[&str], more: Value) -> Value {
    let marks = rows.iter().zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (mark, x, y)));
    let place: Vec<Value> = marks
        .filter(|(mark, ..)| mark.is_alphabetic())
        .map(|(mark, x, y)| json!({ "actor": mark, "at": [f64::from(x) + 0.5, f64::from(y) + 0.5] }))
        .collect();
    let (body, dash) = (json!({ "radius": 0.3 }), json!({}));
    let mut level = json!({
        "map": rows.iter().map(|row| row.replace(char::is_alphabetic, ".")).collect::<Vec<_>>(),
        "place": place,
        "towers": [],
        "boons": [],
        "weapons": { "pistol": { "damage": 10, "reload": 0.25, "range": 10, "speed": 30 } },
        "actors": {
            "W": { "faction": "player", "health": { "max": 100 }, "body": body, "move": { "speed": 5 },
                   "control": { "weapons": ["pistol"], "dash": dash } },
            "d": { "faction": "enemy", "health": { "max": 30 }, "body": body },
            "r": { "extends": "d", "move": { "speed": 3 } },
            "b": { "extends": "r", "health": { "max": 150 }, "mind": { "sight": 30 }, "melee": { "damage": 40 } },
            "h": { "faction": "hostage", "health": { "max": 1 }, "body": body, "move": { "speed": 4 }, "hostage": {} },
            "c": { "health": { "max": 30 }, "body": { "size": [1, 1] } },
            "t": { "faction": "player", "gun": { "weapon": "pistol" }, "build": { "cost": 50, "upgrades_to": "T" } },
            "T": { "extends": "t", "gun": { "weapon": "cannon" }, "build": { "upgrades_to": null } }
        }
    });
    level["weapons"]["cannon"] = json!({ "extends": "pistol", "reload": 0.05 });
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    level
}

fn play(level: &Value, skill: Skill, seed: u64) -> (Option<Outcome>, Vec<Event>) {
    let mut session = Session::new(Arc::new(test_level(level.clone())), &Setup::with_seed(seed), Some(skill));
    let mut events = Vec::new();
    while session.sim().world().outcome.is_none() && session.sim().ticks() < ticks(90.0) {
        session.tick_alone(&mut ());
        events.extend(session.sim().events());
    }
    (session.sim().world().outcome, events)
}

#[track_caller]
fn expert_wins(level: &Value) -> Vec<Event> {
    let runs = (1..=3).map(|seed| play(level, Skill::Expert, seed));
    runs.inspect(|(outcome, _)| assert_eq!(*outcome, Some(Outcome::Won))).flat_map(|(_, events)| events).collect()
}

fn road(delay: Value, more: Value) -> Value {
    let mut keys = json!({
        "spawners": { "gate": [0.5, 2.5] },
        "routes": { "road": { "points": [[0.5, 2.5], [23.5, 2.5]] } },
        "waves": vec![json!({ "delay": delay, "groups": [{ "actor": "r", "count": 5, "from": "gate", "route": "road" }] }); 2],
    });
    keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let open = "........................";
    scene(&[open, open, open, open, "............W..........."], keys)
}

#[test]
fn it_hunts_round_walls_and_escorts_a_hostage() {
    let rows = ["W.....#.....h.", "......#.......", "......#...d...", "..............", "..d..........."];
    expert_wins(&scene(&rows, json!({ "zones": [{ "rect": [0, 3, 2, 2], "does": "rescue" }] })));
}

#[test]
fn it_finds_another_angle_when_a_hostage_is_before_or_behind_its_target() {
    for line in ["W...h..d......", "W......dh.....", "W.....hdh....."] {
        let open = "..............";
        let zones = json!({ "zones": [{ "rect": [0, 5, 2, 2], "does": "rescue" }] });
        expert_wins(&scene(&[open, open, open, line, open, open, open], zones));
    }
}

#[test]
fn it_kites_brutes_that_kill_a_warden_who_stands_still() {
    let open = "....................";
    let level =
        scene(&["b..................b", open, open, open, "..........W.........", open, open, open, open], json!({}));
    expert_wins(&level);
    assert!(matches!(play(&level, Skill::None, 1).0, Some(Outcome::Lost(_))));
}

#[test]
fn it_shoots_across_water_and_through_a_crate_in_its_way() {
    expert_wins(&scene(&["W...#.........~~~", "....c.........~d~", "....#.........~~~"], json!({})));
}

#[test]
fn it_walks_round_a_restart_zone() {
    let rows = ["W.........................#d", "..........................#.", "............................"];
    let events = expert_wins(&scene(&rows, json!({ "zones": [{ "rect": [3, 0, 2, 2], "does": "restart_wave" }] })));
    assert!(!events.iter().any(|event| matches!(event, Event::WaveRestart(_))));
}

#[test]
fn it_builds_and_upgrades_before_it_calls_a_wave() {
    let events = expert_wins(&road(json!("call"), json!({ "money": 100, "towers": ["t"] })));
    assert!(matches!(events.iter().find(|event| !matches!(event, Event::Spawn { .. })), Some(Event::Build { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Upgrade { .. })));
    assert!(!events.iter().any(|event| matches!(event, Event::Refuse { .. })));
}

#[test]
fn it_takes_a_boon_where_standing_still_declines_one() {
    let buffs = json!({ "zeal": { "damage": 2, "boon": {} } });
    let level = road(json!(1), json!({ "buffs": buffs, "boons": ["zeal"], "rules": { "boon_every": 1 } }));
    assert!(expert_wins(&level).iter().any(|event| matches!(event, Event::Boon { .. })));
    let (outcome, events) = play(&level, Skill::None, 1);
    assert_eq!(outcome, Some(Outcome::Won));
    assert!(!events.iter().any(|event| matches!(event, Event::Boon { .. } | Event::Fire { .. })));
}

#[test]
fn no_bot_fires_sooner_than_it_can_react() {
    for skill in [Skill::Novice, Skill::Expert] {
        let level = Arc::new(test_level(scene(&["W...d"], json!({}))));
        let mut session = Session::new(level, &Setup::with_seed(1), Some(skill));
        let fires = |_: &u32| session.tick_alone(&mut ()) && !session.sim().world().bullets.at.is_empty();
        let first_shot = (0..200).find(fires).expect("it should fire");
        assert!(first_shot >= ticks(skill.limits().unwrap().reaction), "{skill} fired at tick {first_shot}");
    }
}

#[test]
fn it_copes_with_a_warden_that_lacks_any_one_component() {
    for component in ["health", "body", "move", "faction"] {
        let mut level = road(json!(0), json!({ "money": 100, "towers": ["t"] }));
        level["actors"]["W"].as_object_mut().unwrap().remove(component);
        assert_eq!(play(&level, Skill::Expert, 1).0, Some(Outcome::Won), "with no {component}");
    }
    let mut unarmed = road(json!("call"), json!({}));
    unarmed["actors"]["W"]["control"] = json!({ "weapons": [] });
    assert_eq!(play(&unarmed, Skill::Novice, 1).0, Some(Outcome::Won));
}

#[test]
fn it_breaks_a_crate_for_a_gun_before_it_calls_a_wave() {
    let mut level = road(json!("call"), json!({ "pickups": { "prize": { "gives": { "weapon": "cannon" } } } }));
    level["actors"]["c"]["drops"] = json!([{ "pickup": "prize" }]);
    level["place"].as_array_mut().unwrap().push(json!({ "actor": "c", "at": [20.5, 4.5] }));
    let events = expert_wins(&level);
    let first = events.iter().find(|event| matches!(event, Event::Take { .. } | Event::WaveStart(_)));
    assert!(matches!(first, Some(Event::Take { .. })), "{first:?}");
}

#[test]
fn in_a_stalemate_it_builds_beside_what_no_warden_can_hurt() {
    let mut alone = scene(&[".....", "...d."], json!({ "money": 50, "towers": ["t"] }));
    expert_wins(&alone);
    alone["place"].as_array_mut().unwrap().push(json!({ "actor": "W", "at": [0.5, 0.5] }));
    alone["weapons"]["blank"] = json!({ "extends": "pistol", "damage": 0 });
    alone["actors"]["W"]["control"]["weapons"] = json!(["blank"]);
    expert_wins(&alone);
}

#[test]
fn in_a_stalemate_it_trails_a_hostage_across_a_zone_that_is_too_small_for_both() {
    let zones = json!({ "zones": [{ "rect": [6.35, 2.35, 0.3, 0.3], "does": "rescue" }] });
    expert_wins(&scene(&["..........", "..........", "Wh........", "..........", ".........."], zones));
}
