//! Everyone, by faction, so that a search for a few foes does not wade through a horde of kin.

use super::grid::Grid;
use crate::content::{FactionId, Factions};
use crate::cpu::{BATCH, bits, greatest};
use glam::Vec2;

/// From this many in the crowd on, it costs more to file a faction a second time than to search for it there.
const HORDE: u32 = 25_000;

#[derive(Default)]
pub struct FactionGrids {
    by_faction: Vec<FactionGrid>,
    /// The faction that is most of a large crowd. Its own grid holds only those of it who are not in the crowd's.
    horde: Option<FactionId>,
    /// The largest radius of anyone alive.
    pub(super) widest: f32,
}

#[derive(Default)]
pub(super) struct FactionGrid {
    grid: Grid,
    /// A bit for each row.
    members: Vec<u64>,
    /// How many of them have health, and how many have health or a body.
    pub population: usize,
    pub exposed: usize,
}

impl FactionGrids {
    pub fn clear(&mut self, factions: usize, rows: usize) {
        self.by_faction.resize_with(factions, FactionGrid::default);
        for faction in &mut self.by_faction {
            (faction.population, faction.exposed) = (0, 0);
            faction.members.clear();
            faction.members.resize(rows.div_ceil(BATCH), 0);
        }
    }

    /// Lists the batch that starts at row `first`, for the next [`Self::rebuild`].
    #[inline]
    pub fn add(&mut self, first: usize, factions: &[FactionId], with_health: u64, exposed: u64) {
        let mut left = bits(factions, |_| true);
        while let Some(&id) = factions.get(left.trailing_zeros() as usize) {
            let (members, faction) = (bits(factions, |&other| other == id), &mut self.by_faction[id.index()]);
            faction.members[first / BATCH] = members;
            faction.population += (members & with_health).count_ones() as usize;
            faction.exposed += (members & exposed).count_ones() as usize;
            left &= !members;
        }
    }

    /// `crowd` has a bit for each row that may be left to the crowd's grid.
    pub(super) fn rebuild(&mut self, at: &[Vec2], radius: &[f32], crowd: &[u64]) {
        let enough = HORDE.max(crowd.iter().map(|rows| rows.count_ones()).sum::<u32>() / 2 + 1);
        self.horde = None;
        for (FactionGrid { grid, members, .. }, id) in self.by_faction.iter_mut().zip(0..) {
            let is_horde = members.iter().zip(crowd).map(|(a, b)| (a & b).count_ones()).sum::<u32>() >= enough;
            self.horde = self.horde.or(is_horde.then_some(FactionId(id)));
            for (batch, &rows) in members.iter().enumerate() {
                grid.add(batch * BATCH, if is_horde { rows & !crowd[batch] } else { rows });
            }
            grid.rebuild(at);
        }
        self.widest = greatest(radius);
    }

    #[inline]
    pub(super) fn among(&self, factions: Factions) -> impl Iterator<Item = &FactionGrid> {
        factions.iter().map_while(|faction| self.by_faction.get(faction.index()))
    }

    /// The grids in which these factions are filed, each with a test of whether a row in it is one of them.
    #[inline]
    pub(super) fn grids<'a>(
        &'a self,
        factions: Factions,
        crowd: &'a Grid,
    ) -> impl Iterator<Item = (&'a Grid, impl Fn(usize) -> bool)> {
        let horde = self.horde.filter(|&id| factions.contains(id)).map(|id| &self.by_faction[id.index()].members);
        let own = self.among(factions).filter(|faction| !faction.grid.is_empty()).map(|faction| (&faction.grid, None));
        own.chain(horde.map(|members| (crowd, Some(members)))).map(|(grid, members)| {
            (grid, move |row: usize| members.is_none_or(|members| members[row / BATCH] >> (row % BATCH) & 1 == 1))
        })
    }
}
