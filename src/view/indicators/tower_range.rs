//! The range and line of sight of the selected tower, and the preview of one that is being placed.

use super::telegraphs::reach_of;
use super::wardens::draw_emblem;
use crate::content::{Boost, KindId};
use crate::map::{Tile, centre_of};
use crate::sim::gun_range;
use crate::view::actors::place_attachment;
use crate::view::frame::Frame;
use crate::view::palette::{INK, Rgb};
use crate::view::render::Layers;
use glam::{IVec2, Vec2, ivec2, vec2};

/// Tiles are shaded only this far out; the circle is drawn at any range.
const MAX_SHADED_RANGE: f32 = 24.0;

pub fn draw_tower_range(frame: &Frame, layers: &mut Layers) {
    let actors = &frame.world.actors;
    for (player, cursor) in frame.marks.each_cursor() {
        let colour = frame.colour_of(player);
        if let Some(row) = cursor.selected.and_then(|id| frame.world.actors.row(id)) {
            draw_range(frame, actors.tags.kind[row], actors.body.at[row], &frame.sim.boost(row), colour, layers);
            draw_brackets(frame, actors.body.at[row], colour, layers);
        }
        if let Some((kind, tile)) = cursor.build {
            draw_build_preview(frame, kind, tile, layers);
            draw_emblem(frame, player, centre_of(tile) + vec2(0.62, -0.62), layers);
        }
    }
}

fn draw_build_preview(frame: &Frame, kind: KindId, tile: IVec2, layers: &mut Layers) {
    let (at, sprites) = (centre_of(tile), &frame.sprite_sets[kind]);
    let fits = frame.sim.can_build(kind, tile).is_ok();
    let colour = if fits { frame.palette.good } else { frame.palette.bad };
    if frame.sim.map().is_floor(tile) {
        draw_range(frame, kind, at, &frame.world.players.tower_boost, colour, layers);
    }
    draw_brackets(frame, at, colour, layers);
    let head = sprites.head.map(|head| place_attachment(frame, &head, at + sprites.socket(Vec2::X), Vec2::X, 0.0));
    let parts = [Some(sprites.still().moved_to(at + Vec2::Y * sprites.feet)), head].into_iter().flatten();
    layers.overlay.extend(parts.map(|part| if fits { part.faded(0.85) } else { part.flat(colour, 0.55) }));
    if !fits {
        let strokes = [vec2(0.3, 0.3), vec2(0.3, -0.3)].map(|arm| frame.line(at - arm, at + arm, 0.1).tinted(colour));
        layers.overlay.extend(strokes);
    }
}

fn draw_range(frame: &Frame, kind: KindId, from: Vec2, boost: &Boost, colour: Rgb, layers: &mut Layers) {
    let kind = &frame.level[kind];
    if let Some(aura) = kind.aura {
        layers.floor.push(frame.atlas.disc.around(from, aura.radius.min(60.0)).flat(frame.palette.gold, 0.1));
        layers.overlay.extend(frame.circle(from, aura.radius, 0.04).map(|side| side.flat(frame.palette.gold, 0.8)));
    }
    let mut actions = kind.abilities.iter().flat_map(|ability| &ability.actions);
    if let Some(reach) = actions.find_map(|&action| reach_of(frame.level, action)) {
        layers.overlay.extend(frame.circle(from, reach, 0.06).step_by(2).map(|side| side.flat(colour, 0.8)));
    }
    let Some(gun) = &kind.gun else { return };
    let range = gun_range(&frame.level[gun.weapon], boost);
    layers.overlay.extend(frame.circle(from, range, 0.045).map(|side| side.flat(colour, 0.8)));
    let query = frame.sim.physics().query();
    let (home, tiles) = (from.as_ivec2(), range.min(MAX_SHADED_RANGE).ceil() as i32);
    for tile in (-tiles..=tiles).flat_map(|y| (-tiles..=tiles).map(move |x| home + ivec2(x, y))) {
        let at = centre_of(tile);
        let is_near = at.distance(from) <= range && frame.in_view(at) && frame.sim.map().tile(tile) != Tile::Wall;
        if is_near {
            let square = frame.atlas.white.at(at);
            layers.floor.push(match query.sees(from, at, [None; 2]) {
                true => square.sized(Vec2::splat(0.94)).flat(colour, 0.17),
                false => square.sized(Vec2::ONE).flat(INK, 0.38),
            });
        }
    }
}

/// Four corners round a tile.
fn draw_brackets(frame: &Frame, at: Vec2, colour: Rgb, layers: &mut Layers) {
    let out = 0.56 + 0.03 * frame.sine(1.2, 0.0);
    for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let point = at + corner * out;
        let arms = [corner.with_y(0.0), corner.with_x(0.0)]
            .map(|arm| frame.line(point + arm * 0.03, point - arm * 0.26, 0.06));
        layers.overlay.extend(arms.map(|arm| arm.tinted(colour)));
    }
}
