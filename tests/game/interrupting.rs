//! Ctrl+C, SIGTERM and SIGHUP keep the replay, leave every other file alone, and end the program.

use crate::program::Program;
use crate::running::{Running, SIGHUP, SIGINT, SIGKILL, SIGTERM, wait_until};
use serde_json::json;

/// Far longer than a test, and full of events.
const LONG_RUN: &str = "simulate busy.json --seconds 80000";

/// A turret fires for ever at what it cannot kill.
fn with_busy_level() -> Program {
    let game = Program::new();
    let level = json!({
        "map": ["....."],
        "place": [{ "actor": "turret", "at": [0.5, 0.5] }, { "actor": "stone", "at": [4.5, 0.5] }],
        "waves": [{ "delay": 80000, "groups": [] }],
        "weapons": { "bolt": { "damage": 1, "reload": 0.02, "range": 8, "speed": 30 } },
        "actors": {
            "stone": { "faction": "enemy", "health": { "max": 10000, "regen": 1000 }, "body": { "radius": 0.3 } },
            "turret": { "faction": "player", "gun": { "weapon": "bolt" } }
        }
    });
    game.write("busy.json", level);
    game.write("old", "kept");
    std::os::unix::fs::symlink("old", game.path("link")).unwrap();
    game
}

fn assert_left_alone(game: &Program) {
    assert_eq!((game.read("old"), game.hidden_files()), ("kept".into(), vec![]));
}

fn verified_ticks(game: &Program) -> u64 {
    game.json_lines("replay run.replay --verify --json")[0]["ticks"].as_u64().unwrap()
}

#[test]
fn an_interrupted_run_writes_its_replay_so_far_and_nothing_else() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let game = with_busy_level();
        let run = Running::start(&game, &format!("$GAME {LONG_RUN} --events link --dump new --record run.replay"));
        let has_bytes = |name: &String| game.path(name).metadata().is_ok_and(|file| file.len() > 0);
        wait_until(|| game.hidden_files().iter().any(has_bytes));
        run.stop_with(signal);
        assert_left_alone(&game);
        assert!(verified_ticks(&game) > 0 && !game.path("new").exists());
    }
}

#[test]
fn a_run_that_is_blocked_on_a_full_pipe_stops_and_writes_its_replay() {
    let game = with_busy_level();
    for record in ["", "--record run.replay"] {
        let mut run = Running::start(&game, &format!("$GAME {LONG_RUN} --events /dev/stdout --report link {record}"));
        run.wait_for_output();
        run.wait_until_blocked();
        run.stop_with(SIGINT);
        assert_left_alone(&game);
    }
    assert!(verified_ticks(&game) > 0);
}

#[test]
fn work_with_no_replay_stops_and_leaves_its_output_alone() {
    let game = with_busy_level();
    for arguments in [
        &format!("{LONG_RUN} --events link"),
        &format!("{LONG_RUN} --runs 1000 --report link"),
        "bench busy.json --seconds 80000 --trace link",
    ] {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let run = Running::start(&game, &format!("$GAME {arguments}"));
            wait_until(|| !game.hidden_files().is_empty());
            run.stop_with(signal);
            assert_left_alone(&game);
        }
    }
}

#[test]
fn a_command_that_waits_for_its_input_stops() {
    let game = with_busy_level();
    for arguments in ["check /dev/stdin", "import /dev/stdin -o link", "replay /dev/stdin --verify"] {
        let run = Running::start(&game, &format!("$GAME {arguments}"));
        run.wait_until_blocked();
        run.stop_with(SIGINT);
        assert_left_alone(&game);
    }
}

#[test]
fn a_second_interrupt_ends_a_program_that_is_stuck() {
    let game = with_busy_level();
    // The replay cannot be written, and the complaint about it goes to the pipe that is full.
    let mut run =
        Running::start(&game, &format!("$GAME {LONG_RUN} --events /dev/stdout --dump link --record /dev/full 2>&1"));
    run.wait_for_output();
    run.wait_until_blocked();
    wait_until(|| {
        run.send(SIGINT);
        run.0.try_wait().unwrap().is_some()
    });
    run.assert_ends_by(SIGINT);
    assert_left_alone(&game);
}

#[test]
fn a_killed_run_leaves_the_old_file_whole() {
    let game = with_busy_level();
    let run = Running::start(&game, &format!("$GAME {LONG_RUN} --events link"));
    wait_until(|| !game.hidden_files().is_empty());
    run.stop_with(SIGKILL);
    assert_eq!(game.read("old"), "kept");
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let game = with_busy_level();
    let mut run =
        Running::start(&game, "nohup $GAME simulate busy.json --seconds 100 --events /dev/stdout --record run.replay");
    run.wait_for_output();
    run.send(SIGHUP);
    drop(run.0.stdout.take());
    assert_eq!((run.0.wait().unwrap().code(), verified_ticks(&game)), (Some(0), 6000));
}

#[test]
#[ignore = "needs a display: xvfb-run ./build.sh test --test game window -- --ignored"]
fn an_interrupted_window_writes_its_replay_though_nobody_reads_its_output() {
    let display = ["DISPLAY", "XAUTHORITY"].map(|name| format!("{name}={}", std::env::var(name).unwrap_or_default()));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let game = Program::new();
        let mut run =
            Running::start(&game, &format!("{} $GAME play endless --record run.replay 2>&1", display.join(" ")));
        drop(run.0.stdout.take());
        wait_until(|| std::fs::read_to_string(format!("/proc/{}/maps", run.0.id())).unwrap().contains("libGL"));
        run.stop_with(signal);
        assert_eq!(game.run("replay run.replay --verify").code, Some(0));
    }
}
