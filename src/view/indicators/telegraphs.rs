//! Shows what an actor is about to do, and where, while there is still time to dodge.

use super::frame::Frame;
use super::layers::Layers;
use super::palette::Rgb;
use super::signs::footing;
use super::sprite::Sprite;
use crate::content::Action;
use crate::sim::Status;
use glam::Vec2;

/// Foretells each ability that is winding up in view, until the frame holds `most_signs`.
pub fn abilities(frame: &Frame, most_signs: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    let casts = &frame.world.casts;
    for (&owner, &next) in casts.owner.iter().zip(&casts.next) {
        let is_winding_up = |&row: &usize| actors.status[row].contains(Status::ABILITY_WINDUP);
        if let Some(row) = frame.world.directory.row(owner).filter(is_winding_up)
            && frame.sees_within(actors.at[row], 8.0)
            && layers.small_signs() < most_signs
        {
            foretell(frame, row, &frame.level[actors.kind[row]].abilities[next as usize].actions, layers);
        }
    }
}

/// The colour of an actor's threats, and how strongly they pulse just now.
fn menace(frame: &Frame, row: usize) -> (Rgb, f32) {
    let is_hostile = frame.world.actors.status[row].contains(Status::HOSTILE);
    let pulse = if frame.options.flashes { 0.75 + 0.25 * frame.wave(3.0, 0.0) } else { 0.8 };
    (if is_hostile { frame.palette.hostile } else { frame.palette.friend }, pulse)
}

/// Points the way that a blow will go, `out` tiles from an actor's body.
pub fn chevron(frame: &Frame, row: usize, way: Vec2, out: f32) -> Sprite {
    let (colour, pulse) = menace(frame, row);
    let at = frame.place_of(row) + way * (frame.world.actors.radius[row] + out);
    frame.stock.arrow.round(at, 0.2).facing(way).inked(colour, pulse)
}

/// Shows on the ground where the ability that is winding up will land.
fn foretell(frame: &Frame, row: usize, actions: &[Action], layers: &mut Layers) {
    let (actors, stock) = (&frame.world.actors, frame.stock);
    let (at, facing, radius) = (frame.place_of(row), actors.facing[row], actors.radius[row]);
    let (colour, pulse) = menace(frame, row);
    let chevron = |way, out| chevron(frame, row, way, out);
    layers.lights.push(frame.light(at, 2.5 + radius, colour, 0.7 * pulse));
    for action in actions {
        match *action {
            Action::Blast(weapon) => {
                let splash = frame.level[weapon].splash.min(60.0);
                layers.floor.push(stock.disc.round(at, splash).inked(colour, 0.2 * pulse));
                layers.floor.extend(frame.circle(at, splash, 0.06).map(|side| side.inked(colour, pulse)));
            }
            Action::Charge { speed, seconds } => {
                let length = (speed * seconds).min(40.0);
                layers.floor.push(frame.line(at, at + facing * length, radius * 2.0).inked(colour, 0.2 * pulse));
                layers.floor.extend((1..=length as u32).map(|step| chevron(facing, step as f32 - 0.5)));
            }
            Action::Volley(weapon) => {
                let (pellets, spread) = (frame.level[weapon].pellets.min(32), frame.level[weapon].spread.to_radians());
                let way = |pellet: u32| {
                    Vec2::from_angle(spread * ((pellet as f32 + 0.5) / pellets as f32 - 0.5)).rotate(facing)
                };
                layers.signs.extend((0..pellets).map(|pellet| chevron(way(pellet), 0.9)));
            }
            _ => layers.floor.push(footing(frame, row, 1.6, colour, pulse)),
        }
    }
}
