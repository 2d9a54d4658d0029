//! Text from a user stays text, in every command and report.

use crate::program::{Program, Ran};
use crate::simulating::turret_lane;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use serde_json::{Value, json};

/// Escapes, DEL, C1, changes of direction, and breaks that would start a line of their own.
const NASTY: &str = "é\x1b[2J\x07\x7f\u{9b}\u{202e}\u{2066}\u{2028}\r\nFORGED";

fn assert_inert(text: &str) {
    let is_obeyed =
        |letter| letter != '\n' && NASTY.contains(letter) && !char::is_alphanumeric(letter) && letter != '[';
    assert!(!text.contains(is_obeyed) && !text.contains("\nFORGED"), "{text:?}");
}

/// Runs it with `@` standing for the nasty text, which it must repeat harmlessly.
fn echoes(game: &Program, arguments: &str, code: i32) -> Ran {
    let ran = Ran::of(game.command("").args(arguments.split(' ').map(|word| word.replace('@', NASTY))));
    let said = format!("{}{}", ran.out, ran.err);
    assert!(ran.code == Some(code) && said.contains("FORGED"), "{arguments}: {said:?}");
    assert_inert(&said);
    ran
}

fn with_nasty_level() -> Program {
    let (game, in_json) = (Program::new(), json!(NASTY).to_string());
    let mut level = turret_lane();
    level["name"] = json!(NASTY);
    level["waves"][0]["name"] = json!(NASTY);
    let rename = |text: String, name| text.replace(&format!("\"{name}\""), &in_json);
    game.run_shell("mkdir data");
    game.write("data/level.json", ["walker", "road", "bolt", "gate"].into_iter().fold(level.to_string(), rename));
    game.write("data/difficulties.json", rename(include_str!("../../data/difficulties.json").into(), "hard"));
    game
}

#[test]
fn names_in_a_level_are_inert_in_text_and_in_the_page() {
    let game = with_nasty_level();
    echoes(&game, "check data/level.json", 0);
    echoes(&game, "bench data/level.json --seconds 1", 0);
    echoes(&game, "simulate data/level.json --difficulty @ --record run.replay", 0);
    echoes(&game, "replay run.replay --verify", 0);
    echoes(&game, "simulate data/level.json --difficulty unknown", 1);
    echoes(&game, "simulate data/level.json --difficulty @ --runs 2 --report page.html", 0);
    assert_inert(&game.read("page.html"));
    assert!(game.read("page.html").contains("<h1>é\u{fffd}[2J"));
}

#[test]
fn json_is_inert_and_keeps_its_values() {
    let game = with_nasty_level();
    for (arguments, place) in [
        ("check data/level.json --json", "/name"),
        ("bench data/level.json --seconds 1 --json", "/name"),
        ("simulate data/level.json --json --record run.replay", "/weapons/0/weapon"),
        ("simulate data/level.json --json --runs 2", "/weapons/0/weapon"),
        ("replay run.replay --verify --json", "/weapons/0/weapon"),
        ("simulate data/level.json --json --events /dev/stdout", "/actor"),
        ("simulate data/level.json --json --dump /dev/stdout", "/graveyard/0/actor"),
    ] {
        let lines: Vec<Value> = echoes(&game, arguments, 0).out.lines().map(|line| line.parse().unwrap()).collect();
        assert!(lines.iter().any(|line| line.pointer(place) == Some(&json!(NASTY))), "{arguments}");
    }
}

#[test]
fn paths_and_arguments_are_inert() {
    let game = Program::new();
    for (arguments, code) in [
        ("check @", 1),
        ("replay @ --verify", 1),
        ("import @", 1),
        ("new @", 0),
        ("new @", 1),
        ("replay @ --verify", 1),
        ("play @ --wave 999", 1),
        ("simulate @ --dump @", 1),
        ("simulate endless --dump @/d", 1),
        ("simulate endless --dump @ --events @", 2),
        ("@", 2),
        ("check --@", 2),
        ("schema @", 2),
        ("simulate endless --bot @", 2),
        ("simulate endless --seed=@", 2),
    ] {
        echoes(&game, arguments, code);
    }
}

/// Writes `forged.replay`, which is `run.replay` with these values in its header.
fn forge(game: &Program, changes: &[(&str, &str)]) {
    let file = std::fs::read(game.path("run.replay")).unwrap();
    let (magic, packed) = file[..file.len() - 4].split_at(10);
    let body = decompress_to_vec(packed).unwrap();
    let (header, data) = body.split_at(body.iter().position(|&byte| byte == 0).unwrap());
    let mut header: Value = serde_json::from_slice(header).unwrap();
    changes.iter().for_each(|(place, text)| *header.pointer_mut(place).unwrap() = json!(text));
    let mut forged = [magic, &compress_to_vec(&[header.to_string().as_bytes(), data].concat(), 6)].concat();
    forged.extend(mz_adler32_oxide(MZ_ADLER32_INIT, &forged).to_le_bytes());
    std::fs::write(game.path("forged.replay"), forged).unwrap();
}

#[test]
fn a_replays_header_is_inert() {
    let game = Program::new();
    game.json_lines("simulate first_watch --seconds 1 --json --record run.replay");
    forge(&game, &[("/game", NASTY), ("/nights/0/setup/difficulty", "hard")]);
    let ran = game.run("replay forged.replay --verify");
    assert!(ran.code == Some(1) && ran.err.contains("version"), "{}", ran.err);
    assert_inert(&ran.err);
    forge(&game, &[("/nights/0/source/level/name", NASTY), ("/nights/0/source/level/text", NASTY)]);
    assert!(echoes(&game, "replay forged.replay --verify", 1).err.contains("does not load:\n"));
}

#[test]
fn names_in_a_tiled_map_are_inert() {
    let game = Program::new();
    let objects = json!([{ "name": NASTY, "point": true, "x": 4, "y": 4 }, { "name": NASTY, "width": 4, "height": 4 }]);
    let layers = json!([
        { "type": "tilelayer", "name": NASTY, "width": 2, "height": 1, "data": [0, 1] },
        { "type": "objectgroup", "name": NASTY, "objects": objects },
    ]);
    let map = json!({ "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers });
    game.write(NASTY, map);
    let level = echoes(&game, "import @", 0).out;
    assert!(level.parse::<Value>().unwrap()["spawners"].get(NASTY).is_some(), "{level}");
    echoes(&game, "import @ --walls other", 1);
}
