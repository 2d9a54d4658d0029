//! `bench`, as far as a script needs it to time the web build against the desktop's.

use super::{measure, scenes};
use crate::content::{Level, Source, load};
use crate::platform::report_state;
use crate::sim::{Tick, Workers};

/// Reports to the page what `bench --json` prints for one of the built-in scenes.
#[unsafe(no_mangle)]
extern "C" fn bench_scene(number: usize, actors: u32, ticks: Tick) {
    let (name, scene) = &scenes::all(actors)[number];
    let level = load(&Source::from_text(*name, scene.to_string())).expect("the scenes are tested").level;
    let measured = measure(Level { name: (*name).into(), ..level }, ticks, Workers::new(1), |_| {});
    report_state(&serde_json::to_string(&measured).expect("names and numbers"));
}
