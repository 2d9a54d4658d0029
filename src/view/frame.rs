//! All that the parts of the view read while they fill one frame.

use super::atlas::Stock;
use super::palette::{Palette, Rgb};
use super::sprite::Sprite;
use super::wardrobe::Wardrobe;
use super::{Camera, Marks, Options};
use crate::content::{Area, Level};
use crate::sim::{DT, Sim, Tick, World};
use glam::Vec2;
use std::f32::consts::TAU;

/// How far outside the window a sprite's feet may be while some of it shows, in tiles.
pub const MARGIN: f32 = 3.0;
/// The longest line that is drawn, within the size that a sprite can have.
const LONGEST_LINE: f32 = 120.0;

pub struct Frame<'a> {
    pub sim: &'a Sim,
    pub level: &'a Level,
    pub world: &'a World,
    pub stock: &'a Stock,
    pub wardrobe: &'a Wardrobe,
    pub camera: &'a Camera,
    pub options: &'a Options,
    pub marks: &'a Marks,
    pub palette: Palette,
    /// What the camera sees, with the margin.
    pub seen: Area,
    /// How far the picture is behind the last tick, in seconds.
    pub lag: f32,
    /// The view's own clock, for whatever pulses or drifts.
    pub seconds: f32,
}

impl Frame<'_> {
    #[inline]
    pub fn sees(&self, at: Vec2) -> bool {
        self.seen.contains(at)
    }

    pub fn sees_within(&self, at: Vec2, radius: f32) -> bool {
        at.distance_squared(at.clamp(self.seen.min, self.seen.max)) <= radius * radius
    }

    /// Whether the camera is near enough for small signs to be read.
    pub fn is_close(&self) -> bool {
        self.camera.pixels_per_tile() >= 10.0
    }

    /// Where an actor is between two ticks.
    #[inline]
    pub fn place_of(&self, row: usize) -> Vec2 {
        self.world.actors.at[row] - self.world.actors.velocity[row] * self.lag
    }

    pub fn feet_of(&self, row: usize) -> Vec2 {
        self.place_of(row) + Vec2::Y * self.wardrobe[self.world.actors.kind[row]].feet
    }

    pub fn head_of(&self, row: usize) -> Vec2 {
        self.feet_of(row) - Vec2::Y * self.wardrobe[self.world.actors.kind[row]].height
    }

    /// Seconds since a tick of the world's clock.
    #[inline]
    pub fn since(&self, tick: Tick) -> f32 {
        self.world.clock.wrapping_sub(tick) as f32 * DT + DT - self.lag
    }

    /// The view's clock in whole ticks.
    pub fn beat(&self) -> u32 {
        (self.seconds / DT) as u32
    }

    /// A sine, from -1 to 1.
    pub fn wave(&self, hertz: f32, phase: f32) -> f32 {
        libm::sinf(self.seconds * hertz * TAU + phase)
    }

    /// A length on screen, in tiles.
    pub fn pixels(&self, pixels: f32) -> f32 {
        pixels / self.camera.pixels_per_tile()
    }

    /// For the light map.
    pub fn light(&self, at: Vec2, radius: f32, colour: Rgb, strength: f32) -> Sprite {
        self.stock.glow.round(at, radius).inked(colour, strength * 0.75).glowing()
    }

    /// Never so thin that it breaks up.
    pub fn line(&self, from: Vec2, to: Vec2, width: f32) -> Sprite {
        let to = from + (to - from).clamp_length_max(LONGEST_LINE);
        self.stock.stroke.between(from, to, 2.0 * width.max(self.pixels(1.5)))
    }

    /// Dashes that march from one point to the other.
    pub fn dashes(&self, from: Vec2, to: Vec2, width: f32) -> impl Iterator<Item = Sprite> {
        const PERIOD: f32 = 0.42;
        let (way, length) = (to - from).clamp_length_max(LONGEST_LINE).normalize_and_length();
        let first = (self.seconds * 1.2) % PERIOD - PERIOD;
        let starts = (0..).map(move |dash| first + dash as f32 * PERIOD).take_while(move |&start| start < length);
        let point = move |along: f32| from + way * along.clamp(0.0, length);
        starts.map(move |start| self.line(point(start), point(start + PERIOD * 0.6), width))
    }

    /// A circle of even width at any size, which a stretched picture is not.
    pub fn circle(&self, centre: Vec2, radius: f32, width: f32) -> impl Iterator<Item = Sprite> {
        let sides = (16.0 + radius * 10.0).min(160.0) as u32;
        let point = move |side: u32| centre + Vec2::from_angle(side as f32 * TAU / sides as f32) * radius;
        (0..sides).map(move |side| self.line(point(side), point(side + 1), width))
    }
}
