//! The reach of a tower, as far as it can see: for the one selected, and for the one about to be built.

use super::figures::wield;
use super::frame::Frame;
use super::layers::Layers;
use super::palette::{INK, Rgb};
use crate::content::{Boost, Holder, KindId};
use crate::map::{Tile, centre_of};
use glam::{IVec2, Vec2, ivec2, vec2};

/// Tiles are shaded only this far out; the circle is drawn at any range.
const FARTHEST_SHADED: f32 = 24.0;

pub fn draw(frame: &Frame, layers: &mut Layers) {
    let actors = &frame.world.actors;
    if let Some(row) = frame.marks.selected.and_then(|id| frame.world.directory.row(id)) {
        reach(frame, actors.kind[row], actors.at[row], frame.sim.boost(row).range, frame.palette.friend, layers);
        brackets(frame, actors.at[row], frame.palette.friend, layers);
    }
    if let Some((kind, tile)) = frame.marks.build {
        preview(frame, kind, tile, layers);
    }
}

fn preview(frame: &Frame, kind: KindId, tile: IVec2, layers: &mut Layers) {
    let (at, costume) = (centre_of(tile), &frame.wardrobe[kind]);
    let fits = frame.sim.can_build(kind, tile).is_ok();
    let colour = if fits { frame.palette.good } else { frame.palette.bad };
    if frame.level.map.is_floor(tile) {
        reach(frame, kind, at, tower_range(frame), colour, layers);
    }
    brackets(frame, at, colour, layers);
    let head = costume.head.map(|head| wield(frame, &head, at + costume.seat(Vec2::X), Vec2::X, 0.0));
    let parts = [Some(costume.still().moved_to(at + Vec2::Y * costume.feet)), head].into_iter().flatten();
    layers.signs.extend(parts.map(|part| if fits { part.faded(0.85) } else { part.inked(colour, 0.55) }));
    if !fits {
        let strokes = [vec2(0.3, 0.3), vec2(0.3, -0.3)].map(|arm| frame.line(at - arm, at + arm, 0.1).tinted(colour));
        layers.signs.extend(strokes);
    }
}

/// What the boons chosen so far do to the range of any tower.
fn tower_range(frame: &Frame) -> f32 {
    let boons = frame.world.boosts.boons.iter().map(|&buff| &frame.level[buff]);
    let for_towers = boons.filter(|buff| buff.boon.is_some_and(|boon| boon.holder == Holder::Towers));
    for_towers.fold(Boost::NONE, |boost, buff| boost.and(buff.boost)).range
}

fn reach(frame: &Frame, kind: KindId, from: Vec2, boost: f32, colour: Rgb, layers: &mut Layers) {
    let kind = &frame.level[kind];
    if let Some(aura) = kind.aura {
        layers.floor.push(frame.stock.disc.round(from, aura.radius.min(60.0)).inked(frame.palette.gold, 0.1));
        layers.signs.extend(frame.circle(from, aura.radius, 0.04).map(|side| side.inked(frame.palette.gold, 0.8)));
    }
    let Some(gun) = &kind.gun else { return };
    let range = frame.level[gun.weapon].range * boost;
    layers.signs.extend(frame.circle(from, range, 0.045).map(|side| side.inked(colour, 0.8)));
    let caster = frame.sim.physics().caster(frame.level);
    let (home, tiles) = (from.as_ivec2(), range.min(FARTHEST_SHADED).ceil() as i32);
    for tile in (-tiles..=tiles).flat_map(|y| (-tiles..=tiles).map(move |x| home + ivec2(x, y))) {
        let at = centre_of(tile);
        let is_near = at.distance(from) <= range && frame.sees(at) && frame.level.map.tile(tile) != Tile::Wall;
        if is_near {
            let square = frame.stock.white.at(at);
            layers.floor.push(match caster.sees(from, at, [None; 2]) {
                true => square.sized(Vec2::splat(0.94)).inked(colour, 0.17),
                false => square.sized(Vec2::ONE).inked(INK, 0.38),
            });
        }
    }
}

/// Four corners round a tile.
fn brackets(frame: &Frame, at: Vec2, colour: Rgb, layers: &mut Layers) {
    let out = 0.56 + 0.03 * frame.wave(1.2, 0.0);
    for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let point = at + corner * out;
        let arms = [corner.with_y(0.0), corner.with_x(0.0)]
            .map(|arm| frame.line(point + arm * 0.03, point - arm * 0.26, 0.06));
        layers.signs.extend(arms.map(|arm| arm.tinted(colour)));
    }
}
