//! What drifts over the map: mist, fireflies and flurries. All follow from the clock alone, so nothing is kept.

use crate::view::frame::Frame;
use crate::view::noise::TileRng;
use crate::view::palette::{BLACK, Rgb};
use crate::view::render::Layers;
use crate::view::theme::{Flurry, Weather};
use glam::{IVec2, Vec2, ivec2, vec2};

const MIST_CELL: f32 = 7.0;
const FIREFLY_CELL: f32 = 4.5;
const WIND: Vec2 = vec2(0.3, 0.04);

pub fn draw(weather: &Weather, frame: &Frame, layers: &mut Layers) {
    draw_mist(weather.mist, frame, layers);
    if frame.is_zoomed_in() {
        weather.fireflies.into_iter().for_each(|colour| draw_fireflies(colour, frame, layers));
        weather.flurry.iter().for_each(|flurry| draw_flurry(flurry, frame, layers));
    }
}

/// The cells in view of a lattice that has been blown this far, and a margin of them.
fn cells_in_view(frame: &Frame, side: f32, blown: Vec2, margin: i32) -> impl Iterator<Item = IVec2> {
    let low = ((frame.cull_area.min - blown) / side).floor().as_ivec2() - margin;
    let high = ((frame.cull_area.max - blown) / side).ceil().as_ivec2() + margin;
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| ivec2(x, y)))
}

/// Banks of mist on a lattice that slides with the wind.
fn draw_mist(density: f32, frame: &Frame, layers: &mut Layers) {
    let blown = WIND * frame.seconds;
    for cell in cells_in_view(frame, MIST_CELL, blown, 1) {
        let mut rng = TileRng::of(cell, 7);
        let at = (cell.as_vec2() + rng.offset(0.5)) * MIST_CELL + blown;
        let thickness = density * (0.24 + 0.2 * frame.sine(0.03, rng.between(0.0, 7.0)));
        let size = vec2(rng.between(9.0, 15.0), rng.between(3.5, 6.0));
        layers.lights.push(frame.atlas.mist.at(at).sized(size).mirrored(rng.chance(0.5)).flat(BLACK, thickness));
    }
}

fn draw_fireflies(colour: Rgb, frame: &Frame, layers: &mut Layers) {
    for cell in cells_in_view(frame, FIREFLY_CELL, Vec2::ZERO, 0) {
        let mut rng = TileRng::of(cell, 10);
        let mut sine = |hertz| frame.sine(hertz * rng.between(0.7, 1.3), rng.between(0.0, 7.0));
        let (brightness, wander) = (sine(0.13), vec2(sine(0.05) + 0.2 * sine(0.3), sine(0.06) + 0.2 * sine(0.25)));
        if brightness > 0.0 {
            let at = (cell.as_vec2() + 0.5 + wander * 0.4) * FIREFLY_CELL;
            layers.air.extend(
                [0.07, 0.2].map(|radius| frame.atlas.glow.around(at, radius).flat(colour, 0.55 * brightness).glowing()),
            );
        }
    }
}

/// Two lattices: the nearer is larger and faster, which gives it depth.
fn draw_flurry(flurry: &Flurry, frame: &Frame, layers: &mut Layers) {
    for (salt, nearness) in [(13, 0.65), (14, 1.0)] {
        let velocity = Vec2::from(flurry.velocity) * nearness;
        let (blown, size) = (velocity * frame.seconds, Vec2::from(flurry.size) * nearness);
        let flake = frame.atlas.glow.at(Vec2::ZERO).sized(size).facing(velocity).flat(flurry.colour, flurry.opacity);
        layers.air.extend(cells_in_view(frame, flurry.spacing, blown, 0).map(|cell| {
            let mut rng = TileRng::of(cell, salt);
            let sway = flurry.sway * frame.sine(rng.between(0.15, 0.4), rng.between(0.0, 7.0));
            flake.moved_to((cell.as_vec2() + rng.offset(0.5)) * flurry.spacing + blown + Vec2::X * sway)
        }));
    }
}
