//! How errors look, whatever the text that they quote.

use super::{errors, lane};
use crate::content::Diagnostics;
use crate::content::diagnostics::{Report, Span};
use proptest::prelude::{ProptestConfig, prop, prop_assert, proptest};
use proptest::test_runner::RngSeed;
use serde_json::json;

#[test]
fn an_error_shows_the_place_the_line_the_cause_and_the_near_name() {
    let text = "{\r\n\t\"map\": [\".\"],\r\n\t\"name\": \"墓\", \"livs\": 3\r\n}";
    let expected = r#"level.json:3:15: error: unknown key `livs` in the level
  |
3 |     "name": "墓", "livs": 3
  |                   ^^^^^^
  |
  = help: did you mean `lives`?"#;
    assert_eq!(errors(text).to_string(), expected);
}

#[test]
fn a_mistake_where_there_is_no_text_is_still_pointed_at() {
    for (text, place) in [("", "1:1"), ("\n\n", "1:1"), ("{ \"map\":\n\n", "1:9")] {
        let shown = errors(text).to_string();
        assert!(shown.starts_with(&format!("level.json:{place}: error: ")) && shown.ends_with('^'), "{shown}");
    }
}

#[test]
fn the_output_is_short_however_long_the_line_and_however_many_the_mistakes() {
    let place: Vec<_> = (0..5000).map(|_| json!({ "actor": "nobody", "at": [1.5, 1.5] })).collect();
    let shown = errors(lane(json!({ "place": place }))).to_string();
    assert!(shown.ends_with("and at least 950 more") && shown.lines().all(|line| line.len() < 400), "{shown}");
}

#[test]
fn nothing_from_a_file_can_send_codes_to_the_terminal() {
    let shown = errors("{ \"map\": [\".\"], \"\\u001b[2J\": 1 /* \u{1b}[2J \u{9b}2J \u{202e} */ }").to_string();
    assert!(shown.contains("/* \u{fffd}[2J \u{fffd}2J \u{fffd} */") && !shown.contains('\u{1b}'), "{shown}");
    let about = Diagnostics::about("\u{1b}[a", "\u{1b}[b", Some("\u{1b}[c".into())).to_string();
    assert_eq!(about, "\u{fffd}[a: error: \u{fffd}[b\n  = help: \u{fffd}[c");
}

const AWKWARD: &[&str] = &[
    "a", " ", "\t", "\n", "\r\n", "\r", "墓", "é", "\u{301}", "\u{200d}", "👩", "\u{1b}", "\0", "\u{a0}", "\u{3000}",
    "\u{2028}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_span_of_any_text_is_drawn_in_a_few_inert_lines(
        runs in prop::collection::vec((prop::sample::select(AWKWARD), prop::sample::select(&[1, 2, 25, 60][..])), 0..8),
        start: prop::sample::Index,
        length in 0..80_u32,
    ) {
        let text: String = runs.iter().map(|&(letter, count)| letter.repeat(count)).collect();
        let start = start.index(text.len() + 2) as u32;
        let mut report = Report::default();
        report.error(Span { document: 0, start, end: start + length }, "wrong");
        let shown = Diagnostics::new(report, |_| ("level.json", &text)).to_string();
        prop_assert!(shown.lines().count() == 4 && shown.contains('^'), "{shown}");
        prop_assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'), "{shown:?}");
    }
}
