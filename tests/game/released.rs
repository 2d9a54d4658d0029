//! Every replay that a release recorded still matches its recording at every tick, and ends in the same report.

use crate::program::Program;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

/// The report of a replay that must verify.
fn verified(replay: &Path) -> Value {
    let program = Program::new();
    fs::copy(replay, program.path("old.replay")).unwrap();
    program.json_lines("replay old.replay --verify --json").remove(0)
}

/// Later reports may add fields. `checksum` covers hidden state, so it holds only within one build.
fn assert_keeps(released: &Value, now: &Value, place: &str) {
    match (released, now) {
        (Value::Object(fields), Value::Object(_)) => {
            for (key, value) in fields.iter().filter(|(key, _)| *key != "checksum") {
                assert_keeps(value, now.get(key).expect(key), &format!("{place}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

fn assert_plays_true(name: &str) {
    let released = fs::read_to_string(fixture(&format!("replays/{name}.json"))).unwrap();
    assert_keeps(&released.parse().unwrap(), &verified(&fixture(&format!("replays/{name}.replay"))), name);
}

/// A test for each, so that they run side by side and a failure names its replay.
macro_rules! replays {
    ($($test:ident: $name:literal,)*) => {
        const NAMES: &[&str] = &[$($name),*];
        $(
            #[test]
            fn $test() {
                assert_plays_true($name);
            }
        )*
    };
}

replays! {
    drowned_acre: "drowned_acre-expert-normal",
    endless: "endless-expert-normal",
    first_watch: "first_watch-expert-normal",
    horde_of_30000: "horde-30000",
    keyboard_with_restart: "keyboard-with-restart",
    loop_route_instant_leak: "loop_route_instant_leak",
    mourners_crypt: "mourners_crypt-expert-normal",
    powder_abbey: "powder_abbey-expert-normal",
    runner_stuck_on_crate: "runner_stuck_on_crate",
    second_phase_unscaled: "second_phase_unscaled",
    the_last_bell: "the_last_bell-expert-normal",
    the_plague_pit: "the_plague_pit-expert-normal",
    the_procession: "the_procession-expert-normal",
    the_sexton: "the_sexton-expert-normal",
    two_lanes: "two_lanes-expert-normal",
    weak_burn: "weak_burn",
}

#[test]
fn every_fixture_has_a_test() {
    for path in fs::read_dir(fixture("replays")).unwrap().map(|entry| entry.unwrap().path()) {
        assert!(NAMES.contains(&path.file_stem().unwrap().to_str().unwrap()), "{}", path.display());
    }
}

#[test]
fn the_sample_of_each_format_plays_true() {
    for format in [1, 2] {
        assert!(verified(&fixture(&format!("replay-format-{format}.replay")))["ticks"].as_u64() > Some(0));
    }
}
