//! `simulate`, as far as a script needs it to show that the web build plays the same bits as the desktop's.

use std::sync::Arc;

use super::{Session, Skill};
use crate::content::{Source, campaign, load};
use crate::sim::{Setup, Tick};

/// The checksum once the expert bot has played a built-in level, counted in alphabetical order, to its outcome or for
/// `ticks`. It is 0 past the last level.
#[unsafe(no_mangle)]
extern "C" fn checksum_of_built_in(number: usize, seed: u32, ticks: Tick) -> u64 {
    let mut names: Vec<_> = campaign().levels().collect();
    names.sort();
    let Some(loaded) = names.get(number).and_then(|name| load(&Source::built_in(name)?).ok()) else { return 0 };
    let mut session = Session::new(Arc::new(loaded.level), &Setup::with_seed(seed.into()), Some(Skill::Expert));
    while session.sim().world().outcome.is_none() && session.sim().ticks() < ticks {
        session.tick_alone(&mut ());
    }
    session.sim().checksum()
}
