//! Shows a long list a page at a time.

use super::{Rect, Ui};
use std::ops::Range;

#[derive(Default)]
pub struct Pager {
    page: usize,
    pages: usize,
    /// An item whose page is to be shown first.
    sought: Option<usize>,
}

impl Pager {
    pub fn opening_at(item: usize) -> Self {
        Self { sought: Some(item), ..Self::default() }
    }

    /// Which of `count` items show, if a page holds `room`. Call it in each frame before the rest.
    pub fn fit(&mut self, count: usize, room: usize) -> Range<usize> {
        self.pages = count.div_ceil(room).max(1);
        self.page = self.sought.take().map_or(self.page, |item| item / room).min(self.pages - 1);
        self.page * room..count.min((self.page + 1) * room)
    }

    pub fn is_needed(&self) -> bool {
        self.pages > 1
    }

    /// The button that turns to the next page, and from the last to the first.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect) {
        if ui.button(rect, &format!("Page {} of {}", self.page + 1, self.pages)) {
            self.turn(1);
        }
    }

    pub fn turn(&mut self, pages: isize) {
        self.page = (self.page + self.pages).saturating_add_signed(pages) % self.pages;
    }
}
