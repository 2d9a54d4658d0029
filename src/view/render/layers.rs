//! A frame's sprites, in the layers that are drawn one over another.

use super::depth_sort::DepthSort;
use super::shadow_map::ShadowMap;
use super::sprite::Sprite;
use crate::content::Area;

#[derive(Default)]
pub struct Layers {
    /// Lamps and mist, drawn into the light map.
    pub lights: Vec<Sprite>,
    /// The lights that walls cast shadows from, each by its row of `shadow_map`.
    pub lanterns: Vec<Sprite>,
    pub shadow_map: ShadowMap,
    /// In place of the ground, when zoomed far out.
    pub overview: Vec<Sprite>,
    pub ground: Vec<Sprite>,
    /// Decals, corpses, and indicators on the ground.
    pub floor: Vec<Sprite>,
    pub walls: Vec<Sprite>,
    /// Upright sprites that the actors' batch does not write, each with the y of its feet, to be sorted into `standing`.
    pub props: Vec<(f32, Sprite)>,
    pub standing: DepthSort,
    pub air: Vec<Sprite>,
    /// Unlit, and over everything.
    pub overlay: Vec<Sprite>,
}

impl Layers {
    pub const COUNT: usize = 9;

    pub fn clear(&mut self, cull_area: Area) {
        let Self { lights, lanterns, shadow_map: _, overview, ground, floor, walls, props, standing, air, overlay } =
            self;
        [lights, lanterns, overview, ground, floor, walls, air, overlay].into_iter().for_each(Vec::clear);
        props.clear();
        standing.begin(cull_area);
    }

    pub fn in_order(&self) -> [&[Sprite]; Self::COUNT] {
        let Self { lights, lanterns, shadow_map: _, overview, ground, floor, walls, props: _, standing, air, overlay } =
            self;
        [lights, lanterns, overview, ground, floor, walls, standing.sprites(), air, overlay]
    }

    /// How many sprites are in the layers that indicators go into.
    pub fn indicator_count(&self) -> usize {
        self.floor.len() + self.air.len() + self.overlay.len()
    }

    /// Adds an upright sprite that is sorted by its pivot and casts a shadow.
    pub fn add_prop(&mut self, sprite: Sprite) {
        self.props.push((sprite.at.y, sprite.casting_shadow()));
    }
}
