//! Keeps the sprites of the tiles near the camera, and draws one pixel a tile instead when zoomed far out.

use super::lamp::draw_lamp;
use super::landmarks::Landmarks;
use super::tile_sprites::TileSprites;
use super::tile_styles::{TileStyle, TileStyles};
use super::weather;
use crate::content::Level;
use crate::view::frame::Frame;
use crate::view::palette::{FROST, Rgb};
use crate::view::render::{Layers, Picture};
use crate::view::theme::ThemeLook;
use glam::{IVec2, Vec2, ivec2, vec2};

/// The cached area moves in steps of at least this many tiles, and is rebuilt only then.
const LEAST_STEP: u32 = 4;
/// A wide view takes longer steps, or a camera that draws back would rebuild it in every frame.
const STEPS_ACROSS: u32 = 24;
/// With more tiles than this in view, each is a few pixels and the overview stands in.
const MAX_CACHED_TILES: i32 = 100_000;
/// The overview is drawn in squares of this many tiles, which is within the size that a sprite can have.
const OVERVIEW_PATCH: i32 = 64;

pub struct Scenery {
    theme: &'static ThemeLook,
    pub styles: TileStyles,
    pub landmarks: Landmarks,
    sprites: TileSprites,
    cached_area: Option<(IVec2, IVec2)>,
}

impl Scenery {
    pub fn of(level: &Level, theme: &'static ThemeLook) -> Self {
        let styles =
            TileStyles::of(&level.map, level.routes.iter().filter(|named| named.is_walkable).map(|named| &named.route));
        Self { theme, styles, landmarks: Landmarks::of(level), sprites: TileSprites::default(), cached_area: None }
    }

    /// The map at one pixel a tile, in the corner of a square: the length of its side, and its pixels.
    pub fn overview(&self) -> (u32, Vec<u8>) {
        let side = (self.styles.size().max_element() / OVERVIEW_PATCH + 1) * OVERVIEW_PATCH;
        let (colours, solid) = (&self.theme.overview, |[red, green, blue]: Rgb| [red, green, blue, 255]);
        let colour = |tile| match self.styles.style(tile) {
            TileStyle::Grass => solid(colours.ground),
            TileStyle::Path | TileStyle::Paved => solid(colours.path),
            TileStyle::Water => solid(colours.water),
            TileStyle::Woods => [0; 4],
            _ => solid(colours.wall),
        };
        (side as u32, (0..side).flat_map(|y| (0..side).flat_map(move |x| colour(ivec2(x, y)))).collect())
    }

    pub fn draw(&mut self, frame: &Frame, layers: &mut Layers) {
        let across = (frame.cull_area.max - frame.cull_area.min).max_element() as u32;
        let step = (across / STEPS_ACROSS).max(LEAST_STEP).next_power_of_two() as f32;
        let low = (((frame.cull_area.min - 2.0) / step).floor() * step).as_ivec2();
        let high = (((frame.cull_area.max + 2.0) / step).ceil() * step).as_ivec2();
        if (high - low).as_vec2().element_product() > MAX_CACHED_TILES as f32 {
            self.draw_overview(layers);
        } else {
            if self.cached_area.replace((low, high)) != Some((low, high)) {
                self.sprites.rebuild(&self.styles, frame.atlas, self.theme, low, high);
            }
            self.draw_tiles(frame, layers);
            weather::draw(&self.theme.weather, frame, layers);
        }
        self.landmarks.draw(frame, layers);
    }

    fn draw_tiles(&self, frame: &Frame, layers: &mut Layers) {
        let TileSprites { ground, walls, standing, lamps, glints } = &self.sprites;
        layers.ground.extend(ground.iter().filter(|sprite| frame.in_view(sprite.at)));
        layers.walls.extend(walls.iter().filter(|sprite| frame.in_view(sprite.at)));
        standing.iter().filter(|sprite| frame.in_view(sprite.at)).for_each(|&sprite| layers.add_prop(sprite));
        lamps.iter().for_each(|lamp| draw_lamp(lamp, frame, layers));
        for &at in glints {
            let gleam = frame.sine(0.22, at.x * 7.3 + at.y * 3.1);
            if gleam > 0.6 {
                let glint = frame.atlas.glow.at(at).sized(vec2(0.6 * gleam, 0.1));
                layers.ground.push(glint.flat(FROST, (gleam - 0.6) * 1.6).glowing());
            }
        }
    }

    fn draw_overview(&self, layers: &mut Layers) {
        let patches = self.styles.size() / OVERVIEW_PATCH + 1;
        for corner in (0..patches.y).flat_map(|y| (0..patches.x).map(move |x| ivec2(x, y) * OVERVIEW_PATCH)) {
            let rect = [corner.x, corner.y, OVERVIEW_PATCH, OVERVIEW_PATCH].map(|pixels| pixels as u16);
            let size = Vec2::splat(OVERVIEW_PATCH as f32);
            let patch = Picture { rect, size, pivot: Vec2::ZERO, mount: Vec2::ZERO, radius: 0.0 };
            layers.overview.push(patch.at(corner.as_vec2()));
        }
    }
}
