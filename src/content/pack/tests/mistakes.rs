//! Each mistake in a pack's JSON is refused by its file, its place and its cause.

use super::{assert_refused, night, pack, with_file};
use serde_json::{Value, json};

#[test]
fn a_mistake_in_the_manifest() {
    let cases = [
        (json!({ "name": "S", "night": ["one"] }), ":3:3", "unknown key `night` in `pack.json`"),
        (json!({ "nights": ["one"] }), ":1:1", "needs the key `name`"),
        (json!({ "name": " ", "nights": ["one"] }), ":2:11", "1 to 100 characters"),
        (json!({ "name": "S", "nights": [] }), ":3:13", "at least 1"),
        (json!({ "name": "S", "nights": vec!["one"; 101] }), ":3:13", "at most 100"),
        (json!({ "name": "S", "nights": ["one", "one"] }), ":5:5", "listed twice"),
        (json!({ "name": "S", "nights": ["../pack"] }), ":4:5", "has no `levels/../pack.json`"),
        (json!({ "name": "S", "nights": ["one"], "endless": "two" }), ":6:14", "has no `levels/two.json`"),
        (json!({ "name": "S", "nights": ["one"], "carry": ["gold"] }), ":7:5", "cannot be `gold`"),
        (json!({ "acts": [], "format": 2 }), ":3:13", "newer than 1"),
    ];
    for (manifest, place, cause) in cases {
        assert_refused(pack(&[("pack.json", manifest)]), &format!("pack.json{place}"), cause);
    }
}

#[test]
fn a_mistake_in_the_cast() {
    assert_refused(with_file("actors.json", r#"{"crab": {"extends": "goul"}}"#), "actors.json:1:22", "`goul`");
    assert_refused(with_file("weapons.json", "{\n  claw"), "weapons.json:2:3", "not JSON");
    assert_refused(with_file("rules.json", r#"{"refund": 7}"#), "rules.json:1:12", "at most 1");
    assert_refused(with_file("buffs.json", b"{\n\"caf\xe9\""), "buffs.json:2:5", "not UTF-8");
    let twice = pack(&[("actors.json", json!({ "pot": {} })), ("towers.json", json!({ "pot": {} }))]);
    assert_refused(twice, "towers.json:2:3", "defined twice");
}

#[test]
fn a_mistake_in_what_is_included() {
    let including = |path: &str, file: Value| {
        pack(&[("levels/one.json", night(json!({ "include": [path] }))), ("levels/more.json", file)])
    };
    for (path, cause) in [
        ("../../beside.json", "outside the pack"),
        ("..\\..\\salt\\levels\\more.json", "outside the pack"),
        ("/levels/more.json", "from this file's folder"),
        ("C:\\more.json", "from this file's folder"),
        ("less.json", "no such file"),
        ("one.json", "it is a level"),
    ] {
        assert_refused(including(path, json!({})), "levels/one.json:3:5", cause);
    }
    for (file, place, cause) in [
        (json!({ "include": ["./more.json"] }), ":3:5", "leads back"),
        (json!({ "include": "a.json" }), ":2:14", "must be a list"),
        (json!({ "crab": {} }), ":2:3", "unknown key `crab`"),
        (json!({ "actors": { "crab": { "helth": {} } } }), ":4:7", "unknown key `helth`"),
    ] {
        assert_refused(including("more.json", file), &format!("levels/more.json{place}"), cause);
    }
}

#[test]
fn a_mistake_in_a_recipe() {
    let track = |instrument: &str, bars: Value| json!({ "tracks": [{ "instrument": instrument, "bars": bars }] });
    for (effect, line, cause) in [
        (json!({ "tones": [{ "wave": "sin" }] }), 6, "cannot be `sin`"),
        (json!({ "tones": [{ "pitch": [0, 9] }] }), 7, "at least 0.001"),
        (json!({ "tones": [{ "at": 20, "length": 20 }] }), 3, "limit of 30 seconds"),
        (json!({ "tones": vec![json!({ "length": 30 }); 21] }), 3, "limit of 600 seconds"),
        (json!({}), 3, "nothing is heard"),
        (track("kazoo", json!(["A4"])), 6, "no instrument called `kazoo`"),
        (track("bell", json!(["H4"])), 8, "\"H4\" is not a note"),
        (track("bell", json!(vec!["A4"; 40])), 3, "limit of 30 seconds"),
    ] {
        let files = pack(&[("sounds.json", json!({ "effects": { "hum": effect } }))]);
        assert_refused(files, &format!("sounds.json:{line}:"), cause);
    }
}

#[test]
fn too_much_json() {
    let padded = |bytes: usize| format!("{{}}{}", " ".repeat(bytes));
    assert_refused(with_file("actors.json", padded(4 << 20)), "actors.json", "limit of 4 MiB");

    let names: Vec<_> = (0..70).map(|number| format!("n{number}")).collect();
    let mut many_nights = pack(&[("pack.json", json!({ "name": "S", "nights": names }))]);
    many_nights.insert("actors.json", padded(1 << 20).into());
    names.iter().for_each(|name| many_nights.insert(&format!("levels/{name}.json"), "{}".into()));
    assert_refused(many_nights.clone(), "levels/n15.json", "limit of 16 MiB");

    let wide = json!({ "drops": vec![json!({ "pickup": "coin" }); 64] });
    let heirs = (0..2000).map(|number| (format!("a{number}"), json!({ "extends": "wide" })));
    many_nights.insert("actors.json", Value::from_iter(heirs.chain([("wide".into(), wide)])).to_string().into());
    names.iter().for_each(|name| many_nights.insert(&format!("levels/{name}.json"), r#"{"map":["."]}"#.into()));
    assert_refused(many_nights, "levels/n3.json", "limit of 1000000 values");

    let including = |number: usize| json!({ "include": [format!("{number}.json")] });
    let mut chain = pack(&[("levels/one.json", night(including(0)))]);
    (0..70).for_each(|at| chain.insert(&format!("levels/{at}.json"), including(at + 1).to_string().into()));
    assert_refused(chain, "levels/63.json:1:13", "limit of 64");
}
