//! Gates: a row of stakes for each tile of thickness. A leaf swings at each end, and what lies between the leaves of
//! a long gate sinks into its sill, so that nothing stands in an open one.

use super::lamp::{Lamp, draw_lamp};
use crate::content::{Area, Level};
use crate::map::{centre_of, tile_of};
use crate::view::frame::Frame;
use crate::view::render::Layers;
use glam::{IVec2, Vec2, ivec2, vec2};

const STAKES_PER_TILE: i32 = 4;
const LONGEST_LEAF: f32 = 1.5;
/// A shut gate is wall at once, so it slams.
const SECONDS_TO_SHUT: f32 = 0.22;
const SECONDS_TO_OPEN: f32 = 0.7;
/// Of a leaf from the line between its posts, in radians. Leaves meet at an angle, so that none is seen edge on.
const SHUT_ANGLE: f32 = 0.3;
const OPEN_ANGLE: f32 = 1.75;
/// Stakes stand this far down their tile, so that they cover it.
const FOOT: Vec2 = vec2(0.0, 0.25);

pub struct Gateway {
    area: Area,
    /// From one post to the other.
    span: IVec2,
}

impl Gateway {
    /// Each spans the way that has more wall at its ends, or else its longer way.
    pub fn all_of(level: &Level) -> Vec<Self> {
        let gateway = |area: Area| {
            let (low, high) = (tile_of(area.min), tile_of(area.max) - 1);
            let jambs = |way: IVec2| {
                let ends = [low - way, high + way];
                (ends.into_iter().filter(|&end| !level.map.is_floor(end)).count(), (high - low).dot(way))
            };
            Self { area, span: if jambs(IVec2::X) >= jambs(IVec2::Y) { IVec2::X } else { IVec2::Y } }
        };
        level.gates.iter().map(|gate| gateway(gate.area)).collect()
    }

    /// `index` is the gate's, in the level.
    pub fn draw(&self, index: usize, frame: &Frame, layers: &mut Layers) {
        let low = tile_of(self.area.min.max(frame.cull_area.min));
        let high = tile_of(self.area.max.min(frame.cull_area.max));
        let state = frame.world.script.gates[index];
        let seconds = if state.is_open { SECONDS_TO_OPEN } else { SECONDS_TO_SHUT };
        // The clock stops with the night, and would leave it ajar.
        let has_settled = state.moved_at == 0 || frame.world.outcome.is_some();
        let swung = if has_settled { 1.0 } else { (frame.since(state.moved_at) / seconds).min(1.0) };
        let openness = if state.is_open { swung * (2.0 - swung) } else { 1.0 - swung * swung };
        let colour = if state.is_open { frame.palette.good } else { frame.palette.bad };

        for tile in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
            let sill = frame.atlas.gate_sill.at(centre_of(tile)).facing(self.span.as_vec2());
            layers.ground.push(sill.faded(1.0 - 0.5 * openness));
            if frame.is_zoomed_in() {
                self.draw_stakes(tile, openness, frame, layers);
            }
            for side in [-1, 1].map(|side| self.span * side) {
                if !self.area.contains(centre_of(tile + side)) {
                    let at = self.on_hinge_line(centre_of(tile) + side.as_vec2() * 0.56);
                    layers.add_prop(frame.atlas.gate_post.at(at));
                    let flame = Some(at + frame.atlas.gate_post.mount);
                    draw_lamp(&Lamp { at, radius: 1.4, colour, flame }, frame, layers);
                }
            }
        }
    }

    fn draw_stakes(&self, tile: IVec2, openness: f32, frame: &Frame, layers: &mut Layers) {
        let span = self.span.as_vec2();
        let (across, length) = (vec2(span.y, span.x), (self.area.max - self.area.min).dot(span));
        let leaf = (length / 2.0).min(LONGEST_LEAF);
        let swing = Vec2::from_angle(SHUT_ANGLE + (OPEN_ANGLE - SHUT_ANGLE) * openness);
        for stake in 0..STAKES_PER_TILE {
            let at = self.on_hinge_line(centre_of(tile) + span * ((stake as f32 + 0.5) / STAKES_PER_TILE as f32 - 0.5));
            let along = (at - FOOT - self.area.min).dot(span);
            let (from_hinge, inward) = if along < length / 2.0 { (along, span) } else { (length - along, -span) };
            let sprite = frame.atlas.gate_stake.at(at).unlit(0.25);
            if from_hinge < leaf {
                // A shut leaf is stretched to meet the other.
                let reach = swing * from_hinge * vec2(1.0 / libm::cosf(SHUT_ANGLE), 1.0);
                layers.add_prop(sprite.moved_to(at + inward * (reach.x - from_hinge) + across * reach.y));
            } else if openness < 1.0 {
                let in_line = at + across * leaf * libm::sinf(SHUT_ANGLE);
                layers.add_prop(sprite.moved_to(in_line).stretched(vec2(1.0, 1.0 - openness)));
            }
        }
    }

    /// The hinges stand back from the middle of their tile, to leave room for the angle of the leaves.
    fn on_hinge_line(&self, at: Vec2) -> Vec2 {
        at + FOOT - vec2(self.span.y as f32, self.span.x as f32) * 0.2
    }
}
