//! The cemetery, dressed from a level's plain map. Only the part near the camera is ever turned into sprites.

mod dressing;
mod landmarks;
mod survey;
mod weather;

use super::atlas::Picture;
use super::frame::Frame;
use super::layers::{Lamp, Layers};
use super::palette::FROST;
use crate::content::Level;
use dressing::Dressing;
use glam::{IVec2, Vec2, ivec2, vec2};
use landmarks::Landmarks;
use survey::{Plot, Survey};

/// The dressed part moves in steps of this many tiles, and is kept until it does.
const STEP: f32 = 4.0;
/// With more tiles than this in view, each is a few pixels and the overview stands in.
const MOST_TILES_DRESSED: i32 = 40_000;
/// The overview is drawn in squares of this many tiles, which is within the size that a sprite can have.
const OVERVIEW_PATCH: i32 = 64;

pub struct Ground {
    survey: Survey,
    landmarks: Landmarks,
    dressing: Dressing,
    dressed: Option<(IVec2, IVec2)>,
}

impl Ground {
    pub fn of(level: &Level) -> Self {
        let survey = Survey::of(&level.map, level.routes.iter().map(|named| &named.route));
        Self { survey, landmarks: Landmarks::of(level), dressing: Dressing::default(), dressed: None }
    }

    /// The map at one pixel a tile, in the corner of a square: the length of its side, and its pixels.
    pub fn overview(&self) -> (u32, Vec<u8>) {
        let side = (self.survey.size().max_element() / OVERVIEW_PATCH + 1) * OVERVIEW_PATCH;
        let colour = |tile| match self.survey.plot(tile) {
            Plot::Grass => [38, 68, 66, 255],
            Plot::Path | Plot::Paved => [96, 100, 106, 255],
            Plot::Water => [30, 58, 104, 255],
            Plot::Woods => [0; 4],
            _ => [118, 132, 160, 255],
        };
        (side as u32, (0..side).flat_map(|y| (0..side).flat_map(move |x| colour(ivec2(x, y)))).collect())
    }

    pub fn draw(&mut self, frame: &Frame, layers: &mut Layers) {
        let low = (((frame.seen.min - 2.0) / STEP).floor() * STEP).as_ivec2();
        let high = (((frame.seen.max + 2.0) / STEP).ceil() * STEP).as_ivec2();
        if (high - low).as_vec2().element_product() > MOST_TILES_DRESSED as f32 {
            self.draw_overview(layers);
        } else {
            if self.dressed.replace((low, high)) != Some((low, high)) {
                self.dressing.redo(&self.survey, frame.stock, low, high);
            }
            self.draw_dressing(frame, layers);
            weather::drift_mist(frame, layers);
            weather::fireflies(frame, layers);
        }
        self.landmarks.draw(frame, layers);
    }

    fn draw_dressing(&self, frame: &Frame, layers: &mut Layers) {
        let Dressing { ground, walls, standing, lamps, glints } = &self.dressing;
        layers.ground.extend(ground.iter().filter(|sprite| frame.sees(sprite.at)));
        layers.walls.extend(walls.iter().filter(|sprite| frame.sees(sprite.at)));
        standing.iter().filter(|sprite| frame.sees(sprite.at)).for_each(|&sprite| layers.stand(sprite));
        lamps.iter().for_each(|lamp| shine(lamp, frame, layers));
        for &at in glints {
            let gleam = frame.wave(0.22, at.x * 7.3 + at.y * 3.1);
            if gleam > 0.6 {
                let glint = frame.stock.glow.at(at).sized(vec2(0.6 * gleam, 0.1));
                layers.ground.push(glint.inked(FROST, (gleam - 0.6) * 1.6).glowing());
            }
        }
    }

    fn draw_overview(&self, layers: &mut Layers) {
        let patches = self.survey.size() / OVERVIEW_PATCH + 1;
        for corner in (0..patches.y).flat_map(|y| (0..patches.x).map(move |x| ivec2(x, y) * OVERVIEW_PATCH)) {
            let rect = [corner.x, corner.y, OVERVIEW_PATCH, OVERVIEW_PATCH].map(|pixels| pixels as u16);
            let size = Vec2::splat(OVERVIEW_PATCH as f32);
            let patch = Picture { rect, size, pivot: Vec2::ZERO, mount: Vec2::ZERO, radius: 0.0 };
            layers.overview.push(patch.at(corner.as_vec2()));
        }
    }
}

fn shine(lamp: &Lamp, frame: &Frame, layers: &mut Layers) {
    let phase = lamp.at.x * 1.7 + lamp.at.y * 2.9;
    let flicker = 0.9 + 0.05 * (frame.wave(1.3, phase) + frame.wave(3.1, phase * 2.0));
    layers.lights.push(frame.light(lamp.at, lamp.radius, lamp.colour, flicker));
    if let Some(flame) = lamp.flame {
        layers.air.push(frame.stock.glow.round(flame, lamp.radius * 0.17).inked(lamp.colour, 0.55 * flicker).glowing());
        layers.air.push(frame.stock.glow.round(flame, 0.12).faded(flicker).glowing());
    }
}
