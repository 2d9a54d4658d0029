//! The preview of the routes that the next wave will take.

use super::frame::Frame;
use super::layers::Layers;
use super::palette::{HALO, Rgb};
use crate::content::{End, FactionId, Group, Level, RouteId};
use crate::sim::Phase;

const CHEVRON_SPACING: f32 = 1.25;

/// A group's route, and the end of it that the group runs for.
pub fn destination(level: &Level, group: &Group) -> Option<(RouteId, End)> {
    let route = &level[group.route?].route;
    let distance = |along| level[group.from].at.distance(route.centre(along));
    let farther = if distance(0.0) > distance(route.length) { End::Start } else { End::End };
    Some((group.route?, group.toward.unwrap_or(farther)))
}

pub fn is_hostile(level: &Level, group: &Group) -> bool {
    level[FactionId::PLAYER].attacks.contains(group.faction.unwrap_or(level[group.kind].faction))
}

pub fn preview(frame: &Frame, layers: &mut Layers) {
    let (level, waves) = (frame.level, &frame.world.waves);
    if waves.phase == Phase::Fighting || !level.has_wave(waves.number) || !frame.is_close() {
        return;
    }
    let (mut graves, mut ways) = (Vec::new(), Vec::new());
    for batch in level.batches(waves.number).filter(|batch| batch.count > 0) {
        let group = &level[batch.group];
        let colour = if is_hostile(level, group) { frame.palette.hostile } else { HALO };
        if !graves.contains(&group.from) {
            graves.push(group.from);
            let (at, ripple) = (level[group.from].at, (frame.seconds * 0.8).fract());
            layers.floor.push(frame.stock.ring.round(at, 0.5 + ripple).inked(colour, 1.0 - ripple));
        }
        if let Some(way @ (route, end)) = destination(level, group).filter(|way| !ways.contains(way)) {
            ways.push(way);
            march(frame, route, end, colour, layers);
        }
    }
}

fn march(frame: &Frame, route: RouteId, toward: End, colour: Rgb, layers: &mut Layers) {
    let route = &frame.level[route].route;
    for step in 0..(route.length / CHEVRON_SPACING) as u32 {
        // Counted back from the end, so that the chevrons of routes that merge fall on each other.
        let left = (step as f32 + 1.0 - (frame.seconds * 1.1).fract()) * CHEVRON_SPACING;
        let gone = route.length - left;
        let (along, sign) = if toward == End::End { (gone, 1.0) } else { (left, -1.0) };
        let at = route.centre(along);
        if frame.sees(at) {
            let swell = 0.6 + 0.25 * frame.wave(0.7, left * 0.5);
            let opacity = swell * gone.min(left).min(1.0);
            layers
                .floor
                .push(frame.stock.arrow.round(at, 0.2).facing(route.heading(along) * sign).inked(colour, opacity));
        }
    }
}
