//! Packs and included files, through the commands.

use crate::program::Program;
use serde_json::{Value, json};
use std::fs;

/// A night that pays 25 for a crab which nobody need stop.
fn night(lives: u32) -> Value {
    json!({
        "map": ["...."],
        "lives": lives,
        "spawners": { "gate": [0.5, 0.5] },
        "routes": { "road": { "points": [[0.5, 0.5], [3.5, 0.5]] } },
        "waves": [{ "delay": 0, "reward": 25, "groups": [{ "actor": "crab", "from": "gate", "route": "road" }] }],
    })
}

/// The pack `salt`, whose third night is lost.
fn with_pack() -> Program {
    let game = Program::new();
    fs::create_dir_all(game.path("salt/levels")).unwrap();
    game.write("salt/pack.json", json!({ "name": "Salt", "nights": ["a", "b", "c", "d"], "carry": ["money"] }));
    game.write("salt/actors.json", json!({ "crab": { "extends": "ghoul" } }));
    for (name, lives) in [("a", 9), ("b", 9), ("c", 1), ("d", 9)] {
        game.write(&format!("salt/levels/{name}.json"), night(lives));
    }
    game
}

fn each(lines: &[Value], keys: &[&str]) -> Value {
    lines.iter().map(|line| keys.iter().map(|&key| line[key].clone()).collect::<Value>()).collect()
}

#[test]
fn nights_are_played_in_order_with_what_is_carried_until_one_is_lost() {
    let game = with_pack();
    let lines = game.json_lines("simulate salt --json --record run.replay --events events.jsonl");
    assert_eq!(
        each(&lines, &["night", "outcome", "money"]),
        json!([["a", "won", 25], ["b", "won", 50], ["c", "lost", 75]])
    );
    assert_eq!(game.read("events.jsonl").matches(r#""event":"night""#).count(), 3);
    fs::remove_dir_all(game.path("salt")).unwrap();
    assert_eq!(game.json_lines("replay run.replay --verify --json"), lines);
}

#[test]
fn one_night_is_played_alone_by_its_name_or_by_its_file() {
    let game = with_pack();
    let alone = game.json_lines("simulate salt --night d --json");
    assert_eq!(each(&alone, &["night", "money"]), json!([["d", 25]]));
    assert_eq!(game.json_lines("simulate salt/levels/d.json --json"), alone);
    assert!(game.run("simulate salt --night e").err.contains("choose from a, b, c, d"));
    assert!(game.run("simulate first_watch --night a").err.contains("is one level"));
}

#[test]
fn check_bench_and_the_balance_report_cover_each_night() {
    let game = with_pack();
    for command in ["check salt", "check salt/pack.json", "bench salt --seconds 0.1"] {
        assert_eq!(
            each(&game.json_lines(&format!("{command} --json")), &["name"]),
            json!([["a"], ["b"], ["c"], ["d"]])
        );
    }
    let figures = game.run("simulate salt --runs 2 --report page.html").out;
    assert!(figures.contains("b: Won 2 of 2") && figures.contains("d: No run reached it."), "{figures}");
    assert_eq!(game.read("page.html").matches("<h1>").count(), 3);
}

#[test]
fn no_output_replaces_a_file_of_the_pack() {
    let game = with_pack();
    for input in ["salt", "salt/levels/a.json"] {
        let ran = game.run(&format!("simulate {input} --dump salt/actors.json"));
        assert!(ran.code == Some(1) && game.read("salt/actors.json").contains("crab"), "{}", ran.err);
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_pack() {
    for (link, target) in [("weapons.json", "../outside/a.json"), ("sprites", "../outside")] {
        let game = with_pack();
        fs::create_dir(game.path("outside")).unwrap();
        game.write("outside/a.json", "{}");
        std::os::unix::fs::symlink(target, game.path("salt").join(link)).unwrap();
        let said = game.run("check salt").err;
        assert!(said.starts_with(&format!("salt/{link}")) && said.contains("outside the pack"), "{said}");
    }
}

#[test]
fn a_replay_holds_what_its_level_included() {
    let (game, mut level) = (Program::new(), night(9));
    level["include"] = json!(["cast.json"]);
    game.write("level.json", level);
    game.write("cast.json", json!({ "actors": { "crab": { "extends": "ghoul" } } }));
    assert_eq!(game.run("simulate level.json --dump cast.json").code, Some(1));
    let played = game.json_lines("simulate level.json --json --record run.replay");
    fs::remove_file(game.path("cast.json")).unwrap();
    assert_eq!(game.json_lines("replay run.replay --verify --json"), played);
    let said = game.run("check level.json").err;
    assert!(said.starts_with("level.json:1:") && said.contains("cannot include `cast.json`"), "{said}");
}

#[test]
fn the_starter_pack_is_won_and_is_never_written_over_anything() {
    let game = Program::new();
    assert_eq!(game.run("new --pack mine").code, Some(0));
    assert_eq!(each(&game.json_lines("simulate mine --json"), &["outcome"]), json!([["won"], ["won"]]));
    game.write("mine/actors.json", "mine");
    assert_eq!(["new --pack mine", "export mine"].map(|command| game.run(command).code), [Some(1); 2]);
    assert_eq!(game.read("mine/actors.json"), "mine");
}

#[test]
fn what_is_exported_plays_as_the_built_in_campaign_does() {
    let game = Program::new();
    assert_eq!(game.run("export copy").code, Some(0));
    assert_eq!(game.json_lines("check copy --json"), game.json_lines("check campaign --json"));
    let checksum = |level| game.json_lines(&format!("simulate {level} --seconds 5 --json"))[0]["checksum"].clone();
    assert_eq!(checksum("copy"), checksum("first_watch"));
}
