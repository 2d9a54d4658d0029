//! `simulate`, `replay --verify` and `bench`, as far as a script needs them to hold the web build to the desktop's.

use std::sync::{Arc, Mutex};

use crate::content::{Level, Pack, Source, load};
use crate::platform::report_state;
use crate::play::{Report, Series, Session, Skill};
use crate::profile::{measure, scenes};
use crate::sim::{Setup, Tick, Workers};

static REPLAY: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// The checksum once the expert bot has played a built-in level, counted in alphabetical order, to its outcome or for
/// `ticks`. It is 0 past the last level.
#[unsafe(no_mangle)]
extern "C" fn checksum_of_built_in(number: usize, seed: u32, ticks: Tick) -> u64 {
    let campaign = Pack::campaign();
    let mut names: Vec<_> = campaign.manifest.levels().collect();
    names.sort();
    let Some(loaded) = names.get(number).and_then(|name| load(&Source::built_in(name)?).ok()) else { return 0 };
    let mut session = Session::new(Arc::new(loaded.level), &Setup::with_seed(seed.into()), Some(Skill::Expert));
    while session.sim().world().outcome.is_none() && session.sim().ticks() < ticks {
        session.tick_alone(&mut ());
    }
    session.sim().checksum()
}

/// Room for the script to write the file that [`verify_replay`] reads.
#[unsafe(no_mangle)]
extern "C" fn replay_buffer(length: usize) -> *mut u8 {
    let mut buffer = REPLAY.lock().expect("the web has one thread");
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Says whether the replay plays true. It reports to the page what `replay --verify --json` prints, or why it failed.
#[unsafe(no_mangle)]
extern "C" fn verify_replay() -> bool {
    let series = Series::from_bytes(&REPLAY.lock().expect("the web has one thread"));
    let line = |report: &Report| serde_json::to_string(report).expect("names and numbers");
    match series.map_err(|cause| cause.to_string()).and_then(Report::verified) {
        Ok(reports) => report_state(&reports.iter().map(line).collect::<Vec<_>>().join("\n")),
        Err(cause) => {
            report_state(&cause);
            return false;
        }
    }
    true
}

/// Reports to the page what `bench --json` prints for one of the built-in scenes.
#[unsafe(no_mangle)]
extern "C" fn bench_scene(number: usize, actors: u32, ticks: Tick) {
    let (name, scene) = &scenes::all(actors)[number];
    let level = load(&Source::from_text(*name, scene.to_string())).expect("the scenes are tested").level;
    let measured = measure(Level { name: (*name).into(), ..level }.into(), ticks, Workers::new(1), |_, _| {});
    report_state(&serde_json::to_string(&measured).expect("names and numbers"));
}
