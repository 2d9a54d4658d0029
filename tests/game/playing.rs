//! What `play` and the bare command settle before a window opens.

use crate::program::Program;

const LEVEL: &str = r#"{ "map": ["..."], "waves": [{ "groups": [] }] }"#;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_game_says_so_and_leaves_nothing_behind() {
    let game = Program::new();
    for arguments in ["", "play endless", "play endless --bot expert --record kept.replay"] {
        let ran = game.run(arguments);
        assert_eq!(ran.code, Some(1));
        assert!(ran.err.contains("no display") && !ran.err.contains("panicked"), "{}", ran.err);
    }
    assert_eq!(std::fs::read_dir(game.path("")).unwrap().count(), 0);
}

#[test]
fn what_cannot_be_played_or_recorded_is_refused_first() {
    let game = Program::new();
    game.write("level.json", LEVEL);
    let refusals = [
        ("play level.json --wave 2", 1, "has only 1"),
        ("play level.json --wave 0", 2, "--wave"),
        ("play level.json --bot wizard", 2, "expert"),
        ("play level.json --record missing/kept.replay", 1, "kept.replay"),
        ("play level.json --record level.json", 1, "not overwritten"),
    ];
    for (arguments, code, cause) in refusals {
        let ran = game.run(arguments);
        assert!(ran.code == Some(code) && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
    assert_eq!(game.read("level.json"), LEVEL);
}
