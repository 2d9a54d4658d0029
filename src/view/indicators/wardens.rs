//! Tells several wardens apart, marks them from far off, and shows where a fallen one waits to be raised.

use super::pointers::{badge_for, point_off_screen};
use crate::sim::PlayerId;
use crate::view::frame::Frame;
use crate::view::palette::{Emblem, HALO, INK, Livery};
use crate::view::render::Layers;
use glam::Vec2;

pub fn draw_wardens(frame: &Frame, layers: &mut Layers) {
    let players = &frame.world.players;
    for (player, row) in players.living(&frame.world.actors.tags).filter(|_| !frame.is_zoomed_in()) {
        let (at, radius) = (frame.position_of(row), frame.pixels(11.0 + 1.5 * frame.sine(1.2, 0.0)).min(30.0));
        layers.overlay.extend(frame.circle(at, radius, frame.pixels(4.0)).map(|side| side.flat(INK, 0.8)));
        layers
            .overlay
            .extend(frame.circle(at, radius, frame.pixels(2.0)).map(|side| side.flat(frame.colour_of(player), 1.0)));
    }
    for player in players.ids().filter(|_| players.len() > 1) {
        let (atlas, colour) = (frame.atlas, frame.colour_of(player));
        let (at, over) = match (frame.world.warden_row(player), frame.sim.fallen(player)) {
            (Some(row), _) => (frame.position_of(row), frame.head_of(row) - Vec2::Y * 0.42),
            (None, Some((at, raised))) => {
                draw_fallen(frame, player, at, raised, layers);
                (at, at - Vec2::Y * (0.95 + 0.08 * frame.sine(1.2, 0.0)))
            }
            (None, None) => continue,
        };
        if !frame.marks.pointers {
            draw_emblem(frame, player, over, layers);
        } else if players[player].fallen.is_none() || !point_off_screen(frame, at, &atlas.icon_skull, colour, layers) {
            let badge = badge_for(frame, at, colour, layers);
            draw_emblem(frame, player, badge.map_or(over, |(badge, _)| badge), layers);
        }
    }
}

/// Only where there are several.
pub fn draw_emblem(frame: &Frame, player: PlayerId, at: Vec2, layers: &mut Layers) {
    let (Livery { colour, emblem, .. }, atlas) = (Livery::of(player), frame.atlas);
    let shape = |radius: f32| match emblem {
        Emblem::Disc => atlas.disc.around(at, radius),
        Emblem::Diamond => atlas.white.at(at).sized(Vec2::splat(radius * 1.6)).facing(Vec2::ONE),
        Emblem::Triangle => atlas.arrow.around(at, radius * 1.3).facing(Vec2::NEG_Y),
        Emblem::Square => atlas.white.at(at).sized(Vec2::splat(radius * 1.7)),
    };
    if frame.world.players.len() > 1 {
        let radius = frame.pixels(6.5).max(0.15);
        layers.overlay.extend([shape(radius + frame.pixels(2.0)).flat(INK, 0.85), shape(radius).flat(colour, 1.0)]);
    }
}

/// The circle to stand in, which fills as the warden is raised.
fn draw_fallen(frame: &Frame, player: PlayerId, at: Vec2, raised: f32, layers: &mut Layers) {
    let (colour, reach) = (frame.colour_of(player), frame.level.rules.coop.raise_reach.min(30.0));
    let sides = frame.circle(at, reach, 0.05).count();
    layers.lights.push(frame.light(at, reach + 2.0, colour, 0.6));
    layers.floor.push(frame.atlas.disc.around(at, reach).flat(colour, 0.12 + 0.05 * frame.sine(1.2, 0.0)));
    layers.overlay.extend(frame.circle(at, reach, 0.05).step_by(2).map(|side| side.flat(colour, 0.9)));
    let filled = frame.circle(at, reach, 0.12).take((raised * sides as f32) as usize);
    layers.overlay.extend(filled.map(|side| side.flat(HALO, 1.0)));
    let skull = &frame.atlas.icon_skull;
    layers.overlay.push(skull.centred().at(at - Vec2::Y * 0.3).scaled(0.6 / skull.size.max_element()));
}
