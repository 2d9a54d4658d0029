//! The kit's furniture, which takes no input: panels, rules, gauges and key caps.

use super::theme::*;
use super::{Rect, Shape, Ui};
use glam::vec2;

const KEY_LABEL: Style = NOTE.sized(15.0).tinted(BONE).centred();

impl Ui {
    /// Wavers round 1, like a flame.
    pub fn flicker(&self) -> f32 {
        1.0 + 0.08 * libm::sinf(self.time * 7.3) + 0.05 * libm::sinf(self.time * 12.9)
    }

    /// Darkens the field behind a menu.
    pub fn veil(&mut self, darkness: f32) {
        let (screen, opacity) = (self.screen, std::mem::replace(&mut self.opacity, 1.0));
        self.block(screen, faded(NIGHT, darkness));
        self.cover(screen);
        self.opacity = opacity;
    }

    /// The width of the room in a [`Self::dialog`] of this width.
    pub fn dialog_room(&self, width: f32) -> f32 {
        self.within_slab(self.slab(width, 0.0)).w
    }

    fn slab(&self, width: f32, height: f32) -> Rect {
        self.screen.inset(8.0).middle(width, height)
    }

    fn within_slab(&self, slab: Rect) -> Rect {
        if self.is_tight() { slab.pad(20.0, 16.0) } else { slab.pad(32.0, 24.0) }
    }

    /// A menu's slab in the middle of the window, no larger than it. Returns the room under the title.
    pub fn dialog(&mut self, title: &str, width: f32, height: f32) -> Rect {
        let tight = self.is_tight();
        let rect = self.slab(width, height);
        let slab = Shape::Plaque(rect, 16.0);
        self.glow(slab, 60.0, faded(NIGHT, 0.7));
        self.shade(slab, faded(SLATE, 0.97), faded(SLATE_DEEP, 0.97));
        self.outline(slab, 2.0, BRASS);
        self.outline(Shape::Plaque(rect.inset(6.0), 13.0), 1.0, faded(IRON, 0.6));
        for y in [rect.y + 1.0, rect.bottom() - 1.0] {
            self.jewel(vec2(rect.centre().x, y), 6.0);
        }
        let mut room = self.within_slab(rect);
        let style = if tight { TITLE.sized(29.0) } else { TITLE };
        self.text(room.cut_top(style.line_height()), title, style);
        self.rule(room.cut_top(if tight { 14.0 } else { 24.0 }));
        room
    }

    /// A quieter slab, for over the field.
    pub fn plate(&mut self, rect: Rect) {
        let slab = Shape::Plaque(rect, 7.0);
        self.glow(slab, 10.0, faded(NIGHT, 0.4));
        self.shade(slab, faded(SLATE, 0.86), faded(SLATE_DEEP, 0.9));
        self.outline(slab, 1.0, faded(BRASS, 0.7));
    }

    /// The face of anything that can be pressed.
    pub fn face(&mut self, rect: Rect, lit: bool) {
        let slab = Shape::Plaque(rect, 7.0);
        if lit {
            let light = faded(LANTERN, 0.3 * self.flicker());
            self.glow(slab, 14.0, light);
            self.shade(slab, mix(EMBER, SLATE, 0.15), mix(EMBER, SLATE_DEEP, 0.65));
            self.outline(slab, 1.5, LANTERN);
        } else {
            self.shade(slab, faded(mix(SLATE, IRON, 0.22), 0.94), faded(SLATE_DEEP, 0.94));
            self.outline(slab, 1.0, IRON);
        }
    }

    /// A line that fades at both ends, with a lozenge in the middle.
    pub fn rule(&mut self, rect: Rect) {
        let [left, right] = rect.middle(rect.w, 1.0).columns(22.0);
        let clear = faded(BRASS, 0.0);
        self.wash(left, [clear, BRASS, BRASS, clear]);
        self.wash(right, [BRASS, clear, clear, BRASS]);
        self.fill(Shape::Diamond(rect.centre(), 4.0), BRASS);
    }

    pub fn jewel(&mut self, at: glam::Vec2, radius: f32) {
        let light = faded(LANTERN, 0.3 * self.flicker());
        self.glow(Shape::Disc(at, 0.0), radius * 5.0, light);
        self.shade(Shape::Diamond(at, radius), BONE, LANTERN);
    }

    /// A bar filled to `share`, with a pale stretch up to `trail` for what was just lost.
    pub fn gauge(&mut self, rect: Rect, share: f32, trail: f32, color: Color) {
        let filled = |share: f32| Rect { w: (rect.w - 2.0) * share.clamp(0.0, 1.0), ..rect.inset(1.0) };
        let (top, bottom) = (mix(color, WHITE, 0.2), mix(color, NIGHT, 0.3));
        self.block(rect, faded(NIGHT, 0.9));
        self.block(filled(trail), faded(BONE, 0.75));
        self.wash(filled(share), [top, top, bottom, bottom]);
        self.outline(Shape::Plaque(rect, 0.0), 1.0, faded(IRON, 0.9));
    }

    /// Cuts a key's cap off the right of `room`. A device with no such key takes no room.
    pub fn key_cap(&mut self, room: &mut Rect, key: &str) {
        if key.is_empty() {
            return;
        }
        let width = (self.text_width(key, KEY_LABEL) + 12.0).clamp(22.0, (room.w * 0.45).max(22.0));
        let cap = room.cut_right(width).middle(width, 22.0);
        room.cut_right(6.0);
        self.shade(Shape::Plaque(cap, 3.0), IRON, mix(IRON, NIGHT, 0.6));
        self.outline(Shape::Plaque(cap, 3.0), 1.0, faded(MIST, 0.5));
        self.text(cap.pad(2.0, 0.0), key, KEY_LABEL);
    }
}
