//! Telegraphs: what an actor that is winding up is about to do, and where, while there is still time to dodge.

use super::foot_ring::foot_ring;
use crate::content::Action;
use crate::sim::Status;
use crate::sim::pellet_heading;
use crate::view::frame::Frame;
use crate::view::palette::Rgb;
use crate::view::render::{Layers, Sprite};
use glam::{Vec2, vec2};

/// Telegraphs each ability that is winding up in view, until the frame holds `max_indicators` sprites.
pub fn draw_telegraphs(frame: &Frame, max_indicators: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    let timers = &frame.world.timers.abilities;
    for (&owner, &next) in timers.owner.iter().zip(&timers.next) {
        let is_winding_up = |&row: &usize| actors.tags.status[row].contains(Status::ABILITY_WINDUP);
        if let Some(row) = frame.world.actors.row(owner).filter(is_winding_up)
            && frame.circle_in_view(actors.body.at[row], 8.0)
            && layers.indicator_count() < max_indicators
        {
            draw_actions(frame, row, &frame.level[actors.tags.kind[row]].abilities[next as usize].actions, layers);
        }
    }
}

/// The colour of an actor's telegraphs, and how strongly they pulse just now.
fn colour_and_pulse(frame: &Frame, row: usize) -> (Rgb, f32) {
    let is_hostile = frame.world.actors.tags.status[row].contains(Status::HOSTILE);
    let pulse = if frame.options.flashes { 0.75 + 0.25 * frame.sine(3.0, 0.0) } else { 0.8 };
    (if is_hostile { frame.palette.hostile } else { frame.palette.friend }, pulse)
}

/// Points the way that an attack will go, `out` tiles from an actor's body.
pub fn chevron(frame: &Frame, row: usize, way: Vec2, out: f32) -> Sprite {
    let (colour, pulse) = colour_and_pulse(frame, row);
    let at = frame.position_of(row) + way * (frame.world.actors.body.radius[row] + out);
    frame.atlas.arrow.around(at, 0.2).facing(way).flat(colour, pulse)
}

/// Shows on the ground where the ability that is winding up will land.
fn draw_actions(frame: &Frame, row: usize, actions: &[Action], layers: &mut Layers) {
    let (actors, atlas) = (&frame.world.actors, frame.atlas);
    let (at, facing, radius) = (frame.position_of(row), actors.body.facing[row], actors.body.radius[row]);
    let (colour, pulse) = colour_and_pulse(frame, row);
    let chevron = |way, out| chevron(frame, row, way, out);
    let beckon = |place: Vec2| {
        frame.dashes(at, place, 0.05).chain(frame.circle(place, 0.9, 0.06)).map(move |it| it.flat(colour, 0.7 * pulse))
    };
    layers.lights.push(frame.light(at, 2.5 + radius, colour, 0.7 * pulse));
    for action in actions {
        match *action {
            Action::Blast(weapon) => {
                let splash = frame.level[weapon].splash.min(60.0);
                layers.floor.push(atlas.disc.around(at, splash).flat(colour, 0.2 * pulse));
                layers.floor.extend(frame.circle(at, splash, 0.06).map(|side| side.flat(colour, pulse)));
            }
            Action::Charge { speed, seconds } => {
                let length = (speed * seconds).min(40.0);
                layers.floor.push(frame.line(at, at + facing * length, radius * 2.0).flat(colour, 0.2 * pulse));
                layers.floor.extend((1..=length as u32).map(|step| chevron(facing, step as f32 - 0.5)));
            }
            Action::Volley(weapon) => {
                let (weapon, pellets) = (&frame.level[weapon], frame.level[weapon].pellets.min(32));
                let ways = (0..pellets)
                    .map(|pellet| pellet_heading(weapon.spread, facing, (pellet as f32 + 0.5) / pellets as f32));
                layers.overlay.extend(ways.map(|way| chevron(way, 0.9)));
            }
            Action::Teleport(tiles) => {
                // It may land anywhere within its reach, so no spot is promised.
                let reach = frame.circle(at, tiles.min(60.0), 0.05).step_by(2);
                layers.floor.extend(reach.map(|side| side.flat(colour, 0.6 * pulse)));
                let closing = (frame.seconds * 2.5).fract();
                layers.floor.push(foot_ring(frame, row, 2.6 - 2.0 * closing, colour, closing));
            }
            Action::Buff { .. } => {
                let risen = (frame.seconds * 2.0).fract();
                let arrow = |side: f32| atlas.arrow.around(at + vec2(side * (radius + 0.3), 0.2 - 0.8 * risen), 0.17);
                layers.overlay.extend([-1.0, 1.0].map(|side| arrow(side).facing(Vec2::NEG_Y).flat(colour, pulse)));
            }
            Action::Spawn { at: Some(spawner), .. } => layers.floor.extend(beckon(frame.level[spawner].at)),
            Action::Gate { gate, .. } => layers.floor.extend(beckon(frame.level[gate].area.centre())),
            _ => layers.floor.push(foot_ring(frame, row, 1.6, colour, pulse)),
        }
    }
}
