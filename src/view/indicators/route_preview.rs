//! The preview of the routes that the next wave will take.

use crate::content::{End, RouteId};
use crate::sim::WavePhase;
use crate::view::frame::Frame;
use crate::view::palette::{HALO, INK, Rgb};
use crate::view::render::Layers;
use glam::Vec2;

const CHEVRON_SPACING: f32 = 1.25;

pub fn draw_route_preview(frame: &Frame, layers: &mut Layers) {
    let (level, waves) = (frame.level, &frame.world.waves);
    if waves.phase == WavePhase::Fighting || !level.has_wave(waves.number) || !frame.is_zoomed_in() {
        return;
    }
    let (mut spawners, mut ways) = (Vec::new(), Vec::new());
    for batch in frame.sim.batches(waves.number).filter(|batch| batch.count > 0) {
        let group = &level[batch.group];
        let colour = if level.is_hostile_group(group) { frame.palette.hostile } else { HALO };
        if !spawners.contains(&group.from) {
            spawners.push(group.from);
            let (at, ripple) = (level[group.from].at, (frame.seconds * 0.8).fract());
            layers.floor.push(frame.atlas.ring.around(at, 0.5 + ripple).flat(colour, 1.0 - ripple));
        }
        if let Some(way @ (route, end)) = frame.sim.destination(group).filter(|way| !ways.contains(way)) {
            ways.push(way);
            draw_chevrons(frame, route, end, colour, layers);
        }
    }
}

fn draw_chevrons(frame: &Frame, route: RouteId, toward: End, colour: Rgb, layers: &mut Layers) {
    let (is_flight, route) = (frame.level.is_flight(route), &frame.level[route].route);
    for step in 0..(route.length / CHEVRON_SPACING) as u32 {
        // Counted back from the end, so that the chevrons of routes that merge fall on each other.
        let left = (step as f32 + 1.0 - (frame.seconds * 1.1).fract()) * CHEVRON_SPACING;
        let gone = route.length - left;
        let (along, sign) = if toward == End::End { (gone, 1.0) } else { (left, -1.0) };
        let at = route.centre(along);
        if frame.in_view(at) {
            let swell = 0.6 + 0.25 * frame.sine(0.7, left * 0.5);
            let opacity = swell * gone.min(left).min(1.0);
            let chevron = frame.atlas.arrow.around(at, 0.2).facing(route.heading(along) * sign);
            if is_flight {
                // Paler, over the walls and with a shadow, or it would say that a shut gate can be walked through.
                layers.walls.push(chevron.moved_to(at + Vec2::Y * 0.55).flat(INK, 0.5 * opacity));
                layers.walls.push(chevron.flat(colour.map(|channel| channel.midpoint(255)), opacity));
            } else {
                layers.floor.push(chevron.flat(colour, opacity));
            }
        }
    }
}
