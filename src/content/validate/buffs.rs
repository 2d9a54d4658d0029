//! Works out which buffs can come into play, so that the lints do not count on the many built-in ones that cannot.

use crate::content::level::{Action, BuffId, KindId, Level};

/// `kinds` are all that can come to exist.
pub fn in_play(level: &Level, kinds: &[KindId]) -> Vec<BuffId> {
    let kinds = || kinds.iter().map(|&kind| &level[kind]);
    let born_with = kinds().flat_map(|kind| kind.traits.iter().copied().chain(kind.aura.map(|aura| aura.buff)));
    let pickups = level.pickups.iter().map(|pickup| Action::Give(pickup.gives));
    let given = kinds().flat_map(|kind| kind.actions()).chain(level.trigger_actions()).chain(pickups);
    let offered = level.boons.iter().copied().filter(|_| level.rules.boon_every > 0);
    level.with_all_they_give(born_with.chain(given.flat_map(Action::buffs)).chain(offered)).into_iter().collect()
}
