//! `check`, `new`, `schema` and `import`.

use crate::program::Program;
use serde_json::json;

const TILED_MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <layer name="walls"><data encoding="csv">1,0,0</data></layer><layer name="grass"/></map>"#;

#[test]
fn check_says_what_each_wave_holds() {
    let game = Program::new();
    let level = json!({
        "map": ["....."],
        "spawners": { "west": [0.5, 0.5] },
        "routes": { "road": { "points": [[4.5, 0.5], [0.5, 0.5]], "order": "x" } },
        "actors": { "it": { "faction": "enemy", "health": { "max": 30 }, "move": { "speed": 1 }, "bounty": 2 } },
        "waves": [{ "reward": 5, "groups": [{ "actor": "it", "count": 4, "from": "west", "route": "road", "health_scale": 1.5 }] }],
    });
    game.write("ночь.json", level);
    let expected = json!({
        "name": "ночь",
        "size": [5, 1],
        "routes": { "road": { "length": 4.0, "points": [[0.5, 0.5], [4.5, 0.5]] } },
        "waves": [{ "count": 4, "health": 180.0, "money": 13, "actors": { "it": 4 } }],
        "endless": false,
    });
    assert_eq!(game.json_lines("check ночь.json --json"), [expected]);
    let table = [
        "ночь: 5 by 1 tiles",
        "  route road: 4.0 tiles",
        "  wave  delay    count     health    money  actors",
        "     1    5 s        4        180       13  4 it",
    ];
    assert_eq!(game.run("check ночь.json").out.lines().collect::<Vec<_>>(), table);
}

#[test]
fn check_goes_on_past_a_bad_level_and_then_fails() {
    let game = Program::new();
    game.write("bad.json", "{\n\"map\": 3 }");
    game.write("good.json", json!({ "map": ["."] }));
    let ran = game.run("check bad.json missing.json good.json --json");
    assert_eq!((ran.code, ran.out.lines().count()), (Some(1), 1));
    assert!(ran.err.contains("bad.json:2:8: error") && ran.err.contains("missing.json: error"), "{}", ran.err);
}

#[test]
fn schema_prints_the_committed_schema() {
    assert!(Program::new().run("schema").out.lines().eq(include_str!("../../data/level.schema.json").lines()));
}

#[test]
fn bad_usage_exits_with_two() {
    assert_eq!(["chekc", "check", "new a b"].map(|arguments| Program::new().run(arguments).code), [Some(2); 3]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let game = Program::new();
    let ran = game.command("schema").stdout(writer).output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr.len()), (Some(0), 0));
}

#[test]
fn new_writes_a_sound_level_and_never_overwrites() {
    let game = Program::new();
    assert_eq!(game.run("new mine.json").code, Some(0));
    let checked = game.run("check mine.json");
    assert_eq!((checked.code, checked.err.as_str()), (Some(0), ""));

    game.write("mine.json", "my work");
    assert_eq!(game.run("new mine.json").code, Some(1));
    assert_eq!(game.read("mine.json"), "my work");
}

#[test]
fn import_writes_a_level_that_checks_and_warns_on_standard_error() {
    let game = Program::new();
    game.write("yard.tmx", TILED_MAP);
    let ran = game.run("import yard.tmx --walls walls");
    assert!(ran.err.contains("`grass`"), "{}", ran.err);
    assert_eq!(game.run("import yard.tmx --walls walls -o yard.json").code, Some(0));
    assert_eq!(game.read("yard.json"), ran.out);
    assert_eq!(game.json_lines("check yard.json --json")[0]["size"], json!([3, 1]));
}

#[test]
fn a_failed_import_leaves_files_as_they_were() {
    let game = Program::new();
    game.write("yard.tmx", TILED_MAP);
    game.write("yard.json", "my work");
    assert_eq!(game.run("import yard.tmx --walls wals -o yard.json").code, Some(1));
    assert_eq!(game.run("import yard.tmx -o yard.tmx").code, Some(1));
    assert_eq!([game.read("yard.json"), game.read("yard.tmx")], ["my work", TILED_MAP]);
}

#[test]
fn the_expert_wins_the_starter_level() {
    let game = Program::new();
    game.run("new mine.json");
    assert_eq!(game.json_lines("simulate mine.json --json")[0]["outcome"], "won");
}

#[test]
fn check_blames_a_file_of_definitions_that_replaced_the_built_in_one() {
    let game = Program::new();
    std::fs::create_dir(game.path("data")).unwrap();
    game.run("new data/mine.json");
    game.write("data/actors.json", json!({ "imp": {} }));
    let ran = game.run("check data/mine.json");
    assert!(ran.err.contains("no actor called `warden`: `data/actors.json` replaces the whole"), "{}", ran.err);
}
