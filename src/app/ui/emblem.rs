//! The shape and the colour by which each of several players is known.

use super::theme::{NIGHT, rgb};
use super::{Canvas, Rect, Shape};
use crate::sim::PlayerId;
use crate::view::{Emblem, Livery};
use glam::Vec2;

impl Canvas {
    pub fn emblem(&mut self, player: PlayerId, at: Vec2, radius: f32) {
        let Livery { colour, emblem, .. } = Livery::of(player);
        for (radius, colour) in [(radius + 1.5, NIGHT), (radius, rgb(colour))] {
            let shape = match emblem {
                Emblem::Disc => Shape::Disc(at, radius),
                Emblem::Diamond => Shape::Diamond(at, radius * 1.2),
                Emblem::Triangle => Shape::Triangle(at + Vec2::Y * radius * 0.25, radius * 1.35),
                Emblem::Square => Shape::Plaque(Rect::around(at, radius * 1.75, radius * 1.75), 0.0),
            };
            self.fill(shape, colour);
        }
    }
}
