//! The fixed bodies that a level places, found by where they stand.

use super::arrivals::{Arrival, Arrivals};
use crate::content::level::{Action, Components, Outline};
use crate::map::{Map, tile_of, tiles_between};
use glam::Vec2;

pub struct FixedBodies<'a> {
    map: &'a Map,
    pub list: Vec<FixedBody<'a>>,
    /// By tile, one of those that stand on it. Empty if there are none at all.
    on_tile: Vec<u32>,
}

pub struct FixedBody<'a> {
    pub actor: &'a Arrival<'a>,
    pub outline: Outline,
    /// Whether nothing can break, sell or open it.
    pub lasts: bool,
}

impl<'a> FixedBodies<'a> {
    pub fn of(arrivals: &'a Arrivals) -> Self {
        let is_fixed = |it: &&Arrival| {
            let is_solid = (it.kind.components - it.kind.disabled).contains(Components::BODY);
            is_solid && it.group.is_none() && !it.is_offspring && !it.usable.contains(Components::MOVE)
        };
        let body =
            |actor: &'a Arrival| Some(FixedBody { actor, outline: actor.kind.body?.outline, lasts: lasts(actor) });
        let (map, mut on_tile) = (&arrivals.level.map, Vec::new());
        let list: Vec<_> = arrivals.list.iter().filter(is_fixed).filter_map(body).collect();
        for (FixedBody { actor, outline, .. }, number) in list.iter().zip(0..) {
            on_tile.resize(map.size().element_product() as usize, u32::MAX);
            let (low, high) = (actor.at - outline.half_size(), actor.at + outline.half_size() - 0.01);
            for tile in tiles_between(tile_of(low), tile_of(high)).filter_map(|tile| map.index(tile)) {
                on_tile[tile] = number;
            }
        }
        Self { map, list, on_tile }
    }

    /// One that [covers](Outline::covers) a point.
    pub fn covering(&self, at: Vec2, margin: f32) -> Option<&FixedBody<'a>> {
        let body = self.list.get(*self.on_tile.get(self.map.index(tile_of(at))?)? as usize)?;
        body.outline.covers(at - body.actor.at, margin).then_some(body)
    }
}

fn lasts(it: &Arrival) -> bool {
    let removes = |action| match action {
        Action::Disable(off) => off.contains(Components::BODY),
        _ => matches!(action, Action::Die),
    };
    !it.usable.contains(Components::HEALTH) && it.kind.build.is_none() && !it.actions().any(removes)
}
