//! The context of one frame: everything that the drawing functions read, and the shapes that they share.

use super::assets::{Atlas, SpriteSets};
use super::camera::Camera;
use super::marks::{Marks, Predicted};
use super::options::Options;
use super::palette::{Livery, Palette, Rgb};
use super::render::Sprite;
use crate::content::{Area, Level, WeaponId};
use crate::sim::{DT, PlayerId, Sim, Tick, World};
use glam::Vec2;
use std::f32::consts::TAU;

/// How far outside the window a sprite's feet may be while some of it shows, in tiles.
pub const CULL_MARGIN: f32 = 3.0;
/// The longest line that is drawn, within the size that a sprite can have.
const MAX_LINE_LENGTH: f32 = 120.0;

pub struct Frame<'a> {
    pub sim: &'a Sim,
    pub level: &'a Level,
    pub world: &'a World,
    /// With its warden's row.
    pub predicted: Option<(usize, Predicted)>,
    pub atlas: &'a Atlas,
    pub sprite_sets: &'a SpriteSets,
    pub camera: &'a Camera,
    pub options: &'a Options,
    pub marks: &'a Marks,
    pub palette: Palette,
    /// What the camera sees, with the margin. Anything outside it is skipped.
    pub cull_area: Area,
    /// How far the picture is behind the last tick, in seconds.
    pub lag: f32,
    /// The view's own clock, for whatever pulses or drifts.
    pub seconds: f32,
}

impl Frame<'_> {
    #[inline]
    pub fn in_view(&self, at: Vec2) -> bool {
        self.cull_area.contains(at)
    }

    pub fn circle_in_view(&self, at: Vec2, radius: f32) -> bool {
        at.distance_squared(at.clamp(self.cull_area.min, self.cull_area.max)) <= radius * radius
    }

    /// Whether the camera is near enough for small indicators to be read.
    pub fn is_zoomed_in(&self) -> bool {
        self.camera.pixels_per_tile() >= 10.0
    }

    /// An actor's position, interpolated between the last two ticks.
    #[inline]
    pub fn position_of(&self, row: usize) -> Vec2 {
        let body = &self.world.actors.body;
        self.prediction_of(row).map_or(body.at[row] - body.velocity[row] * self.lag, |it| it.at)
    }

    #[inline]
    pub fn prediction_of(&self, row: usize) -> Option<&Predicted> {
        self.predicted.as_ref().filter(|(warden, _)| *warden == row).map(|(_, predicted)| predicted)
    }

    /// The player's own among several, or else that of any friend.
    pub fn colour_of(&self, player: PlayerId) -> Rgb {
        if self.world.players.len() > 1 { Livery::of(player).colour } else { self.palette.friend }
    }

    pub fn feet_of(&self, row: usize) -> Vec2 {
        self.position_of(row) + Vec2::Y * self.sprite_sets[self.world.actors.tags.kind[row]].feet
    }

    pub fn head_of(&self, row: usize) -> Vec2 {
        self.feet_of(row) - Vec2::Y * self.sprite_sets[self.world.actors.tags.kind[row]].height
    }

    /// The weapon that an actor has in hand.
    pub fn weapon_of(&self, row: usize) -> Option<WeaponId> {
        let tags = &self.world.actors.tags;
        match self.world.players.controlling(tags.id[row]) {
            Some(player) => player.gun_in_hand().map(|gun| gun.weapon),
            None => self.level[tags.kind[row]].gun.as_ref().map(|gun| gun.weapon),
        }
    }

    /// Seconds since a tick of the world's clock.
    #[inline]
    pub fn since(&self, tick: Tick) -> f32 {
        self.world.clock.wrapping_sub(tick) as f32 * DT + DT - self.lag
    }

    /// The view's clock in whole ticks.
    pub fn animation_tick(&self) -> u32 {
        (self.seconds / DT) as u32
    }

    /// A sine, from -1 to 1.
    pub fn sine(&self, hertz: f32, phase: f32) -> f32 {
        libm::sinf(self.seconds * hertz * TAU + phase)
    }

    /// A length on screen, in tiles.
    pub fn pixels(&self, pixels: f32) -> f32 {
        pixels / self.camera.pixels_per_tile()
    }

    /// A light, for the light map.
    pub fn light(&self, at: Vec2, radius: f32, colour: Rgb, strength: f32) -> Sprite {
        self.atlas.glow.around(at, radius).flat(colour, strength * 0.75).glowing()
    }

    /// A line, never so thin that it breaks up.
    pub fn line(&self, from: Vec2, to: Vec2, width: f32) -> Sprite {
        let to = from + (to - from).clamp_length_max(MAX_LINE_LENGTH);
        self.atlas.stroke.between(from, to, 2.0 * width.max(self.pixels(1.5)))
    }

    /// Dashes that march from one point to the other.
    pub fn dashes(&self, from: Vec2, to: Vec2, width: f32) -> impl Iterator<Item = Sprite> {
        const PERIOD: f32 = 0.42;
        let (way, length) = (to - from).clamp_length_max(MAX_LINE_LENGTH).normalize_and_length();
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
