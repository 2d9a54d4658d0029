//! What we have published stays true: the schema, the manual's examples, and levels of each released format.

use super::{kind, load_text};
use crate::content::load::Loaded;
use crate::content::{Pack, STARTER, Source, level_schema, load, schema};
use serde_json::Value;

/// Uses every key of format 1. It is never edited: a change that it does not survive breaks people's levels.
pub const FORMAT_1: &str = include_str!("../../../tests/fixtures/level-format-1.json");

#[test]
fn a_level_of_format_1_still_loads() {
    let Loaded { level, warnings, .. } = load_text(FORMAT_1).unwrap();
    let messages: Vec<_> = warnings.iter().map(|warning| &warning.message).collect();
    assert_eq!(messages, ["runners on the route `road` pass through this `box`"]);
    let counts: Vec<u32> = (1..=3).map(|wave| level.batches(wave).map(|batch| batch.count).sum()).collect();
    assert_eq!((level.name.as_str(), level.lives, counts), ("Every Key", 9, vec![17, 3, 3]));
    assert_eq!(kind(&level, "brute").health.as_ref().map(|health| (health.max, health.armor)), Some((90.0, 1.0)));
}

#[test]
fn built_in_levels_load_without_a_warning() {
    let campaign = Pack::campaign();
    let levels = campaign.manifest.levels().map(|name| Source::built_in(name).unwrap());
    for source in levels.chain([Source::from_text("starter.json", STARTER)]) {
        let warnings = load(&source).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}");
    }
}

#[test]
fn the_committed_schema_is_current() {
    let committed = include_str!("../../../data/level.schema.json");
    assert!(
        committed.trim_end().lines().eq(level_schema().lines()),
        "run `cargo run -- schema > data/level.schema.json`"
    );
}

#[test]
fn every_key_is_described_in_the_schema_and_named_in_the_manual() {
    let manual = [include_str!("../../../docs/levels.md"), include_str!("../../../docs/set-pieces.md")].concat();
    let records = schema::LEVEL["$defs"].as_object().unwrap().values().chain([&*schema::LEVEL]);
    let forms = records.flat_map(|record| record["anyOf"].as_array().into_iter().flatten().chain([record]));
    for (key, schema) in forms.filter_map(|form| form["properties"].as_object()).flatten() {
        assert!(schema["description"].is_string(), "`{key}` has no description");
        assert!(
            manual.contains(&format!("`{key}`")) || manual.contains(&format!("\"{key}\"")),
            "the manual lacks `{key}`"
        );
    }
}

/// A block of `jsonc` that opens with `{` is a whole level. Any other holds keys for the first one.
#[test]
fn the_examples_in_the_manual_load_without_a_warning() {
    let blocks = include_str!("../../../docs/levels.md").split("```jsonc").skip(1);
    let parse = |text: &str| jsonc_parser::parse_to_serde_value::<Value>(text, &Default::default()).unwrap();
    let blocks: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap().trim()).collect();
    assert!(blocks.len() > 1);
    for block in &blocks {
        let mut level = parse(blocks[0]);
        let keys = if block.starts_with('{') { parse(block) } else { parse(&format!("{{{block}\n}}")) };
        level.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let warnings = load_text(format!("{level:#}")).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}");
    }
}

/// Each block of `diff` is applied in turn to the starter, as a reader would.
#[test]
fn the_starter_loads_without_a_warning_after_each_step_of_the_tutorial() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    let blocks = |kind| tutorial.split(kind).skip(1).map(|rest: &str| rest.split("```").next().unwrap());
    let mut text = STARTER.to_owned();
    for block in blocks("```diff\n") {
        let side = |mark| Vec::from_iter(block.lines().filter_map(|line| line.strip_prefix([' ', mark]))).join("\n");
        assert_eq!(text.matches(&side('-')).count(), 1, "the starter should have this once: {}", side('-'));
        text = text.replace(&side('-'), &side('+'));
        let warnings = load_text(&text).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}");
    }
    assert_ne!(text, STARTER);
    let errors = load_text(text.replacen("\"ghoul\"", "\"gohul\"", 1)).err().unwrap().to_string();
    let promised = blocks("```text\n").next().unwrap();
    assert!(errors.contains(promised.trim()), "{errors}");
}

#[test]
fn the_error_in_the_manual_is_shown_as_it_is_printed() {
    let manual = include_str!("../../../docs/levels.md");
    let shown = manual.split("```text\n").find(|block| block.starts_with("night.json:")).unwrap();
    let shown = shown.split("\n```").next().unwrap();
    let quoted = shown.lines().find_map(|line| line.strip_prefix("14 | ")).unwrap();
    let text = format!(
        r#"{{ "map": ["."], "spawners": {{ "crypt": [0.5, 0.5] }}, "waves": [{}{quoted}{}]}}"#,
        "\n".repeat(13),
        '\n'
    );
    assert_eq!(load(&Source::from_text("night.json", text)).err().unwrap().to_string(), shown);
}
