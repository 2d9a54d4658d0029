//! What is past a limit is refused, and what is large but within the limits loads.

use super::published::FORMAT_1;
use super::{assert_says, errors, group, kind, lane, load_text, walker};
use crate::content::{schema, test_level};
use proptest::prelude::{ProptestConfig, prop, prop_assert, proptest};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn table(count: usize, entry: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|index| (format!("n{index}"), entry(index))).collect()
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let weapon = |reload: f32, pellets: u32| {
        lane(
            json!({ "weapons": { "w": { "damage": 1, "reload": reload, "range": 5, "speed": 9, "pellets": pellets } } }),
        )
    };
    let growing = group(json!({ "add": 1e6 }));
    for (text, words) in [
        (format!("{{\"map\": {}", "[".repeat(200_000)), "nesting"),
        (" ".repeat((16 << 20) + 1), "16 MiB"),
        (format!("{{\"map\": [{}]}}", "0,".repeat(2_000_000)), "values"),
        (lane(json!({ "spawners": table(10_001, |_| json!(0)) })).to_string(), "more keys"),
        (lane(json!({ "name": "x".repeat(10_001) })).to_string(), "characters"),
        (lane(json!({ "map": [".".repeat(2049)] })).to_string(), "tiles wide"),
        (lane(json!({ "wave_count": 2e9 })).to_string(), "`wave_count` must be at most"),
        (lane(json!({ "recurring": [growing], "wave_count": 20 })).to_string(), "grows past"),
        (lane(json!({ "factions": table(64, |_| json!({})) })).to_string(), "limit of 64"),
        (json!({ "waves": vec![json!({ "groups": vec![json!({}); 7] }); 9000] }).to_string(), "more groups"),
        (weapon(0.0, 1).to_string(), "`reload` must be at least 0.001"),
        (weapon(1.0, 1_000_000_000).to_string(), "`pellets` must be at most"),
    ] {
        assert_says(errors(text), words);
    }
}

#[test]
fn extends_cannot_blow_a_small_file_up() {
    let mut actors = table(2000, |_| json!({ "extends": "fat" }));
    actors["fat"] = json!({ "junk": vec![0; 2000] });
    assert_says(errors(json!({ "map": ["."], "actors": actors })), "copies more than the limit");
}

#[test]
fn a_long_chain_of_extends_a_large_map_and_a_group_of_a_million_load() {
    let mut actors = table(5000, |index| json!({ "extends": format!("n{}", index + 1) }));
    (actors["n5000"], actors["walker"]) = (walker(), json!({ "extends": "n0" }));
    let waves = json!([{ "groups": [group(json!({ "count": 1e6 }))] }]);
    let level = test_level(lane(json!({ "map": vec![".".repeat(1024); 1024], "actors": actors, "waves": waves })));
    assert_eq!((kind(&level, "walker").speed, level.groups[0].count), (Some(2.0), 1_000_000));
}

#[test]
fn every_number_in_the_format_is_bounded() {
    fn check(schema: &Value) -> usize {
        let types = schema["type"].to_string();
        let is_number = !schema["type"].is_object() && (types.contains("number") || types.contains("integer"));
        if is_number {
            assert!(schema["minimum"].is_number() && schema["maximum"].is_number(), "{schema}");
        }
        let inner = schema.as_object().into_iter().flat_map(|object| object.values());
        usize::from(is_number) + inner.chain(schema.as_array().into_iter().flatten()).map(check).sum::<usize>()
    }
    assert!(check(&schema::LEVEL) > 100, "the numbers were not found");
}

fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(object) => object.iter().for_each(|(key, inner)| pointers(inner, format!("{at}/{key}"), found)),
        Value::Array(list) => {
            list.iter().enumerate().for_each(|(index, inner)| pointers(inner, format!("{at}/{index}"), found))
        }
        _ => {}
    }
    found.push(at);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_value_in_any_place_loads_or_is_blamed_in_the_level(place: prop::sample::Index, choice in 0..10_usize) {
        let mut level: Value = serde_json::from_str(FORMAT_1).unwrap();
        let mut places = Vec::new();
        pointers(&level, String::new(), &mut places);
        let values = json!([null, true, -1, 0, 0.5, 1e30, "", "warden", [], {}]);
        *level.pointer_mut(place.get::<String>(&places)).unwrap() = values[choice].clone();
        if let Err(errors) = load_text(format!("\n{level:#}")) {
            let first = errors.iter().next().unwrap();
            prop_assert!(first.file == "level.json" && first.line > 1, "{errors:?}");
        }
    }
}

#[test]
fn walls_in_too_many_pieces_are_refused() {
    let checkerboard: Vec<_> = (0..1100).map(|row| ["#.", ".#"][row % 2].repeat(550)).collect();
    assert_says(errors(json!({ "map": checkerboard })), "separate pieces");
}
