//! The game is killed in the middle of a wave, and goes on from its title screen.

use crate::program::Program;
use crate::running::{Running, SIGKILL, SIGTERM, wait_until};
use serde_json::{Value, json};
use std::fs;

const SHELF: &str = ".local/share/graveyard-shift";

/// The name and the summary of each night on the shelf.
fn nights(game: &Program) -> Vec<(String, Value)> {
    let night = |name: String| {
        let stem = name.strip_suffix(".json").filter(|stem| stem.starts_with("night-"))?;
        Some((stem.to_owned(), serde_json::from_slice(&fs::read(game.path(SHELF).join(&name)).ok()?).ok()?))
    };
    let files = fs::read_dir(game.path(SHELF)).into_iter().flatten().flatten();
    files.filter_map(|file| night(file.file_name().into_string().unwrap())).collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool: ./build.sh test --test game window -- --ignored"]
fn a_killed_window_goes_on_from_where_it_was_to_a_replay_that_verifies() {
    let game = Program::new();
    // One runner, who takes ten seconds to cross.
    let level = json!({
        "map": ["...........", "..........."], "lives": 5,
        "spawners": { "west": [0.5, 0.5] }, "routes": { "road": { "points": [[0.5, 0.5], [10.5, 0.5]] } },
        "actors": { "runner": { "faction": "enemy", "health": { "max": 5 }, "move": { "speed": 1 } } },
        "place": [{ "actor": "warden", "at": [0.5, 1.5] }],
        "waves": [{ "delay": 0, "groups": [{ "actor": "runner", "from": "west", "route": "road" }] }]
    });
    game.write("level.json", level);
    // A display of its own, so that no other test's window gets the keys.
    let mut server = Running::start(&game, "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24");
    let display = format!("DISPLAY=:{}", server.wait_for_output());
    let press = |key: &str| assert_eq!(game.run_shell(&format!("{display} xdotool key {key}")).code, Some(0));

    let first = Running::start(&game, &format!("{display} $GAME play level.json"));
    wait_until(|| nights(&game).iter().any(|(_, night)| night["seconds"].as_u64() >= Some(4)));
    first.stop_with(SIGKILL);
    let (killed, was) = nights(&game).remove(0);
    assert_eq!(was["outcome"], "unfinished");
    fs::remove_file(game.path("level.json")).unwrap();

    let _second = Running::start(&game, &format!("{display} $GAME"));
    wait_until(|| {
        let is_continued = nights(&game).iter().all(|(name, _)| *name != killed);
        // It presses Continue, and then Resume.
        press("Return");
        is_continued
    });
    wait_until(|| {
        let night = nights(&game).remove(0).1;
        assert!(night["seconds"].as_u64() >= was["seconds"].as_u64(), "it went back to {night}");
        if night["outcome"] == "unfinished" && night["seconds"] == was["seconds"] {
            press("Return");
        }
        night["outcome"] == "won"
    });
    let [(name, _)] = &nights(&game)[..] else { panic!("the night was not kept just once") };
    let ran = game.run(&format!("replay {SHELF}/{name}.replay --verify"));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    // Asked to end, it takes its socket with it.
    server.send(SIGTERM);
    server.0.wait().unwrap();
}
