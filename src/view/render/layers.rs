//! A frame's sprites, in the layers that are drawn one over another.

use super::depth::DepthOrder;
use super::palette::Rgb;
use super::sprite::Sprite;
use crate::content::Area;
use glam::Vec2;

#[derive(Default)]
pub struct Layers {
    /// Lamps and mist, drawn into the light map.
    pub lights: Vec<Sprite>,
    /// In place of the ground, when it is too far off to dress.
    pub overview: Vec<Sprite>,
    pub ground: Vec<Sprite>,
    /// Stains, corpses, and marks under foot.
    pub floor: Vec<Sprite>,
    pub walls: Vec<Sprite>,
    /// What stands apart from the crowd, each with the y of its feet, waiting to be sorted in among it.
    pub props: Vec<(f32, Sprite)>,
    pub standing: DepthOrder,
    pub air: Vec<Sprite>,
    pub signs: Vec<Sprite>,
}

impl Layers {
    pub const COUNT: usize = 8;

    pub fn clear(&mut self, seen: Area) {
        let Self { lights, overview, ground, floor, walls, props, standing, air, signs } = self;
        [lights, overview, ground, floor, walls, air, signs].into_iter().for_each(Vec::clear);
        props.clear();
        standing.begin(seen);
    }

    pub fn in_order(&self) -> [&[Sprite]; Self::COUNT] {
        let Self { lights, overview, ground, floor, walls, props: _, standing, air, signs } = self;
        [lights, overview, ground, floor, walls, standing.sprites(), air, signs]
    }

    /// How many sprites are in the layers that signs go into.
    pub fn small_signs(&self) -> usize {
        self.floor.len() + self.air.len() + self.signs.len()
    }

    /// Stands a sprite on its own pivot, with a shadow.
    pub fn stand(&mut self, sprite: Sprite) {
        self.props.push((sprite.at.y, sprite.casting_shadow()));
    }
}

/// A pool of light that stays where it is.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub at: Vec2,
    pub radius: f32,
    pub colour: Rgb,
    /// Where its flame burns, if one shows.
    pub flame: Option<Vec2>,
}
