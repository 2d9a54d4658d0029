//! The fixed bodies as one walker meets them: which stand in its way, and where it can get past.

use crate::content::{Components, Level};
use crate::map::{self, Map, centre_of, tile_of};
use crate::sim::physics::{SpatialQuery, distance_from_segment, distance_to_outline};
use crate::sim::state::{Actors, FlowFields};
use glam::{IVec2, Vec2, vec2};

/// Against what is fixed nobody is wider than this.
const WIDEST: f32 = 0.45;
/// A walker that leans on a body is inside its own radius by about this much.
const GIVE: f32 = 0.02;

pub struct Obstacles<'a> {
    pub level: &'a Level,
    pub map: &'a Map,
    pub query: &'a SpatialQuery<'a>,
    pub actors: &'a Actors,
    pub fields: &'a FlowFields,
    pub row: usize,
    /// It may lie nearer to a body than the walker can come.
    pub goal: Vec2,
}

impl Obstacles<'_> {
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.map.walkable_line(from, to, 0.0) && !map::Obstacles::block(self, from, to)
    }

    pub fn is_inside(&self, at: Vec2) -> bool {
        self.meets(at, at, &[at])
    }

    fn radius(&self) -> f32 {
        self.actors.body.radius[self.row].min(WIDEST)
    }

    /// Neither its own target nor a door that will open for it is in its way.
    fn stops_walker(&self, other: usize) -> bool {
        let (tags, row) = (&self.actors.tags, self.row);
        !tags.can_move(other)
            && self.actors.mind.target[row] != Some(tags.id[other])
            && !self.level.opens_for(&self.level[tags.kind[other]], tags.faction[other], tags.faction[row])
    }

    /// Whether a line comes nearer to a body than the walker may, or than these points already are.
    fn meets(&self, from: Vec2, to: Vec2, allowed: &[Vec2]) -> bool {
        if self.fields.marked.is_empty() || !self.actors.tags.has(self.row, Components::BODY) {
            return false;
        }
        let mut meets = false;
        self.query.each_body_near(from, to, self.radius(), |other, centre, outline| {
            let gaps = allowed.iter().map(|&point| distance_to_outline(outline, point - centre));
            let room = gaps.fold(self.radius(), f32::min) - GIVE;
            meets = meets
                || distance_from_segment(outline, from - centre, to - centre) <= room.max(0.0)
                    && self.stops_walker(other);
        });
        meets
    }
}

impl map::Obstacles for Obstacles<'_> {
    #[inline]
    fn may_touch(&self, tile: IVec2) -> bool {
        self.map.index(tile).and_then(|index| self.fields.obstacles.get(index)) == Some(&true)
    }

    fn spot_on(&self, tile: IVec2) -> Vec2 {
        let sides = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
        let corners = sides.map(|side| side.rotate(vec2(1.0, 1.0)));
        let offsets =
            [0.22, 0.48].into_iter().flat_map(|far| corners.into_iter().chain(sides).map(move |way| way * far));
        let spots = [Vec2::ZERO].into_iter().chain(offsets).map(|offset| centre_of(tile) + offset);
        let mut spots = spots.map(|spot| self.map.push_out(spot, self.radius()));
        spots.find(|&spot| tile_of(spot) == tile && !self.meets(spot, spot, &[])).unwrap_or(centre_of(tile))
    }

    fn block(&self, from: Vec2, to: Vec2) -> bool {
        self.meets(from, to, &[from, to][..if to == self.goal { 2 } else { 1 }])
    }
}
