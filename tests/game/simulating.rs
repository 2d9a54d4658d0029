//! `simulate`: its report, its files, and balance runs.

use crate::program::Program;
use serde_json::{Value, json};
use std::process::Stdio;

/// A turret kills the first wave. The second is too tough, and walks out.
pub fn turret_lane() -> Value {
    let group = json!({ "actor": "walker", "count": 4, "every": 0.5, "from": "gate", "route": "road" });
    let mut tough = group.clone();
    tough["health_scale"] = json!(1000);
    json!({
        "name": "Lane <script>alert('&')</script>",
        "map": ["............", "............", "............"],
        "spawners": { "gate": [0.5, 0.5] },
        "routes": { "<road>": { "points": [[0.5, 0.5], [1.5, 0.5]] }, "road": { "points": [[0.5, 0.5], [11.5, 0.5]] } },
        "place": [{ "actor": "turret", "at": [5.5, 2.5] }],
        "waves": [{ "delay": 0, "groups": [group] }, { "name": "<b>", "delay": 0, "groups": [tough] }],
        "weapons": { "bolt": { "damage": [10, 14], "reload": 0.2, "range": 8, "speed": 30 } },
        "actors": {
            "walker": { "faction": "enemy", "health": { "max": 10 }, "body": { "radius": 0.3 }, "move": { "speed": 6 }, "corpse": {} },
            "turret": { "faction": "player", "gun": { "weapon": "bolt" } }
        }
    })
}

pub fn with_lane() -> Program {
    let program = Program::new();
    program.write("lane.json", turret_lane());
    program
}

#[test]
fn the_report_the_events_and_the_dump_tell_the_same_story() {
    let program = with_lane();
    let report = &program.json_lines("simulate lane.json --json --events events.jsonl --dump dump.json")[0];
    let events: Vec<Value> = program.read("events.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let dump: Value = program.read("dump.json").parse().unwrap();
    let count = |name: &str| events.iter().filter(|event| event["event"] == name).count();

    assert_eq!((&report["outcome"], &report["lives"]), (&json!("won"), &json!(16)));
    assert_eq!((&report["waves"][0]["killed"], &report["waves"][1]["escaped"]), (&json!(4), &json!(4)));
    assert_eq!(["spawn", "death", "escape", "wave_end"].map(count), [9, 4, 4, 2]);
    assert_eq!(report["shots"]["fired"], count("fire"));
    assert_eq!(events.last().unwrap()["tick"], report["ticks"]);
    assert_eq!((&dump["actors"][0]["actor"], dump["corpses"].as_array().unwrap().len()), (&json!("turret"), 4));
    assert_eq!(report["graveyard"]["created"], 1 + dump["graveyard"].as_array().unwrap().len());
}

#[test]
fn a_run_stops_undecided_at_its_time_limit() {
    let report = &with_lane().json_lines("simulate lane.json --json --seconds 0.5")[0];
    assert_eq!((&report["outcome"], &report["ticks"]), (&json!("timeout"), &json!(30)));
}

#[test]
fn many_runs_come_in_order_and_match_each_seed_alone() {
    let program = with_lane();
    let alone = [7, 8, 9].map(|seed| program.json_lines(&format!("simulate lane.json --json --seed {seed}")).remove(0));
    assert_eq!(program.json_lines("simulate lane.json --json --seed 7 --runs 3"), alone);
    assert_ne!(alone[0]["checksum"], alone[1]["checksum"]);
}

#[test]
fn a_balance_run_points_out_the_spike_and_its_page_keeps_names_as_text() {
    let program = with_lane();
    let ran = program.run("simulate lane.json --runs 3 --report page.html");
    assert!(ran.out.contains("Won 3 of 3") && ran.out.contains("Spike in wave 2: 4.0 leaks"), "{}", ran.out);
    let page = program.read("page.html");
    assert!(["Lane &#60;script&#62;", "died at", "12 leaked at"].iter().all(|text| page.contains(text)), "{page}");
    assert!(!["<script", "<b>", "<road>", "http"].iter().any(|text| page.contains(text)), "{page}");
}

#[test]
fn a_difficulty_scales_health_and_lives_and_an_unknown_one_is_refused() {
    let program = with_lane();
    // Four of the eight walkers leak.
    for (name, lives, health) in [("easy", 40 - 4, 7.5), ("normal", 20 - 4, 10.0), ("hard", 10 - 4, 12.5)] {
        program.json_lines(&format!("simulate lane.json --json --difficulty {name} --seconds 0.02 --dump dump.json"));
        assert_eq!(program.read("dump.json").parse::<Value>().unwrap()["actors"][1]["health"], health);
        assert_eq!(program.json_lines(&format!("simulate lane.json --json --difficulty {name}"))[0]["lives"], lives);
    }
    let ran = program.run("simulate lane.json --difficulty brutal");
    assert!(ran.code == Some(1) && ran.err.contains("normal"), "{}", ran.err);
}

#[test]
fn options_that_make_no_sense_are_bad_usage() {
    let program = with_lane();
    let last_seed = format!("--seed {} --runs 2", u64::MAX);
    for options in ["--seconds nan", "--seconds=-1", "--runs 0", "--runs 2 --dump d", "--events f --dump f", &last_seed]
    {
        assert_eq!(program.run(&format!("simulate lane.json {options}")).code, Some(2), "{options}");
    }
}

#[test]
fn an_output_that_cannot_be_written_fails_and_loses_nothing() {
    let program = with_lane();
    program.write("old.jsonl", "kept");
    for (options, named) in
        [("--events old.jsonl --dump no/folder/d.json", "no/folder"), ("--record ./lane.json", "lane")]
    {
        let ran = program.run(&format!("simulate lane.json {options}"));
        assert!(ran.code == Some(1) && ran.err.contains(named), "{}", ran.err);
    }
    assert_eq!((program.read("old.jsonl"), program.read("lane.json")), ("kept".into(), turret_lane().to_string()));
}

#[test]
fn a_closed_pipe_ends_the_runs_quietly() {
    let (program, (reader, writer)) = (with_lane(), std::io::pipe().unwrap());
    drop(reader);
    let ran = program.command("simulate lane.json --json --runs 1000000").stdout(Stdio::from(writer)).output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(0), Vec::new()));
}
