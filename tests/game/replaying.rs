//! Recording with `simulate`, and `replay --verify`.

use crate::program::Program;
use crate::simulating::turret_lane;
use serde_json::json;
use std::fs;

fn record(program: &Program) -> Vec<serde_json::Value> {
    let mut level = turret_lane();
    level["money"] = json!(200);
    level["rules"] = json!({ "boon_every": 1 });
    level["place"] = json!([{ "actor": "warden", "at": [8.5, 2.5] }]);
    program.write("lane.json", level);
    let played = program.json_lines("simulate lane.json --json --seed 5 --difficulty hard --record run.replay");
    fs::remove_file(program.path("lane.json")).unwrap();
    played
}

#[test]
fn a_replay_needs_no_other_file_and_gives_the_same_report() {
    let program = Program::new();
    let played = record(&program);
    assert_eq!(program.json_lines("replay run.replay --verify --json"), played);
}

#[test]
fn a_file_that_is_not_a_whole_replay_is_refused_by_name() {
    let program = Program::new();
    record(&program);
    let good = fs::read(program.path("run.replay")).unwrap();
    for (bytes, cause) in [(&good[..good.len() / 2], "damaged"), (b"{}", "not a Graveyard Shift replay")] {
        fs::write(program.path("bad.replay"), bytes).unwrap();
        let ran = program.run("replay bad.replay --verify");
        assert!(ran.code == Some(1) && ran.err.contains("bad.replay") && ran.err.contains(cause), "{}", ran.err);
    }
}
