//! Draws smooth-edged shapes in points, the unit that keeps the interface readable from a phone to a 4K screen.

use super::Rect;
use super::draw_list::{Bitmap, DrawCommand, DrawList};
use super::glyphs::{Glyphs, WHITE_UV};
use super::theme::{Color, WHITE, faded, mix};
use crate::content::Look;
use glam::{Vec2, vec2};
use macroquad::models::Vertex;
use std::f32::consts::TAU;
use std::rc::Rc;

/// Every screen is laid out to fit one of these two, in points.
const LEAST_WIDE: Vec2 = vec2(900.0, 450.0);
const LEAST_TALL: Vec2 = vec2(450.0, 780.0);
/// The window in which a point is a pixel.
const REFERENCE: Vec2 = vec2(1280.0, 720.0);
/// Below this, text is hard to read, so a small window gets fewer points and not smaller ones.
const READABLE: f32 = 0.9;
const CIRCLE_CORNERS: usize = 40;

/// Logical pixels in a point, for a window of this many logical pixels.
pub fn scale_for(window: Vec2, ui_scale: f32) -> f32 {
    let natural = (window.max_element() / REFERENCE.x).min(window.min_element() / REFERENCE.y).max(READABLE);
    let most = (window / LEAST_WIDE).min_element().max((window / LEAST_TALL).min_element());
    (natural.min(most) * ui_scale).min(most).max(0.01)
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// A rectangle with this much cut off each corner.
    Plaque(Rect, f32),
    Disc(Vec2, f32),
    Diamond(Vec2, f32),
    /// It points up.
    Triangle(Vec2, f32),
}

impl Shape {
    fn corners(self) -> usize {
        match self {
            Self::Plaque(..) => 8,
            Self::Disc(..) => CIRCLE_CORNERS,
            Self::Diamond(..) => 4,
            Self::Triangle(..) => 3,
        }
    }

    /// A corner of the outline that runs `out` outside this one.
    fn corner(self, index: usize, out: f32) -> Vec2 {
        let spoke = || Vec2::from_angle(index as f32 * TAU / self.corners() as f32);
        match self {
            Self::Plaque(rect, cut) => {
                let rect = rect.inset(-out);
                let cut = (cut + out * 0.586).clamp(0.0, rect.w.min(rect.h) / 2.0);
                let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
                let xs = [left + cut, right - cut, right, right, right - cut, left + cut, left, left];
                let ys = [top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut];
                vec2(xs[index], ys[index])
            }
            Self::Disc(centre, radius) => centre + spoke() * (radius + out).max(0.0),
            Self::Diamond(centre, radius) => centre + spoke() * (radius + out * 1.414).max(0.0),
            Self::Triangle(centre, radius) => centre - spoke().perp() * (radius + out * 2.0).max(0.0),
        }
    }

    fn top_and_height(self) -> (f32, f32) {
        match self {
            Self::Plaque(rect, _) => (rect.y, rect.h),
            Self::Disc(centre, radius) | Self::Diamond(centre, radius) | Self::Triangle(centre, radius) => {
                (centre.y - radius, radius * 2.0)
            }
        }
    }
}

pub struct Canvas {
    /// All the room that there is.
    pub screen: Rect,
    /// Logical pixels in a point.
    pub scale: f32,
    ui_scale: f32,
    /// The display's own pixels in a point.
    pub(super) density: f32,
    /// Multiplies the opacity of all that is drawn.
    pub opacity: f32,
    pub(super) glyphs: Glyphs,
    pub(super) draw_list: DrawList,
    /// Of the mesh that is being built.
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            screen: Rect::default(),
            scale: 1.0,
            ui_scale: 1.0,
            density: 1.0,
            opacity: 1.0,
            glyphs: Glyphs::new(),
            draw_list: DrawList::default(),
            vertices: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// Starts a frame. Without a `ui_scale`, it keeps the last.
    pub fn fit(&mut self, window: Vec2, dpi: f32, ui_scale: Option<f32>) {
        self.ui_scale = ui_scale.unwrap_or(self.ui_scale);
        self.scale = scale_for(window, self.ui_scale);
        self.density = self.scale * dpi;
        self.screen = Rect::new(0.0, 0.0, window.x / self.scale, window.y / self.scale);
        self.opacity = 1.0;
        self.draw_list.clear();
    }

    /// The percentage past which the interface grows no more in this window.
    pub fn largest_scale(&self) -> u32 {
        let window = vec2(self.screen.w, self.screen.h) * self.scale;
        (scale_for(window, f32::MAX) / scale_for(window, 1.0) * 100.0).round() as u32
    }

    /// Upright, like a phone: things stack.
    pub fn is_narrow(&self) -> bool {
        self.screen.w < LEAST_WIDE.x - 1.0
    }

    /// A phone on its side: things sit closer.
    pub fn is_short(&self) -> bool {
        self.screen.h < 620.0
    }

    pub fn is_tight(&self) -> bool {
        self.is_narrow() || self.is_short()
    }

    /// Whichever suits the window: a desktop's, a phone's on its side, or an upright one.
    pub fn by_shape<T>(&self, roomy: T, short: T, narrow: T) -> T {
        match (self.is_narrow(), self.is_short()) {
            (true, _) => narrow,
            (false, true) => short,
            (false, false) => roomy,
        }
    }

    fn in_pixels(&self, rect: Rect) -> macroquad::math::Rect {
        macroquad::math::Rect::new(rect.x * self.scale, rect.y * self.scale, rect.w * self.scale, rect.h * self.scale)
    }

    pub fn fill(&mut self, shape: Shape, color: Color) {
        self.shade(shape, color, color);
    }

    /// Fills with a gradient from top to bottom.
    pub fn shade(&mut self, shape: Shape, top: Color, bottom: Color) {
        let shape = self.snapped(shape);
        let (y, height) = shape.top_and_height();
        let color_at = |at: Vec2| mix(top, bottom, (at.y - y) / height.max(0.01));
        let edge = 0.5 / self.density;
        for index in 0..shape.corners() {
            let at = shape.corner(index, -edge);
            self.vertex(at, WHITE_UV, color_at(at));
        }
        self.indices.extend((2..shape.corners() as u16).flat_map(|index| [0, index - 1, index]));
        self.end_mesh();
        self.band(shape, [(-edge, 1.0), (edge, 0.0)], color_at);
    }

    /// A line just inside the shape's edge.
    pub fn outline(&mut self, shape: Shape, width: f32, color: Color) {
        let (shape, edge, width) = (self.snapped(shape), 0.5 / self.density, self.snap(width).max(1.0 / self.density));
        self.band(shape, [(-width - edge, 0.0), (edge - width, 1.0), (-edge, 1.0), (edge, 0.0)], |_| color);
    }

    /// Light or shadow that fades away outside the shape.
    pub fn glow(&mut self, shape: Shape, reach: f32, color: Color) {
        let stops = [(0.0, 1.0), (reach * 0.25, 0.5), (reach * 0.55, 0.16), (reach, 0.0)];
        self.band(self.snapped(shape), stops, |_| color);
    }

    /// A hard-edged rectangle, with the colours of its corners clockwise from the top left.
    pub fn gradient(&mut self, rect: Rect, colors: [Color; 4]) {
        self.quad(self.snap_rect(rect), Rect::around(WHITE_UV, 0.0, 0.0), colors);
    }

    pub fn block(&mut self, rect: Rect, color: Color) {
        self.gradient(rect, [color; 4]);
    }

    /// Points right, or left if `reach` is negative.
    pub fn arrowhead(&mut self, centre: Vec2, reach: f32, color: Color) {
        let corners = [vec2(0.8, 0.0), vec2(-0.6, 1.0), vec2(-0.6, -1.0)];
        for (grown, opacity) in [(0.0, 1.0), (1.2 / self.density, 0.0)] {
            for corner in corners {
                self.vertex(centre + corner * (reach + grown.copysign(reach)), WHITE_UV, faded(color, opacity));
            }
        }
        self.indices.extend([0, 1, 2]);
        self.join_rings(3, 2);
    }

    pub fn icon(&mut self, name: &'static str, rect: Rect) {
        self.tinted_icon(name, rect, WHITE);
    }

    pub fn tinted_icon(&mut self, name: &'static str, rect: Rect, tint: Color) {
        self.draw_list.commands.push(DrawCommand::Icon(name, self.in_pixels(rect), faded(tint, self.opacity)));
    }

    /// The picture of an actor, a weapon or a buff.
    pub fn picture(&mut self, look: &Look, rect: Rect, tint: Color) {
        self.draw_list.commands.push(DrawCommand::Look(look.clone(), self.in_pixels(rect), faded(tint, self.opacity)));
    }

    pub(super) fn bitmap(&mut self, bitmap: &Rc<Bitmap>, rect: Rect, tint: Color) {
        self.draw_list.commands.push(DrawCommand::Bitmap(Rc::clone(bitmap), self.in_pixels(rect), tint));
    }

    pub(super) fn quad(&mut self, rect: Rect, uv: Rect, colors: [Color; 4]) {
        for (corner, color) in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(colors) {
            self.vertex(rect.corner() + corner * vec2(rect.w, rect.h), uv.corner() + corner * vec2(uv.w, uv.h), color);
        }
        self.indices.extend([0, 1, 2, 0, 2, 3]);
        self.end_mesh();
    }

    /// Onto the nearest edge between two of the display's pixels.
    pub(super) fn snap(&self, points: f32) -> f32 {
        (points * self.density).round() / self.density
    }

    fn snap_rect(&self, rect: Rect) -> Rect {
        let (x, y) = (self.snap(rect.x), self.snap(rect.y));
        let side = |side: f32| if side > 0.0 { self.snap(side).max(1.0 / self.density) } else { 0.0 };
        Rect::new(x, y, side(rect.right() - x), side(rect.bottom() - y))
    }

    fn snapped(&self, shape: Shape) -> Shape {
        match shape {
            Shape::Plaque(rect, cut) => Shape::Plaque(self.snap_rect(rect), cut),
            round => round,
        }
    }

    /// Rings round a shape, each with its distance from the edge and its opacity.
    fn band<const N: usize>(&mut self, shape: Shape, rings: [(f32, f32); N], color_at: impl Fn(Vec2) -> Color) {
        for (out, opacity) in rings {
            for index in 0..shape.corners() {
                let at = shape.corner(index, out);
                self.vertex(at, WHITE_UV, faded(color_at(at), opacity));
            }
        }
        self.join_rings(shape.corners() as u16, N as u16);
    }

    fn join_rings(&mut self, corners: u16, rings: u16) {
        for start in (0..rings - 1).map(|ring| ring * corners) {
            for corner in 0..corners {
                let (here, next) = (start + corner, start + (corner + 1) % corners);
                self.indices.extend([here, next, next + corners, here, next + corners, here + corners]);
            }
        }
        self.end_mesh();
    }

    fn vertex(&mut self, at: Vec2, uv: Vec2, color: Color) {
        let at = at * self.scale;
        self.vertices.push(Vertex::new(at.x, at.y, 0.0, uv.x, uv.y, faded(color, self.opacity)));
    }

    fn end_mesh(&mut self) {
        self.draw_list.push_mesh(&mut self.vertices, &mut self.indices);
    }
}

#[cfg(test)]
mod tests {
    use super::{LEAST_TALL, LEAST_WIDE, scale_for};
    use glam::vec2;

    #[test]
    fn every_window_has_room_for_one_of_the_two_layouts() {
        for width in (200..4000).step_by(61) {
            for height in (200..2400).step_by(47) {
                for ui_scale in [0.7, 1.0, 1.5] {
                    let window = vec2(width as f32, height as f32);
                    let points = window / scale_for(window, ui_scale) + 0.01;
                    assert!(points.cmpge(LEAST_WIDE).all() || points.cmpge(LEAST_TALL).all(), "{window}");
                }
            }
        }
    }

    #[test]
    fn the_interface_grows_with_the_screen_and_stays_readable_on_a_phone() {
        assert_eq!(scale_for(vec2(1280.0, 720.0), 1.0), 1.0);
        assert_eq!(scale_for(vec2(3840.0, 2160.0), 1.0), 3.0);
        assert!(scale_for(vec2(844.0, 390.0), 1.0) > 0.85);
        assert!(scale_for(vec2(390.0, 844.0), 1.0) > 0.85);
    }
}
