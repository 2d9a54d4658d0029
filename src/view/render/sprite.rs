//! One picture placed in the world: the 32 bytes that the GPU reads for each instance.

use super::picture::Picture;
use crate::cpu::nearest_whole;
use crate::view::palette::Rgb;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// `sprite.vert` unpacks this. The GPU is handed only unsigned numbers, so the signed ones are stored above `ZERO`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sprite {
    pub at: Vec2,
    rect: [u16; 4],
    /// In 256ths of a tile; negative mirrors.
    size: [u16; 2],
    /// In 4,096ths of the size.
    pivot: [u16; 2],
    /// Premultiplied, so an alpha of 0 adds light and hides nothing.
    tint: [u8; 4],
    /// In 65,536ths of a turn. The lowest bit says that it casts a shadow.
    angle: u16,
    flash: u8,
    unlit: u8,
}

const ZERO: f32 = 32_768.5;
const SIZE_STEPS: f32 = 256.0;
const PIVOT_STEPS: f32 = 4_096.0;

fn pack(value: Vec2, steps: f32) -> [u16; 2] {
    [(value.x * steps + ZERO) as u16, (value.y * steps + ZERO) as u16]
}

fn byte(share: f32) -> u8 {
    (share * 255.0) as u8
}

impl Picture {
    /// The picture at its own size, lit by the scene.
    #[inline]
    pub fn at(&self, at: Vec2) -> Sprite {
        let (size, pivot) = (pack(self.size, SIZE_STEPS), pack(self.pivot / self.size, PIVOT_STEPS));
        Sprite { at, rect: self.rect, size, pivot, tint: [255; 4], ..Sprite::default() }
    }

    /// Stretched over a circle.
    pub fn around(&self, at: Vec2, radius: f32) -> Sprite {
        self.at(at).sized(Vec2::splat(radius * 2.0))
    }

    /// Stretched from one point to another.
    pub fn between(&self, from: Vec2, to: Vec2, width: f32) -> Sprite {
        self.at(from.midpoint(to)).sized(vec2(from.distance(to), width)).facing(to - from)
    }
}

impl Sprite {
    #[inline]
    pub fn moved_to(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        (vec2(self.size[0].into(), self.size[1].into()) - ZERO.floor()) / SIZE_STEPS
    }

    #[inline]
    pub fn sized(self, tiles: Vec2) -> Self {
        Self { size: pack(tiles, SIZE_STEPS), ..self }
    }

    #[inline]
    pub fn stretched(self, by: Vec2) -> Self {
        self.sized(self.size() * by)
    }

    #[inline]
    pub fn scaled(self, by: f32) -> Self {
        self.sized(self.size() * by)
    }

    #[inline]
    pub fn mirrored(self, mirror: bool) -> Self {
        Self { size: [if mirror { self.size[0].wrapping_neg() } else { self.size[0] }, self.size[1]], ..self }
    }

    /// Clockwise, in radians.
    #[inline]
    pub fn turned(self, angle: f32) -> Self {
        Self { angle: (angle * (65_536.0 / TAU)) as i32 as u16 & !1 | self.angle & 1, ..self }
    }

    /// Clockwise, in whole turns from 0 to 1.
    #[inline]
    pub fn turned_by_turns(self, turns: f32) -> Self {
        Self { angle: nearest_whole(turns * 65_535.0) & !1 | self.angle & 1, ..self }
    }

    /// On from the angle that it has.
    #[inline]
    pub fn turned_further(self, angle: f32) -> Self {
        Self { angle: self.angle.wrapping_add(Self::default().turned(angle).angle), ..self }
    }

    #[inline]
    pub fn facing(self, way: Vec2) -> Self {
        self.turned(way.to_angle())
    }

    /// Turned, and flipped so that a gun pointing left is not upside down.
    pub fn aimed(self, way: Vec2) -> Self {
        self.facing(way).stretched(vec2(1.0, way.x.signum()))
    }

    #[inline]
    pub fn casting_shadow(self) -> Self {
        Self { angle: self.angle | 1, ..self }
    }

    #[inline]
    pub fn tinted(mut self, by: Rgb) -> Self {
        for (channel, by) in self.tint.iter_mut().zip(by) {
            *channel = ((u16::from(*channel) * (u16::from(by) + 1)) >> 8) as u8;
        }
        self
    }

    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        let opacity = u16::from(byte(opacity)) + 1;
        Self { tint: self.tint.map(|channel| ((u16::from(channel) * opacity) >> 8) as u8), ..self }
    }

    /// Adds its colour to what is behind it.
    #[inline]
    pub fn glowing(mut self) -> Self {
        self.tint[3] = 0;
        self.unlit(1.0)
    }

    /// How far it ignores the light map, from 0 to 1.
    #[inline]
    pub fn unlit(self, share: f32) -> Self {
        Self { unlit: byte(share), ..self }
    }

    /// How far it is washed to white, from 0 to 1.
    #[inline]
    pub fn flashed(self, share: f32) -> Self {
        Self { flash: byte(share), ..self }
    }

    /// In one flat colour and unlit, as indicators are.
    pub fn flat(self, colour: Rgb, opacity: f32) -> Self {
        self.tinted(colour).faded(opacity).unlit(1.0)
    }
}

#[cfg(test)]
impl Sprite {
    pub fn shows(&self, picture: &Picture) -> bool {
        self.rect == picture.rect
    }

    pub fn is_solid(&self, [red, green, blue]: Rgb) -> bool {
        self.tint == [red, green, blue, 255]
    }
}

#[cfg(test)]
mod tests {
    use super::Sprite;
    use glam::vec2;

    #[test]
    fn a_sprite_is_as_big_as_the_shader_expects() {
        assert_eq!(size_of::<Sprite>(), 32);
    }

    #[test]
    fn mirroring_negates_the_width_and_nothing_else() {
        let sprite = Sprite::default().sized(vec2(1.5, 0.25));
        assert_eq!(sprite.mirrored(true).size(), vec2(-1.5, 0.25));
        assert_eq!(sprite.mirrored(true).mirrored(true), sprite);
    }

    #[test]
    fn turning_neither_gives_nor_takes_a_shadow() {
        for step in -50..50 {
            let angle = step as f32 * 0.37;
            assert_eq!(Sprite::default().turned(angle).angle & 1, 0);
            assert_eq!(Sprite::default().casting_shadow().turned(angle).angle & 1, 1);
        }
    }
}
