//! What is drawn and takes no input: panels, dividers, gauges, stars and key caps.

use super::theme::{
    BONE, BRASS, Color, EMBER, IRON, LANTERN, MIST, NIGHT, NOTE, SLATE, SLATE_DEEP, Style, TITLE, WHITE, faded, mix,
};
use super::{Rect, Shape, Ui};
use crate::content::Look;
use glam::vec2;

const KEY_LABEL: Style = NOTE.sized(15.0).tinted(BONE).centred();

impl Ui {
    /// Wavers round 1, like a flame.
    pub fn flicker(&self) -> f32 {
        1.0 + 0.08 * libm::sinf(self.time * 7.3) + 0.05 * libm::sinf(self.time * 12.9)
    }

    /// Darkens the world behind a menu.
    pub fn dim_background(&mut self, darkness: f32) {
        let (screen, opacity) = (self.screen, std::mem::replace(&mut self.opacity, 1.0));
        self.block(screen, faded(NIGHT, darkness));
        self.cover(screen);
        self.opacity = opacity;
    }

    /// The width of the room in a [`Self::dialog`] of this width.
    pub fn dialog_room(&self, width: f32) -> f32 {
        self.dialog_inside(self.panel(width, 0.0)).w
    }

    fn panel(&self, width: f32, height: f32) -> Rect {
        self.screen.inset(8.0).middle(width, height)
    }

    fn dialog_inside(&self, panel: Rect) -> Rect {
        if self.is_tight() { panel.pad(20.0, 16.0) } else { panel.pad(32.0, 24.0) }
    }

    /// A menu's panel in the middle of the window, no larger than it. Returns the room under the title.
    pub fn dialog(&mut self, title: &str, width: f32, height: f32) -> Rect {
        let tight = self.is_tight();
        let rect = self.panel(width, height);
        let panel = Shape::Plaque(rect, 16.0);
        self.glow(panel, 60.0, faded(NIGHT, 0.7));
        self.shade(panel, faded(SLATE, 0.97), faded(SLATE_DEEP, 0.97));
        self.outline(panel, 2.0, BRASS);
        self.outline(Shape::Plaque(rect.inset(6.0), 13.0), 1.0, faded(IRON, 0.6));
        for y in [rect.y + 1.0, rect.bottom() - 1.0] {
            self.jewel(vec2(rect.centre().x, y), 6.0);
        }
        let mut room = self.dialog_inside(rect);
        let style = if tight { TITLE.sized(29.0) } else { TITLE };
        self.text(room.cut_top(style.line_height()), title, style);
        self.divider(room.cut_top(if tight { 14.0 } else { 24.0 }));
        room
    }

    /// A quieter panel, for over the world.
    pub fn plate(&mut self, rect: Rect) {
        let panel = Shape::Plaque(rect, 7.0);
        self.glow(panel, 10.0, faded(NIGHT, 0.4));
        self.shade(panel, faded(SLATE, 0.86), faded(SLATE_DEEP, 0.9));
        self.outline(panel, 1.0, faded(BRASS, 0.7));
    }

    /// The face of anything that can be pressed.
    pub fn face(&mut self, rect: Rect, lit: bool) {
        let panel = Shape::Plaque(rect, 7.0);
        if lit {
            let light = faded(LANTERN, 0.3 * self.flicker());
            self.glow(panel, 14.0, light);
            self.shade(panel, mix(EMBER, SLATE, 0.15), mix(EMBER, SLATE_DEEP, 0.65));
            self.outline(panel, 1.5, LANTERN);
        } else {
            self.shade(panel, faded(mix(SLATE, IRON, 0.22), 0.94), faded(SLATE_DEEP, 0.94));
            self.outline(panel, 1.0, IRON);
        }
    }

    /// The face of one of several, which is lit from below if it is the one chosen.
    pub fn tab_face(&mut self, rect: Rect, lit: bool, chosen: bool) {
        self.face(rect, lit);
        if chosen {
            let clear = faded(LANTERN, 0.0);
            let mut light = rect.pad(7.0, 1.0);
            self.block(light.cut_bottom(3.0), LANTERN);
            self.gradient(light, [clear, clear, faded(LANTERN, 0.2), faded(LANTERN, 0.2)]);
        }
    }

    /// An actor's picture, with those of its traits up its right side.
    pub fn picture_with_badges<'a>(&mut self, look: &Look, badges: impl Iterator<Item = &'a Look>, rect: Rect) {
        self.picture(look, rect, WHITE);
        let side = (rect.h * 0.46).clamp(15.0, 26.0);
        let mut column = rect.middle(rect.h, rect.h).shifted(3.0, 2.0).cut_right(side);
        for badge in badges.take(2) {
            self.picture(badge, column.cut_bottom(side), WHITE);
        }
    }

    /// A line that fades at both ends, with a lozenge in the middle.
    pub fn divider(&mut self, rect: Rect) {
        let [left, right] = rect.middle(rect.w, 1.0).columns(22.0);
        let clear = faded(BRASS, 0.0);
        self.gradient(left, [clear, BRASS, BRASS, clear]);
        self.gradient(right, [BRASS, clear, clear, BRASS]);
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
        self.gradient(filled(share), [top, top, bottom, bottom]);
        self.outline(Shape::Plaque(rect, 0.0), 1.0, faded(IRON, 0.9));
    }

    /// A night's stars in the middle of the box, this many of them lit.
    pub fn stars(&mut self, room: Rect, lit: u8) {
        let side = room.h * 0.92;
        for (place, cell) in (0..).zip(room.middle(side * 3.3, side).columns::<3>(side * 0.15)) {
            self.tinted_icon("icon_star", cell, if place < lit { WHITE } else { Color::new(0.2, 0.28, 1.0, 0.55) });
        }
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
