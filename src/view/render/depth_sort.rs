//! Back-to-front order for everything that stands, by counting sort: no comparisons, and no second copy of the sprites.

use super::sprite::Sprite;
use crate::content::Area;
use crate::cpu::{nearest_whole, prefetch};

/// Horizontal strips of the screen. Within one, sprites keep the order in which they were placed.
const STRIPS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip(u16);

impl Strip {
    pub const NONE: Self = Self(u16::MAX);
}

/// Used in two passes: `count` every sprite's strip, `prefix_sum`, then `place` each in the same strip.
pub struct DepthSort {
    top: f32,
    strips_per_tile: f32,
    /// While counting, the sprites in each strip; while placing, each strip's next free slot.
    cursors: [u32; STRIPS],
    /// Never shrinks, so that a frame does not pay to blank it.
    slots: Vec<Sprite>,
    len: usize,
}

impl Default for DepthSort {
    fn default() -> Self {
        Self { top: 0.0, strips_per_tile: 0.0, cursors: [0; STRIPS], slots: Vec::new(), len: 0 }
    }
}

impl DepthSort {
    pub fn begin(&mut self, cull_area: Area) {
        self.top = cull_area.min.y;
        self.strips_per_tile = STRIPS as f32 / (cull_area.max.y - cull_area.min.y);
        self.cursors.fill(0);
        self.len = 0;
    }

    #[inline]
    pub fn strip(&self, feet: f32) -> Strip {
        Strip(nearest_whole(((feet - self.top) * self.strips_per_tile).clamp(0.0, (STRIPS - 1) as f32)))
    }

    #[inline]
    pub fn count(&mut self, strip: Strip) {
        self.cursors[usize::from(strip.0) % STRIPS] += 1;
    }

    pub fn prefix_sum(&mut self) {
        let mut start = 0;
        for cursor in &mut self.cursors {
            start += std::mem::replace(cursor, start);
        }
        self.len = start as usize;
        if self.slots.len() < self.len {
            self.slots.resize(self.len, Sprite::default());
        }
    }

    #[inline]
    pub fn place(&mut self, strip: Strip, sprite: Sprite) {
        let cursor = &mut self.cursors[usize::from(strip.0) % STRIPS];
        self.slots[*cursor as usize] = sprite;
        prefetch(&self.slots, *cursor as usize + 6);
        *cursor += 1;
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.slots[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::DepthSort;
    use crate::content::Area;
    use crate::view::render::Sprite;
    use glam::{Vec2, vec2};

    #[test]
    fn every_sprite_comes_out_once_from_back_to_front_and_ties_keep_their_order() {
        let mut order = DepthSort::default();
        let mut random = fastrand::Rng::with_seed(1);
        for count in [900, 0, 40] {
            let feet: Vec<Vec2> = (0..count).map(|index| vec2(index as f32, random.u32(0..160) as f32 / 8.0)).collect();
            order.begin(Area { min: Vec2::ZERO, max: Vec2::splat(20.0) });
            feet.iter().for_each(|at| order.count(order.strip(at.y)));
            order.prefix_sum();
            feet.iter().for_each(|&at| order.place(order.strip(at.y), Sprite::default().moved_to(at)));

            let mut sorted = feet;
            sorted.sort_by(|a, b| a.y.total_cmp(&b.y));
            assert_eq!(order.sprites().iter().map(|sprite| sprite.at).collect::<Vec<_>>(), sorted);
        }
    }
}
