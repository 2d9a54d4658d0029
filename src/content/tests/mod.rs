//! Levels as people write them, and what the loader makes of them.

mod definitions;
mod foreign;
mod left_out;
mod limits;
mod lowering;
mod mistakes;
mod published;
mod released_data;
mod rendering;
mod replaced;
mod rules;
mod saving;
mod screen_text;
mod set_pieces;
mod warnings;
mod waves;

use super::load::Loaded;
use super::{Diagnostic, Diagnostics, Kind, Level, Source, load};
use serde_json::{Value, json};

/// A lane with one wave, in which `changes` replaces whole keys.
fn lane(changes: Value) -> Value {
    let mut level = json!({
        "map": ["##########", "#........#", "#..#~....#", "##########"],
        "spawners": { "gate": [1.5, 1.5] },
        "routes": { "road": { "points": [[1.5, 1.5], [8.5, 1.5]] } },
        "waves": [{ "groups": [group(json!({}))] }],
        "actors": { "walker": walker() },
    });
    level.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    level
}

fn walker() -> Value {
    json!({ "faction": "enemy", "health": { "max": 30 }, "body": { "radius": 0.3 }, "move": { "speed": 2 } })
}

/// Seven walkers on the lane's road, in which `changes` replaces keys.
fn group(changes: Value) -> Value {
    let mut group = json!({ "actor": "walker", "count": 7, "from": "gate", "route": "road" });
    group.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    group
}

fn load_text(text: impl ToString) -> Result<Loaded, Diagnostics> {
    load(&Source::from_text("level.json", text.to_string()))
}

#[track_caller]
fn errors(text: impl ToString) -> Diagnostics {
    load_text(text).err().expect("the level should not load")
}

/// Looks in first lines and advice only, since the quoted text of the level could hold the words too.
#[track_caller]
fn assert_says(diagnostics: Diagnostics, words: &str) {
    let says =
        |it: &Diagnostic| it.to_string().lines().take(1).chain(it.help.as_deref()).any(|line| line.contains(words));
    assert!(diagnostics.iter().any(says), "{words:?} is not in {diagnostics:?}");
}

fn kind<'a>(level: &'a Level, name: &str) -> &'a Kind {
    level.kinds.iter().find(|kind| kind.name == name).unwrap()
}
