//! Rectangles, and layout by cutting pieces off them.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around(centre: Vec2, w: f32, h: f32) -> Self {
        Self::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn corner(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    pub fn centre(self) -> Vec2 {
        vec2(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn contains(self, at: Vec2) -> bool {
        (self.x..self.right()).contains(&at.x) && (self.y..self.bottom()).contains(&at.y)
    }

    pub fn inset(self, by: f32) -> Self {
        self.pad(by, by)
    }

    pub fn pad(self, x: f32, y: f32) -> Self {
        Self::around(self.centre(), (self.w - 2.0 * x).max(0.0), (self.h - 2.0 * y).max(0.0))
    }

    pub fn shifted(self, x: f32, y: f32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The middle of it, no larger than the size given.
    pub fn middle(self, w: f32, h: f32) -> Self {
        Self::around(self.centre(), w.min(self.w), h.min(self.h))
    }

    pub fn cut_top(&mut self, h: f32) -> Self {
        let piece = Self { h: h.min(self.h), ..*self };
        self.y += piece.h;
        self.h -= piece.h;
        piece
    }

    pub fn cut_bottom(&mut self, h: f32) -> Self {
        let h = h.min(self.h);
        self.h -= h;
        Self { y: self.bottom(), h, ..*self }
    }

    pub fn cut_left(&mut self, w: f32) -> Self {
        let piece = Self { w: w.min(self.w), ..*self };
        self.x += piece.w;
        self.w -= piece.w;
        piece
    }

    pub fn cut_right(&mut self, w: f32) -> Self {
        let w = w.min(self.w);
        self.w -= w;
        Self { x: self.right(), w, ..*self }
    }

    /// Equal cells in reading order.
    pub fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Self> {
        let (w, h) = ((self.w + gap) / columns as f32, (self.h + gap) / rows as f32);
        (0..columns * rows).map(move |cell| {
            Self::new(self.x + (cell % columns) as f32 * w, self.y + (cell / columns) as f32 * h, w - gap, h - gap)
        })
    }

    /// Like a grid, but where the cells do not come out even, the first row has fewer and wider ones.
    pub fn shared_by(self, count: usize, rows: usize, gap: f32) -> impl Iterator<Item = Self> {
        let columns = count.div_ceil(rows);
        let first = count - columns * (rows - 1);
        let rows = self.grid(1, rows, gap).enumerate();
        rows.flat_map(move |(number, row)| row.grid(if number == 0 { first } else { columns }, 1, gap))
    }

    pub fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let w = (self.w + gap) / N as f32;
        std::array::from_fn(|column| Self { x: self.x + column as f32 * w, w: w - gap, ..self })
    }
}
