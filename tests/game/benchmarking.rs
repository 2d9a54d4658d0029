//! What `bench` says about where the time goes, and how it compares two runs. No test here holds it to a speed.

use crate::program::Program;
use serde_json::{Value, json};

const SHORT: &str = "bench two_lanes --seconds 1";

fn sum(figures: &Value) -> f64 {
    figures.as_object().unwrap().values().map(|it| it.as_f64().unwrap()).sum()
}

fn verdicts(run: &Value) -> Vec<(&str, &Value)> {
    let figures = run["comparison"]["figures"].as_array().unwrap();
    figures.iter().map(|it| (it["name"].as_str().unwrap(), &it["verdict"])).collect()
}

#[test]
fn kinds_and_weapons_share_the_tick_and_columns_add_up_to_their_rows() {
    let runs = Program::new().json_lines("bench --actors 400 --seconds 1 --json");
    let melee = runs.iter().find(|run| run["name"] == "melee").unwrap();
    let shared = sum(&melee["kinds_ms"]) + sum(&melee["weapons_ms"]);
    assert!(
        melee["kinds_ms"]["horde"].as_f64() > melee["kinds_ms"]["tower"].as_f64()
            && melee["weapons_ms"]["gun"].is_f64()
    );
    assert!(shared > 0.0 && shared <= sum(&melee["stages_ms"]), "{melee}");
    assert_eq!(melee["bytes"]["actors.body"]["at"], 420 * 8);
    assert_eq!((&melee["waits_ms"], melee.get("frame_ms")), (&json!([]), None));
}

#[test]
fn each_thread_has_its_waits_and_a_lane_in_the_trace() {
    let game = Program::new();
    let runs = game.json_lines("bench --actors 9000 --seconds 0.1 --threads 2 --json --trace trace.json");
    assert!(runs.iter().all(|run| run["waits_ms"].as_array().unwrap().len() == 2));
    let trace: Value = serde_json::from_str(&game.read("trace.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let span = |event: &Value| ["ts", "dur"].map(|key| event[key].as_f64().unwrap());
    let ticks = Vec::from_iter(events.iter().filter(|event| event["name"] == "tick").map(span));
    let stints = Vec::from_iter(events.iter().filter(|event| event["name"] == "working"));
    assert!(stints.len() >= ticks.len() && stints.iter().all(|stint| stint["tid"] != 1));
    for [start, length] in stints.into_iter().map(span) {
        assert!(ticks.iter().any(|&[from, lasts]| from <= start && start + length <= from + lasts + 0.01));
    }
}

#[test]
fn timing_frames_adds_the_view_and_changes_nothing_in_the_game() {
    let game = Program::new();
    let [plain, framed] = ["", "--frames"].map(|flag| game.json_lines(&format!("{SHORT} --json {flag}")).remove(0));
    assert_eq!(plain["checksum"], framed["checksum"]);
    let [frame, tick] = ["frame_ms", "tick_ms"].map(|figure| framed[figure]["mean"].as_f64().unwrap());
    assert!(framed["view_ms"]["world"].is_f64() && (frame - tick - sum(&framed["view_ms"])).abs() < 1e-6);
}

#[test]
fn a_comparison_judges_each_stage_and_says_where_the_runs_are_unlike() {
    let game = Program::new();
    let mut earlier = game.json_lines(&format!("{SHORT} --json")).remove(0);
    (earlier["stages_ms"]["guns"], earlier["stages_ms"]["index"]) = (json!(1e9), json!(-1e9));
    (earlier["stages_ms"]["old\u{1b}stage"], earlier["threads"]) = (json!(1), json!(4));
    game.write("before.json", &earlier);
    let run = &game.json_lines(&format!("{SHORT} --compare before.json --json"))[0];
    for wanted in [("guns", &json!("faster")), ("index", &json!("slower")), ("old\u{1b}stage", &Value::Null)] {
        assert!(verdicts(run).contains(&wanted), "{run}");
    }
    assert_eq!(
        (&run["comparison"]["unlike"], &run["checksum"]),
        (&json!(["threads: 4 before, 1 now"]), &earlier["checksum"])
    );
    let text = game.run(&format!("{SHORT} --compare before.json")).out;
    let line = |stage: &str| text.lines().find(|line| line.trim_start().starts_with(stage)).unwrap();
    assert!(
        line("guns").ends_with("faster") && line("index").ends_with("SLOWER") && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn an_earlier_run_is_read_however_it_was_saved_and_from_the_first_release() {
    let game = Program::new();
    let name = game.json_lines(&format!("{SHORT} --json")).remove(0)["name"].take();
    let earlier = json!({
        "name": name, "ticks": 60, "threads": 1, "actors": 9.5, "bullets": 0.0, "rays": 0.0, "allocations": 0.0,
        "megabytes": 1.0, "checksum": "0", "tick_ms": { "mean": 1e9, "median": 1e9, "p99": 1e9, "max": 1e9 },
        "stages_ms": { "guns": 1e9 },
    });
    let utf16 = format!("\u{feff}{earlier}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("{earlier:#}").into_bytes(), format!("\u{feff}[{earlier}]").into_bytes(), utf16] {
        std::fs::write(game.path("before.json"), bytes).unwrap();
        let run = &game.json_lines(&format!("{SHORT} --compare before.json --json"))[0];
        assert_eq!(verdicts(run)[0], ("tick median", &json!("faster")));
    }
}

#[test]
fn the_wrong_file_to_compare_with_is_refused_by_its_cause_and_never_overwritten() {
    let game = Program::new();
    let run = game.run(&format!("{SHORT} --json")).out;
    let wrong = [
        (String::new(), "it holds no run"),
        (game.run(SHORT).out, "at line 1 column"),
        (r#"{ "name": "a level", "map": ["."] }"#.into(), "missing field `ticks`"),
        (run[..run.len() / 2].into(), "EOF while parsing"),
        (run.repeat(2), "several runs of"),
        (game.run("bench first_watch --seconds 0.1 --json").out, "but of `The First Watch`"),
    ];
    for (text, cause) in wrong {
        game.write("before.json", text);
        let ran = game.run(&format!("{SHORT} --compare before.json"));
        assert!(ran.code == Some(1) && ran.err.contains("before.json") && ran.err.contains(cause), "{}", ran.err);
    }
    game.write("before.json", &run);
    assert_eq!(game.run(&format!("{SHORT} --compare before.json --trace before.json")).code, Some(1));
    assert_eq!(game.read("before.json"), run);
}
