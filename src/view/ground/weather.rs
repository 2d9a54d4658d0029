//! What drifts over the cemetery: mist and fireflies. Both follow from the clock alone, so nothing is kept.

use crate::view::frame::Frame;
use crate::view::layers::Layers;
use crate::view::noise::Luck;
use crate::view::palette::{BLACK, GRAVE_LIGHT};
use glam::{Vec2, ivec2, vec2};

const MIST_CELL: f32 = 7.0;
const FIREFLY_CELL: f32 = 4.5;
const WIND: Vec2 = vec2(0.3, 0.04);

/// Banks of mist on a lattice that slides with the wind.
pub fn drift_mist(frame: &Frame, layers: &mut Layers) {
    let blown = WIND * frame.seconds;
    let low = ((frame.seen.min - blown) / MIST_CELL).floor().as_ivec2() - 1;
    let high = ((frame.seen.max - blown) / MIST_CELL).ceil().as_ivec2() + 1;
    for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
        let mut luck = Luck::of(cell, 7);
        let at = (cell.as_vec2() + luck.offset(0.5)) * MIST_CELL + blown;
        let thickness = 0.24 + 0.2 * frame.wave(0.03, luck.between(0.0, 7.0));
        let size = vec2(luck.between(9.0, 15.0), luck.between(3.5, 6.0));
        layers.lights.push(frame.stock.mist.at(at).sized(size).mirrored(luck.chance(0.5)).inked(BLACK, thickness));
    }
}

pub fn fireflies(frame: &Frame, layers: &mut Layers) {
    if !frame.is_close() {
        return;
    }
    let (low, high) =
        ((frame.seen.min / FIREFLY_CELL).floor().as_ivec2(), (frame.seen.max / FIREFLY_CELL).ceil().as_ivec2());
    for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
        let mut luck = Luck::of(cell, 10);
        let mut wave = |hertz| frame.wave(hertz * luck.between(0.7, 1.3), luck.between(0.0, 7.0));
        let (brightness, wander) = (wave(0.13), vec2(wave(0.05) + 0.2 * wave(0.3), wave(0.06) + 0.2 * wave(0.25)));
        if brightness > 0.0 {
            let at = (cell.as_vec2() + 0.5 + wander * 0.4) * FIREFLY_CELL;
            layers.air.extend(
                [0.07, 0.2]
                    .map(|radius| frame.stock.glow.round(at, radius).inked(GRAVE_LIGHT, 0.55 * brightness).glowing()),
            );
        }
    }
}
