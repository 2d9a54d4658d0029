//! The small marks of a form. They are drawn, since the game's typeface has no arrows.

use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::egui_host::theme::{IRON, LANTERN, MIST};
use egui::{Color32, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Cross,
    Up,
    Down,
    More,
    Fold { is_open: bool },
}

impl Icon {
    pub const WIDTH: f32 = 18.0;

    /// Returns whether it was pressed. `of` is the name of the widget that it belongs to.
    pub fn button(self, ui: &mut Ui, editor: &mut PanelContext, of: &str, is_possible: bool, tip: &str) -> bool {
        let button = self.show(ui, is_possible).on_hover_text(tip);
        let verb = match self {
            Self::Cross => "remove",
            Self::Up => "up",
            Self::Down => "down",
            Self::More | Self::Fold { .. } => "more",
        };
        editor.report(&format!("{of} {verb}"), &button);
        button.clicked()
    }

    pub(super) fn show(self, ui: &mut Ui, is_possible: bool) -> Response {
        let sense = if is_possible { Sense::click() } else { Sense::hover() };
        let (place, button) = ui.allocate_exact_size(vec2(Self::WIDTH, ui.spacing().interact_size.y), sense);
        let is_lit = button.hovered() || button.has_focus();
        let colour = if !is_possible {
            IRON.gamma_multiply(0.6)
        } else if is_lit {
            LANTERN
        } else {
            MIST
        };
        self.paint(ui.painter(), place.center(), colour);
        button
    }

    /// As a mark before a label.
    pub(super) fn paint_in(self, ui: &mut Ui, colour: Color32) {
        let (_, place) = ui.allocate_space(vec2(8.0, 8.0));
        self.paint(ui.painter(), place.center(), colour);
    }

    pub(super) fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let stroke = Stroke::new(1.6, colour);
        let arrow = |way: Vec2| vec![centre - way + way.rot90() * 1.6, centre + way, centre - way - way.rot90() * 1.6];
        match self {
            Self::Cross => painter.extend(
                [vec2(4.0, 4.0), vec2(4.0, -4.0)].map(|arm| Shape::line_segment([centre - arm, centre + arm], stroke)),
            ),
            Self::Up => drop(painter.line(arrow(vec2(0.0, -2.7)), stroke)),
            Self::Down => drop(painter.line(arrow(vec2(0.0, 2.7)), stroke)),
            Self::More => {
                painter.extend([-5.0, 0.0, 5.0].map(|y| Shape::circle_filled(centre + vec2(0.0, y), 1.5, colour)))
            }
            Self::Fold { is_open } => {
                let way = if is_open { vec2(0.0, 2.8) } else { vec2(2.8, 0.0) };
                painter.add(Shape::convex_polygon(arrow(way), colour, Stroke::NONE));
            }
        }
    }
}
