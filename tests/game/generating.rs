//! `generate`, and the tables that `export` hands to a designer.

use crate::program::Program;

#[test]
fn a_generated_night_is_the_same_each_time_and_passes_check() {
    let game = Program::new();
    let night = game.run("generate --seed 7").out;
    assert_eq!(game.run("generate --depth 1 --seed 7").out, night);
    assert!(["generate --seed 8", "generate --seed 7 --depth 2"].iter().all(|other| game.run(other).out != night));
    game.write("night.json", night);
    let checked = game.run("check night.json");
    assert_eq!((checked.code, &*checked.err), (Some(0), ""));
}

#[test]
fn the_expert_wins_the_first_night_and_leaves_with_its_reward() {
    let game = Program::new();
    let mut night: serde_json::Value = serde_json::from_str(&game.run("generate --seed 7").out).unwrap();
    let reward = night["triggers"].as_array_mut().unwrap().last_mut().unwrap();
    assert!(reward["do"][0]["give"]["boon"].is_string(), "{reward}");
    reward["do"][0]["give"]["money"] = 1_000_000.into();
    game.write("night.json", night);
    let report = &game.json_lines("simulate night.json --json")[0];
    assert!(report["outcome"] == "won" && report["money"].as_u64().unwrap() > 900_000, "{report}");
}

#[test]
fn a_night_that_no_vigil_has_is_bad_usage() {
    let game = Program::new();
    for depth in [0, 6] {
        let ran = game.run(&format!("generate --seed 1 --depth {depth}"));
        assert_eq!((ran.code, &*ran.out), (Some(2), ""));
        assert!(ran.err.contains("from 1 to 5"), "{}", ran.err);
    }
}

#[test]
fn the_tables_are_exported_with_the_campaign() {
    let game = Program::new();
    assert_eq!(game.run("export copy").code, Some(0));
    assert_eq!(game.read("copy/vigil.json"), include_str!("../../data/vigil.json"));
}
