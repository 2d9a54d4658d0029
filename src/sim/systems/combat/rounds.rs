//! What one shooter's rounds are like: its weapon's keys, together with what its buffs add.

use crate::content::{Boost, Chain, Level, WeaponId, limits};
use crate::sim::state::{Effects, Players, Tags};

#[derive(Clone, Copy)]
pub struct Rounds {
    pub pellets: u32,
    pub spread: f32,
    pub pierce: u16,
    pub convert: f32,
    /// The weapon whose `homing` steers them, if it has one.
    pub guide: WeaponId,
    /// Each splash and chain happens on its own. These two cover them all, for the ally check.
    pub splash: f32,
    pub chain: Option<Chain>,
}

impl Rounds {
    #[inline]
    pub fn of(level: &Level, id: WeaponId, boost: &Boost, added: impl Iterator<Item = WeaponId>) -> Self {
        let (weapon, pierce) = (&level[id], level[id].pierce.saturating_add(boost.pierce));
        let (pellets, spread, convert) = (weapon.pellets, weapon.spread, weapon.convert);
        let own = Self {
            pellets,
            spread,
            pierce,
            convert,
            guide: id,
            splash: weapon.splash_on_friends(),
            chain: weapon.chain,
        };
        added.fold(own, |sum, id| {
            let added = &level[id];
            let wider = |a: Chain, b: Chain| Chain { jumps: a.jumps.max(b.jumps), range: a.range.max(b.range), ..a };
            Self {
                pellets: (sum.pellets + added.pellets).min(limits::PELLETS),
                spread: (sum.spread + added.spread).min(360.0),
                pierce: sum.pierce.saturating_add(added.pierce),
                convert: sum.convert + added.convert,
                guide: if level[sum.guide].homing.is_some() { sum.guide } else { id },
                splash: sum.splash.max(added.splash_on_friends()),
                chain: sum.chain.into_iter().chain(added.chain).reduce(wider),
            }
        })
    }
}

/// The weapons that hold what an actor's buffs add.
#[inline]
pub fn added_weapons<'a>(
    level: &'a Level,
    players: &'a Players,
    tags: &Tags,
    effects: &Effects,
    row: Option<usize>,
) -> impl Iterator<Item = WeaponId> + use<'a> {
    let buffs = row.and_then(|row| players.acting_buffs(level, tags, effects, row));
    buffs.into_iter().flatten().filter_map(|buff| buff.adds)
}
