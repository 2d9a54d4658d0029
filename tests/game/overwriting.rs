//! Every output is replaced whole or left alone, and never takes the place of an input or of another output.

use crate::program::Program;
use crate::simulating::{turret_lane, with_lane};
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;

const MAP: &str = r#"<map orientation="orthogonal" width="40" height="40" tilewidth="8" tileheight="8"/>"#;

/// Each is followed by the path of its output. `play` has no display here, so it gets no further than its checks.
const WRITERS: [&str; 6] = [
    "simulate lane.json --events",
    "simulate lane.json --dump",
    "simulate lane.json --record",
    "simulate lane.json --report",
    "bench lane.json --seconds 1 --trace",
    "import yard.tmx -o",
];
const PLAY: &str = "play lane.json --record";

/// A folder with the inputs, after a line of `sh`.
fn prepared(line: &str) -> Program {
    let game = with_lane();
    game.write("yard.tmx", MAP);
    assert_eq!(game.run_shell(line).code, Some(0), "{line}");
    game
}

fn is_json_lines(text: &str) -> bool {
    text.lines().count() > 0 && text.lines().all(|line| line.parse::<Value>().is_ok())
}

#[test]
fn a_chain_of_links_stays_and_its_target_is_replaced_with_its_permissions() {
    for writer in WRITERS {
        let game = prepared("mkdir in; echo old >real; chmod 640 real; ln -s ../real in/near; ln -s in/near far");
        assert_eq!(game.run(&format!("{writer} far")).code, Some(0), "{writer}");
        assert!(game.path("far").is_symlink() && game.path("in/near").is_symlink(), "{writer}");
        let real = fs::metadata(game.path("real")).unwrap();
        assert_eq!((real.len() > 50, real.permissions().mode() & 0o777), (true, 0o640), "{writer}");
    }
}

#[test]
fn a_dangling_link_stays_and_its_target_is_made() {
    for writer in WRITERS.into_iter().chain(["new"]) {
        let game = prepared("mkdir in; ln -s made in/link");
        assert_eq!(game.run(&format!("{writer} in/link")).code, Some(0), "{writer}");
        assert!(game.path("in/link").is_symlink() && game.path("in/made").is_file(), "{writer}");
    }
}

#[test]
fn the_longest_name_can_be_written() {
    let (game, name) = (with_lane(), "n".repeat(255));
    assert_eq!(game.run(&format!("simulate lane.json --dump {name}")).code, Some(0));
    assert!(is_json_lines(&game.read(&name)));
}

#[test]
fn what_cannot_be_replaced_is_refused_by_name_and_left_alone() {
    let game = prepared("echo old >locked; chmod 444 locked; ln -s locked link; ln -s circle circle; mkdir folder");
    for writer in WRITERS.into_iter().chain([PLAY, "new"]) {
        for output in ["locked", "link", "circle", "folder", "absent/", "locked/", "locked/."] {
            let ran = game.run(&format!("{writer} {output}"));
            assert!(ran.code == Some(1) && ran.err.contains(output), "{writer} {output}: {}", ran.err);
        }
    }
    assert_eq!((game.read("locked"), game.hidden_files()), ("old\n".into(), vec![]));
    assert!(!game.path("absent").exists());
}

#[test]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    let game = prepared("echo old >real; ln -s real link");
    // A long name makes every output pass the limit.
    game.write("lane.json", turret_lane().to_string().replace("walker", &"walker".repeat(10)));
    for arguments in WRITERS.map(|writer| format!("{writer} link")).into_iter().chain(["new fresh".into()]) {
        // A limit on file size stops a write part of the way, as a full disk does.
        let ran = game.run_shell(&format!("ulimit -f 1; $GAME {arguments}"));
        assert!(ran.code == Some(1) && ran.err.contains("too large"), "{arguments}: {}", ran.err);
        assert_eq!((game.read("real"), game.hidden_files()), ("old\n".into(), vec![]), "{arguments}");
    }
    assert!(!game.path("fresh").exists());
}

#[test]
fn a_command_that_fails_leaves_a_linked_output_alone() {
    let game = prepared("echo old >real; ln -s real link; ln -s absent dangling");
    for output in ["link", "dangling"] {
        for command in [PLAY, "bench missing.json --trace", "simulate lane.json --dump no/folder --events"] {
            assert_eq!(game.run(&format!("{command} {output}")).code, Some(1), "{command}");
        }
    }
    assert_eq!((game.read("real"), game.path("absent").exists(), game.hidden_files()), ("old\n".into(), false, vec![]));
}

#[test]
fn pipes_and_what_the_shell_has_opened_are_written_in_place() {
    let game = prepared("$GAME simulate lane.json --json --events events >report; mkfifo pipe");
    let (events, report) = (game.read("events"), game.read("report"));
    for (line, expected) in [
        ("RUN /dev/stdout | cat >got", format!("{events}{report}")),
        ("RUN /dev/stdout >got", format!("{events}{report}")),
        ("RUN /dev/stdout >>got", format!("old\n{events}{report}")),
        ("RUN /proc/self/fd/1 >>got", format!("old\n{events}{report}")),
        ("RUN /dev/stderr 2>>got", format!("old\n{events}")),
        ("RUN /dev/fd/3 3>>got", format!("old\n{events}")),
        ("cat pipe >got & RUN pipe; wait", events.clone()),
    ] {
        game.write("got", "old\n");
        let ran = game.run_shell(&line.replace("RUN", "$GAME simulate lane.json --json --events"));
        assert_eq!((ran.code, game.read("got")), (Some(0), expected), "{line}");
    }
}

#[test]
fn two_outputs_that_are_one_file_are_bad_usage_however_they_are_spelt() {
    let game = prepared("mkdir in; ln -s . here; echo old >old; ln old hard; ln -s old soft; ln -s new dangling");
    let spellings = ["NAME", "./NAME", "\"$PWD\"/NAME", "in/../NAME", "here/NAME"];
    let pairs = ["old", "new"].into_iter().flat_map(|name| spellings.map(|other| (name, other.replace("NAME", name))));
    let linked = [("old", "hard"), ("soft", "hard"), ("new", "dangling"), ("/dev/stdout", "/dev/fd/1")];
    for (first, second) in pairs.chain(linked.map(|(first, second)| (first, second.into()))) {
        let ran = game.run_shell(&format!("$GAME simulate lane.json --events {first} --record {second}"));
        assert!(ran.code == Some(2) && ran.err.contains("same file"), "{first} {second}: {}", ran.err);
    }
    for writer in ["simulate lane.json --report", "bench lane.json --trace"] {
        assert_eq!(game.run_shell(&format!("$GAME {writer} soft >>old")).code, Some(2), "{writer}");
    }
    assert_eq!((game.read("old"), game.path("new").exists()), ("old\n".into(), false));
    assert_eq!(game.run("simulate lane.json --events new --dump in/new").code, Some(0));
}

#[test]
fn any_number_of_outputs_may_be_thrown_away() {
    let ran = with_lane().run("simulate lane.json --events /dev/null --dump /dev/null --record /dev/./null");
    assert!(ran.code == Some(0) && ran.out.contains("Won"), "{}", ran.err);
}

#[test]
fn an_output_that_is_an_input_is_refused_however_it_is_spelt() {
    let game = prepared(
        "mkdir -p data/levels; mv lane.json data/levels; echo {} >data/buffs.json; ln -s data shelf; \
         ln data/levels/lane.json hard; ln -s data/towers.json dangling; ln yard.tmx map",
    );
    let outputs = ["hard", "shelf/levels/lane.json", "data/levels/../buffs.json", "data/actors.json", "dangling"];
    let on_levels = WRITERS[..5].iter().chain([&PLAY]).map(|writer| writer.replace("lane", "data/levels/lane"));
    let commands = on_levels.flat_map(|writer| outputs.map(|output| format!("{writer} {output}")));
    for command in commands.chain(["import yard.tmx -o map".into(), "import map -o /dev/stdout >>yard.tmx".into()]) {
        let ran = game.run_shell(&format!("$GAME {command}"));
        assert!(ran.code == Some(1) && ran.err.contains("not overwritten"), "{command}: {}", ran.err);
    }
    assert_eq!([game.read("data/levels/lane.json"), game.read("yard.tmx")], [turret_lane().to_string(), MAP.into()]);
    assert_eq!(fs::read_dir(game.path("data")).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_costs_none_of_the_other_outputs() {
    let game = Program::new();
    let run = "simulate first_watch --seconds 60 --json";
    let whole = game.json_lines(&format!("{run} --dump whole.json --report whole.html"));
    for (option, file) in [("--record", "replay"), ("--dump", "json"), ("--report", "html")] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = game.command(&format!("{run} --events /dev/stdout {option} cut.{file}"));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(0), "{option}");
    }
    assert_eq!(game.json_lines("replay cut.replay --verify --json"), whole);
    assert_eq!([game.read("cut.json"), game.read("cut.html")], [game.read("whole.json"), game.read("whole.html")]);
}

#[test]
fn an_output_that_fails_keeps_the_replay_and_leaves_the_rest_alone() {
    let game = Program::new();
    let run = "simulate first_watch --seconds 60 --json";
    let whole = game.json_lines(run);
    game.write("old", "kept");
    for (full, other) in [("events", "dump"), ("dump", "report"), ("report", "events")] {
        let ran = game.run(&format!("{run} --{full} /dev/full --{other} old --record {full}.replay"));
        assert!(ran.code == Some(1) && ran.err.contains("/dev/full"), "{full}: {}", ran.err);
        assert_eq!(game.json_lines(&format!("replay {full}.replay --verify --json")), whole);
        assert_eq!((game.read("old"), game.hidden_files()), ("kept".into(), vec![]), "{full}");
    }
    assert_eq!(game.run(&format!("{run} --events /dev/full")).code, Some(1));
}

#[test]
fn a_template_that_the_map_uses_is_an_input() {
    let (game, template) = (Program::new(), r#"<template><object name="crypt"><point/></object></template>"#);
    let object = r#"<objectgroup name="o"><object id="1" template="crypt.tx" x="8" y="8"/></objectgroup>"#;
    game.write("crypt.tx", template);
    game.write(
        "a.tmx",
        format!(r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">{object}</map>"#),
    );
    assert_eq!((game.run("import a.tmx -o ./crypt.tx").code, game.read("crypt.tx")), (Some(1), template.into()));
}
