//! What drifts over the cemetery: mist and fireflies. Both follow from the clock alone, so nothing is kept.

use crate::view::frame::Frame;
use crate::view::noise::TileRng;
use crate::view::palette::{BLACK, GRAVE_LIGHT};
use crate::view::render::Layers;
use glam::{Vec2, ivec2, vec2};

const MIST_CELL: f32 = 7.0;
const FIREFLY_CELL: f32 = 4.5;
const WIND: Vec2 = vec2(0.3, 0.04);

/// Banks of mist on a lattice that slides with the wind.
pub fn draw_mist(frame: &Frame, layers: &mut Layers) {
    let blown = WIND * frame.seconds;
    let low = ((frame.cull_area.min - blown) / MIST_CELL).floor().as_ivec2() - 1;
    let high = ((frame.cull_area.max - blown) / MIST_CELL).ceil().as_ivec2() + 1;
    for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
        let mut rng = TileRng::of(cell, 7);
        let at = (cell.as_vec2() + rng.offset(0.5)) * MIST_CELL + blown;
        let thickness = 0.24 + 0.2 * frame.sine(0.03, rng.between(0.0, 7.0));
        let size = vec2(rng.between(9.0, 15.0), rng.between(3.5, 6.0));
        layers.lights.push(frame.atlas.mist.at(at).sized(size).mirrored(rng.chance(0.5)).flat(BLACK, thickness));
    }
}

pub fn draw_fireflies(frame: &Frame, layers: &mut Layers) {
    if !frame.is_zoomed_in() {
        return;
    }
    let (low, high) = (
        (frame.cull_area.min / FIREFLY_CELL).floor().as_ivec2(),
        (frame.cull_area.max / FIREFLY_CELL).ceil().as_ivec2(),
    );
    for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
        let mut rng = TileRng::of(cell, 10);
        let mut sine = |hertz| frame.sine(hertz * rng.between(0.7, 1.3), rng.between(0.0, 7.0));
        let (brightness, wander) = (sine(0.13), vec2(sine(0.05) + 0.2 * sine(0.3), sine(0.06) + 0.2 * sine(0.25)));
        if brightness > 0.0 {
            let at = (cell.as_vec2() + 0.5 + wander * 0.4) * FIREFLY_CELL;
            layers.air.extend(
                [0.07, 0.2]
                    .map(|radius| frame.atlas.glow.around(at, radius).flat(GRAVE_LIGHT, 0.55 * brightness).glowing()),
            );
        }
    }
}
