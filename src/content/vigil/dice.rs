//! Random draws that are the same on every platform, since none draws a `usize`.

use fastrand::Rng;

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// For a part that should not change when another draws more or less.
    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0.f32()
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.share() < chance
    }

    /// Both ends included, in either order.
    pub fn between(&mut self, [a, b]: [i32; 2]) -> i32 {
        self.0.i32(a.min(b)..=a.max(b))
    }

    /// 0 if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count.max(1) as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn line<'a>(&mut self, lines: &'a [String]) -> &'a str {
        self.pick(lines).map_or("", String::as_str)
    }

    /// The numbers below `count`, shuffled.
    pub fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        (1..count).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }
}

/// A shuffled list whose drawn items go to the bottom, so that none comes again while another would do.
pub struct Deck<'a, T> {
    items: &'a [T],
    order: Vec<usize>,
}

impl<'a, T> Deck<'a, T> {
    pub fn new(items: &'a [T], dice: &mut Dice) -> Self {
        Self { items, order: dice.order(items.len()) }
    }

    /// The topmost that suits.
    pub fn draw(&mut self, suits: impl Fn(&T) -> bool) -> Option<&'a T> {
        let place = self.order.iter().position(|&index| suits(&self.items[index]))?;
        self.order[place..].rotate_left(1);
        self.order.last().map(|&index| &self.items[index])
    }
}
