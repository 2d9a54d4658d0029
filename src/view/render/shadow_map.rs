//! How far each lantern's light gets in every direction: a small texture, with a row for each and a pixel for each ray.

use super::sprite::Sprite;
use glam::Vec2;
use std::f32::consts::TAU;

/// As `sprite.frag` reads it: in red where a ray's light begins to fail, and in green where it is gone.
pub struct ShadowMap(Box<[[[u8; 4]; Self::RAYS]; Self::ROWS]>);

impl Default for ShadowMap {
    fn default() -> Self {
        Self(Box::new([[[u8::MAX; 4]; Self::RAYS]; Self::ROWS]))
    }
}

impl ShadowMap {
    /// A power of two, or WebGL 1 would not wrap the texture round.
    pub const RAYS: usize = 512;
    pub const ROWS: usize = 4;
    /// In tiles. Nothing farther from a lantern casts a shadow.
    pub const REACH: f32 = 14.0;

    /// Fills a row. `fades` gives the two distances along a direction, or `None` where nothing is in the way.
    pub fn cast(&mut self, row: usize, fades: impl Fn(Vec2) -> Option<[f32; 2]>) {
        let step = TAU / Self::RAYS as f32;
        let (mut way, turn) = (Vec2::from_angle(step / 2.0), Vec2::from_angle(step));
        for pixel in &mut self.0[row] {
            let [begins, ends] = fades(way).unwrap_or([Self::REACH; 2]).map(|it| (it / Self::REACH * 255.0) as u8);
            *pixel = [begins, ends, 0, u8::MAX];
            way = turn.rotate(way);
        }
    }

    /// Has a light obey a row. A light is never washed to white, so its flash carries where the row is.
    pub fn shading(light: Sprite, row: usize) -> Sprite {
        light.flashed((row as f32 + 0.5) / Self::ROWS as f32)
    }

    pub fn pixels(&self) -> &[u8] {
        self.0.as_flattened().as_flattened()
    }

    /// Whether any of a lantern's light gets to this offset from it.
    #[cfg(test)]
    pub fn reaches(&self, row: usize, offset: Vec2) -> bool {
        let ray = (offset.to_angle() / TAU).rem_euclid(1.0) * Self::RAYS as f32;
        offset.length() < f32::from(self.0[row][ray as usize][1]) / 255.0 * Self::REACH
    }
}
