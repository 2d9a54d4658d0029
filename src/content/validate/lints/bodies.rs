//! The fixed bodies that a level places, found by where they stand.

use super::arrivals::{Arrival, Arrivals};
use crate::content::level::{Action, Components, Factions, Mind, Outline};
use crate::map::{FloodFill, Map, Tile, tile_of, tiles_between};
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
        let mut visitors = Visitors::default();
        let body = |actor: &'a Arrival| {
            Some(FixedBody { actor, outline: actor.kind.body?.outline, lasts: lasts(actor, arrivals, &mut visitors) })
        };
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

/// Where those who are watched for can be seen from, for each sort of door.
#[derive(Default)]
struct Visitors<'a>(Vec<((Factions, u32), FloodFill<'a>)>);

impl<'a> Visitors<'a> {
    /// Each sort costs two passes over the map, and doors of any further one are taken to open.
    const SORTS: usize = 4;

    fn are_seen_by(&mut self, door: &Arrival, mind: &Mind, arrivals: &Arrivals<'a>) -> bool {
        let (level, map) = (arrivals.level, &arrivals.level.map);
        let sort @ (watched, steps) = (mind.watches.unwrap_or(level[door.faction].attacks), (mind.sight + 0.2) as u32);
        if self.0.len() < Self::SORTS && self.0.iter().all(|(known, _)| *known != sort) {
            let visitors = arrivals.list.iter().filter(|it| watched.contains(it.faction) && it.kind.health.is_some());
            let walked = FloodFill::on_foot(map, visitors.clone().filter(|it| it.walks()).map(|it| tile_of(it.at)));
            let places = walked.tiles().chain(visitors.map(|it| tile_of(it.at)));
            self.0.push((sort, FloodFill::new(map, places, |tile| tile != Tile::Wall, steps)));
        }
        self.0.iter().find(|(known, _)| *known == sort).is_none_or(|(_, in_sight)| in_sight.has(door.at))
    }
}

fn lasts<'a>(it: &Arrival, arrivals: &Arrivals<'a>, visitors: &mut Visitors<'a>) -> bool {
    let removes = |action: &Action| match action {
        Action::Disable(off) => off.contains(Components::BODY),
        _ => matches!(action, Action::Die),
    };
    let removes_itself = it.kind.abilities.iter().flat_map(|ability| &ability.actions).any(removes);
    let door = it.kind.mind.as_ref().filter(|mind| mind.on_spot.iter().chain(&mind.on_lose).any(removes));
    let is_removable = it.usable.contains(Components::HEALTH) || it.kind.build.is_some() || removes_itself;
    !is_removable && !door.is_some_and(|mind| visitors.are_seen_by(it, mind, arrivals))
}
