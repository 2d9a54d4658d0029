//! Every mistake is named at its place.

use super::{assert_says, errors, group, lane};
use crate::content::diagnostics::Report;
use crate::content::json::parse;
use serde_json::json;

/// What is right, the same gone wrong, and what the error says.
const MISTAKES: [(&str, &str, &str); 12] = [
    (r#""actor": "walker""#, r#""actor": "wlaker""#, "did you mean `walker`"),
    (r#""route": "road""#, r#""route": "Road""#, "did you mean `road`"),
    (r#""count": 7"#, r#""count": -7"#, "`count` must be at least 0"),
    (r#""burst": 2"#, r#""burst": 2.5"#, "`burst` must be a whole number"),
    (r#""speed": 2"#, r#""speed": 1e999"#, "`speed` is infinite"),
    (r#""radius": 0.3"#, r#""raduis": 0.3"#, "did you mean `radius`"),
    (r#""max": 30"#, r#""max": "30""#, "without the quotes"),
    (r#""lives": 5"#, r#""lives": 5, "lives": 9"#, "`lives` is given twice"),
    (r#""money": 5"#, r#""money": null"#, "not null"),
    (r#""delay": 1"#, r#""delay": "soon""#, r#"a number or "call""#),
    ("#........#", "#...o....#", "`o` is not a tile"),
    ("#..#~....#", "#..#~...#", "9 tiles long"),
];

fn sound_text() -> String {
    format!(
        "{:#}",
        lane(json!({ "lives": 5, "money": 5, "waves": [{ "delay": 1, "groups": [group(json!({ "burst": 2 }))] }] }))
    )
}

#[test]
fn each_mistake_makes_one_error_on_its_line() {
    let text = sound_text();
    for (good, bad, words) in MISTAKES {
        let line = text[..text.find(good).unwrap()].lines().count();
        let errors = errors(text.replace(good, bad));
        assert_eq!(errors.iter().map(|error| error.line).collect::<Vec<_>>(), [line], "{errors:?}");
        assert_says(errors, words);
    }
}

#[test]
fn a_number_that_is_not_finite_is_called_what_it_is() {
    let not_numbers = ["NaN", "-NaN"].map(|number| (number, "is NaN, which is not a number"));
    let infinite = ["Infinity", "-Infinity", "1e999", "-1e999"].map(|number| (number, "is infinite"));
    for (number, cause) in not_numbers.into_iter().chain(infinite) {
        for key in ["lives", "format", "wave_count"] {
            assert_says(errors(format!(r#"{{ "map": ["."], "{key}": {number} }}"#)), &format!("`{key}` {cause}"));
        }
        assert_says(errors(format!(r#"{{ "map": ["."], "spawners": {{ "a": [{number}, 0] }} }}"#)), cause);
    }
    for number in ["nan", "nan ", "inf", "-inf", "+Infinity"] {
        assert_says(errors(format!(r#"{{ "map": ["."], "lives": {number}}}"#)), "cannot be NaN or infinite");
    }
}

#[test]
fn one_run_reports_them_all() {
    let text = MISTAKES.iter().fold(sound_text(), |text, (good, bad, _)| text.replace(good, bad));
    assert_eq!(errors(text).iter().count(), MISTAKES.len());
}

#[test]
fn a_mistake_in_one_part_does_not_hide_a_point_in_a_wall() {
    let errors = errors(lane(json!({ "lives": "many", "spawners": { "gate": [0.5, 1.5] } })));
    assert_says(errors.clone(), "`lives`");
    assert_says(errors, "the spawner `gate`, at [0.5, 1.5], is in a wall");
}

#[test]
fn what_stands_where_it_cannot_is_refused() {
    let sealed = ["##########", "#....#...#", "#....#...#", "##########"];
    let place = |actor: &str, at: [f32; 2]| json!({ "actor": actor, "at": at });
    let cases = [
        (json!({ "map": sealed }), "on the route `road`, there is no way"),
        (json!({ "spawners": { "gate": [40, 1] } }), "outside the map, which is 10 by 4"),
        (json!({ "spawners": { "gate": { "rect": [0, 0, 10, 1] } } }), "covers no floor"),
        (json!({ "zones": [{ "rect": [3, 1, -2, 1], "does": "rescue" }] }), "size must be above 0"),
        (json!({ "place": [place("walker", [4.5, 2.5])] }), "is in water"),
        (json!({ "place": [place("warden", [1.5, 1.5]), place("warden", [2.5, 1.5])] }), "only one"),
        (
            json!({ "map": sealed, "routes": { "road": { "points": [[6.5, 1.5], [8.5, 1.5]] } } }),
            "no way from the spawner `gate`",
        ),
    ];
    for (changes, words) in cases {
        assert_says(errors(lane(changes)), words);
    }
}

#[test]
fn what_is_not_a_level_is_refused_with_a_place() {
    for (text, words) in [
        ("", "1:1: error: the file is empty"),
        ("[]", "1:1: error: the file must be one object"),
        ("{}", "needs the key `map`"),
        ("{ \"map\": [\".\"]\n \"lives\": 3 }", "expected comma"),
        ("{ map: [] }", "1:3: error: this is not JSON"),
        ("{ \"map\": [\n", "1:10: error: this is not JSON: the file ends before the `]`"),
        ("{ \"map\": [\".\" }", "expected comma or `]`"),
        ("{ \"map\": [,] }", "1:11: error: this is not JSON: expected a value"),
        ("{ \"map\" [] }", "expected a colon"),
        ("{ “map”: [] }", "straight double quotes"),
        ("{ \"map\": [\".\"] } }", "1:18: error: this is not JSON: there is more"),
    ] {
        assert_says(errors(text), words);
    }
}

#[test]
fn the_syntax_is_that_of_the_library_which_the_editor_reads_with() {
    let text = r#"{ "a": [1, { "b": null }, [],], /* c */ "d": { "e": "f", }, "g": true }"#;
    let options = jsonc_parser::ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        ..Default::default()
    };
    for at in 1..text.len() {
        for put in ["", ",", ":", "{", "}", "[", "]", "0", "\"\""] {
            let changed = [&text[..at], put, &text[at + 1..]].concat();
            let ours = parse(0, &changed, &mut Report::default());
            let theirs = jsonc_parser::parse_to_ast(&changed, &Default::default(), &options);
            assert_eq!(ours.is_some(), theirs.is_ok(), "{changed}");
        }
    }
}

#[test]
fn a_newer_format_gets_one_clear_error() {
    let errors = errors(json!({ "format": 2, "terrain": {}, "moon": "full" }));
    assert_eq!(errors.iter().count(), 1);
    assert_says(errors, "newer");
}

#[test]
fn any_misspelt_key_of_a_list_or_an_object_is_an_error_and_never_a_panic() {
    let text = lane(json!({ "zones": [{ "rect": [1, 1, 1, 1], "does": "no_build" }] })).to_string();
    let ends: Vec<_> = text.match_indices("\":[").chain(text.match_indices("\":{")).map(|(end, _)| end).collect();
    assert!(ends.len() > 10);
    for end in ends {
        let misspelt = format!("{}x{}", &text[..end], &text[end..]);
        assert_says(errors(misspelt), "did you mean");
    }
}
