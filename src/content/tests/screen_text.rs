//! Words that the game cannot draw get a warning, and no others do.

use super::{assert_says, load_text};
use crate::content::{Source, load};
use serde_json::{Value, json};

fn warnings(mut level: Value) -> Vec<String> {
    level["map"] = json!(["."]);
    let warnings = load_text(level).unwrap().warnings;
    warnings.iter().map(|warning| warning.message.clone()).filter(|message| message.contains("font")).collect()
}

fn shown(text: &str) -> [Value; 12] {
    [
        json!({ "name": text }),
        json!({ "briefing": text }),
        json!({ "epilogue": text }),
        json!({ "waves": [{ "name": text }] }),
        json!({ "hints": [{ "text": text }] }),
        json!({ "actors": { text: {} } }),
        json!({ "actors": { "a": { "look": { "title": text } }, "b": { "extends": "a" } } }),
        json!({ "actors": { "a": { "look": { "about": text } } } }),
        json!({ "weapons": { text: { "extends": "revolver", "look": { "title": "" } } } }),
        json!({ "buffs": { text: {} } }),
        json!({ "buffs": { "a": { "look": { "about": text } } } }),
        json!({ "pickups": { "a": { "look": { "title": text } } } }),
    ]
}

#[test]
fn each_text_on_screen_gets_one_warning_that_names_the_character() {
    for level in shown("The 墓地") {
        let expected =
            "the game's font lacks `墓` (U+5893) and 1 more in this text, so `The 墓地` shows boxes on screen";
        assert_eq!(warnings(level.clone()), [expected], "{level}");
    }
    assert_says(load(&Source::from_text("💀.json", r#"{ "map": ["."] }"#)).unwrap().warnings, "U+1F480");
}

#[test]
fn what_can_be_drawn_or_is_never_shown_gets_none() {
    let unseen = json!({
        "actors": { "鬼": { "look": { "title": "Oni" } } },
        "spawners": { "門": [0.5, 0.5] },
        "factions": { "組": {} },
        "pickups": { "薬": {} },
    });
    for level in shown("Кладбище, Ωμέγα — “Ærø”…\n\tĐêm\u{3000}łąka").into_iter().chain([unseen])
    {
        assert_eq!(warnings(level.clone()), [""; 0], "{level}");
    }
}
