//! Which widget the keys and the gamepad are on. It moves by where widgets lay last frame, so a screen lists none.

use super::Rect;
use glam::{IVec2, Vec2, vec2};

#[derive(Default)]
pub struct Focus {
    pub current: usize,
    /// Takes the focus when the next frame starts, so that no frame shows two.
    pub pointed_at: Option<usize>,
    /// Each widget's box, and whether it takes left and right for itself.
    widgets: Vec<(Rect, bool)>,
}

impl Focus {
    /// Starts a frame. Returns the sideways step if the focused widget takes it.
    pub fn navigate(&mut self, step: IVec2) -> i32 {
        self.current = self.pointed_at.take().unwrap_or(self.current);
        self.current = self.current.min(self.widgets.len().checked_sub(1).unwrap_or(self.current));
        let (count, slides) = (self.widgets.len(), self.widgets.get(self.current).is_some_and(|&(_, slides)| slides));
        if slides {
            // With left and right taken, up and down must reach every column.
            self.current = (self.current + count).saturating_add_signed(step.y as isize) % count;
        } else if step != IVec2::ZERO {
            self.current = self.neighbour(step.as_vec2()).unwrap_or(self.current);
        }
        self.widgets.clear();
        if slides { step.x } else { 0 }
    }

    pub fn add(&mut self, rect: Rect, slides: bool) -> usize {
        self.widgets.push((rect, slides));
        self.widgets.len() - 1
    }

    pub fn point_at_next(&mut self) {
        self.pointed_at = Some(self.widgets.len());
    }

    pub fn restart(&mut self, first: usize) {
        *self = Self { current: first, ..Self::default() };
    }

    /// The nearest widget that way. Past the last one it comes round to the far side.
    fn neighbour(&self, way: Vec2) -> Option<usize> {
        const ROUND_THE_BACK: f32 = 1e5;
        const OTHER_ROW: f32 = 1e4;
        let from = self.widgets.get(self.current)?.0;
        let cost = |to: Rect| {
            let offset = to.centre() - from.centre();
            let gap = (offset.abs() - vec2(from.w + to.w, from.h + to.h) / 2.0 + 0.5).max(Vec2::ZERO);
            let (ahead, aside) = (offset.dot(way), gap.dot(way.perp().abs()));
            let is_clear = gap.dot(way.abs()) > 0.0;
            let detour = if ahead > 0.0 { 0.0 } else { ROUND_THE_BACK };
            // Up and down reach every row; left and right keep to their own.
            let aside = if way.x == 0.0 { aside * 0.1 } else { aside * 8.0 + aside.min(1.0) * OTHER_ROW };
            is_clear.then(|| detour + ahead + aside + offset.dot(way.perp()).abs() * 0.01)
        };
        let costs = self.widgets.iter().enumerate().filter_map(|(index, &(rect, _))| Some((index, cost(rect)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::Focus;
    use crate::app::ui::Rect;
    use glam::IVec2;

    /// Three cards in a row above one wide button.
    fn after(steps: &[IVec2], cards_slide: bool) -> usize {
        let mut focus = Focus::default();
        for &step in steps {
            for card in Rect::new(0.0, 0.0, 320.0, 50.0).columns::<3>(10.0) {
                focus.add(card, cards_slide);
            }
            focus.add(Rect::new(0.0, 60.0, 320.0, 40.0), false);
            focus.navigate(step);
        }
        focus.current
    }

    #[test]
    fn focus_moves_to_the_nearest_widget_that_way() {
        assert_eq!(after(&[IVec2::X], false), 1);
        assert_eq!(after(&[IVec2::X, IVec2::X, IVec2::Y], false), 3);
        assert_eq!(after(&[IVec2::Y, IVec2::NEG_Y], false), 1);
    }

    #[test]
    fn right_crosses_a_gap_in_its_row_before_it_leaves_the_row() {
        let mut focus = Focus::default();
        for (x, y) in [(0.0, 60.0), (110.0, 0.0), (700.0, 60.0)] {
            focus.add(Rect::new(x, y, 100.0, 50.0), false);
        }
        focus.navigate(IVec2::X);
        assert_eq!(focus.current, 2);
    }

    #[test]
    fn focus_comes_round_past_the_edge() {
        assert_eq!(after(&[IVec2::NEG_X], false), 2);
        assert_eq!(after(&[IVec2::NEG_Y], false), 3);
    }

    #[test]
    fn a_slider_keeps_left_and_right_for_itself() {
        assert_eq!(after(&[IVec2::X], true), 0);
        assert_eq!(after(&[IVec2::Y], true), 1);
    }
}
