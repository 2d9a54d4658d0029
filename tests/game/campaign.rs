//! The built-in levels do what they are there for. Their balance is measured, in docs/campaign.md.

use crate::program::Program;
use serde_json::Value;
use std::fs::File;
use std::io::{BufRead, BufReader};

fn outcomes(arguments: &str) -> Vec<Value> {
    let runs = Program::new().json_lines(&format!("simulate {arguments} --json"));
    runs.iter().map(|run| run["outcome"].clone()).collect()
}

#[test]
fn standing_still_loses_the_first_night() {
    assert_eq!(outcomes("first_watch --bot none --runs 2"), ["lost"; 2]);
}

#[test]
fn a_novice_wins_the_first_night() {
    assert_eq!(outcomes("first_watch --bot novice --runs 2"), ["won"; 2]);
}

fn nights() -> Vec<String> {
    let campaign =
        jsonc_parser::parse_to_serde_value::<Value>(include_str!("../../data/campaign.json"), &Default::default());
    let nights: Vec<String> = serde_json::from_value(campaign.unwrap()["nights"].take()).unwrap();
    assert!(nights.len() >= 8);
    nights
}

fn wins(night: &str, bot: &str, runs: u32) -> usize {
    outcomes(&format!("{night} --bot {bot} --runs {runs}")).iter().filter(|outcome| *outcome == "won").count()
}

/// The last night is meant to be lost now and then.
#[test]
fn the_expert_wins_every_night_on_two_seeds_of_three() {
    for night in nights() {
        assert!(wins(&night, "expert", 3) >= 2, "{night}");
    }
}

#[test]
#[ignore = "a long run, for .ci/release"]
fn two_experts_and_four_win_every_night_at_least_six_times_in_ten() {
    for (night, players) in nights().iter().flat_map(|night| [(night, 2), (night, 4)]) {
        assert!(wins(&format!("{night} --players {players}"), "expert", 10) >= 6, "{night} for {players}");
    }
}

#[test]
#[ignore = "a long run, for .ci/release"]
fn over_ten_seeds_the_expert_nearly_always_wins_and_standing_still_never_does() {
    for night in nights() {
        assert!(wins(&night, "expert", 10) >= 8 && wins(&night, "none", 10) == 0, "{night}");
    }
}

#[test]
fn only_the_lane_without_claims_wastes_rounds_and_leaks() {
    let game = Program::new();
    let run = &game.json_lines("simulate two_lanes --json --events events.jsonl")[0];
    let waste = |weapon: &str| {
        let shots = &run["weapons"].as_array().unwrap().iter().find(|it| it["weapon"] == weapon).unwrap()["shots"];
        shots["wasted"].as_f64().unwrap() / shots["fired"].as_f64().unwrap()
    };
    assert!(waste("saving") < 0.02 && waste("careless") > 0.3, "{run}");

    const DIVIDING_WALL: f64 = 8.5;
    let events = game.read("events.jsonl");
    let events = events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let escapes: Vec<_> = events.filter(|event| event["event"] == "escape").collect();
    assert!(escapes.len() >= 10, "{} escaped", escapes.len());
    assert!(escapes.iter().all(|escape| escape["at"][1].as_f64().unwrap() > DIVIDING_WALL));
}

/// The outcome, and the most hostiles that were alive at once.
fn great_rising(night: &str, bot: &str) -> (Value, i32) {
    let game = Program::new();
    let arguments = format!("simulate great_rising --night {night} --bot {bot} --json --events events.jsonl");
    let outcome = game.json_lines(&arguments)[0]["outcome"].take();
    let (mut alive, mut most) = (0, 0);
    for line in BufReader::new(File::open(game.path("events.jsonl")).unwrap()).lines().map(Result::unwrap) {
        if ["the_many", "old_bones"].iter().any(|kind| line.contains(kind)) {
            alive += i32::from(line.contains(r#""event":"spawn""#)) - i32::from(line.contains(r#""event":"death""#));
            most = most.max(alive);
        }
    }
    (outcome, most)
}

fn assert_reaches_its_size_and_is_won_only_by_playing(night: &str, size: i32) {
    let (outcome, most) = great_rising(night, "expert");
    assert_eq!(outcome, "won");
    assert!((size..=size + size / 50).contains(&most), "{most} alive in {night}");
    assert_eq!(great_rising(night, "none").0, "lost");
}

#[test]
fn the_smallest_great_rising_has_ten_thousand_alive_and_is_won_only_by_playing() {
    assert_reaches_its_size_and_is_won_only_by_playing("ten_thousand", 10_000);
}

#[test]
#[ignore = "a long run, for .ci/release"]
fn the_larger_great_risings_reach_their_sizes_and_are_won_only_by_playing() {
    assert_reaches_its_size_and_is_won_only_by_playing("thirty_thousand", 30_000);
    assert_reaches_its_size_and_is_won_only_by_playing("hundred_thousand", 100_000);
}
