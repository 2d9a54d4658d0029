//! Draws the game's own pictures in the editor's panels.

use crate::app::tools::egui_host::texture_id;
use crate::content::Look;
use crate::view::View;
use egui::{Color32, Painter, Rect, pos2, vec2};

/// The window has the view, and tests a stand-in.
pub trait Pictures {
    fn paint(&self, painter: &Painter, look: &Look, within: Rect);
}

impl Pictures for View {
    fn paint(&self, painter: &Painter, look: &Look, within: Rect) {
        let within = macroquad::math::Rect::new(within.min.x, within.min.y, within.width(), within.height());
        let [red, green, blue] = look.tint;
        let rect = |from: macroquad::math::Rect| Rect::from_min_size(pos2(from.x, from.y), vec2(from.w, from.h));
        for (place, share) in self.lay_out_look(look, within) {
            painter.image(texture_id(self.atlas()), rect(place), rect(share), Color32::from_rgb(red, green, blue));
        }
    }
}
