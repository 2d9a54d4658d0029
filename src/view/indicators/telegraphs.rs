//! Telegraphs: what an actor that is winding up is about to do, and where, while there is still time to dodge.

use super::foot_ring::foot_ring;
use crate::content::{Action, FactionId, Level};
use crate::sim::{DT, Status, pellet_heading};
use crate::view::frame::Frame;
use crate::view::palette::{EARTH, HEX, Rgb};
use crate::view::render::{Layers, Sprite};
use glam::{Vec2, vec2};

/// A shorter wind-up is no warning, and would only flicker.
const SHORTEST_WINDUP: f32 = 0.1;
const MAX_MARKED_CORPSES: u32 = 40;

/// Telegraphs each ability that is winding up in view, until the frame holds `max_indicators` sprites.
pub fn draw_telegraphs(frame: &Frame, max_indicators: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    let timers = &frame.world.timers.abilities;
    for (timer, &owner) in timers.owner.iter().enumerate() {
        let is_winding_up = |&row: &usize| actors.tags.status[row].contains(Status::ABILITY_WINDUP);
        if let Some(row) = frame.world.actors.row(owner).filter(is_winding_up)
            && frame.circle_in_view(actors.body.at[row], 10.0)
            && layers.indicator_count() < max_indicators
        {
            let kind = &frame.level[actors.tags.kind[row]];
            let ability = &kind.abilities[timers.next[timer] as usize];
            let is_routine = kind.build.is_some() && actors.tags.faction[row] == FactionId::PLAYER;
            if ability.windup >= SHORTEST_WINDUP && !is_routine {
                let left = timers.due_at[timer].saturating_sub(frame.world.clock) as f32 * DT + frame.lag;
                draw_actions(frame, row, &ability.actions, (1.0 - left / ability.windup).max(0.0), layers);
            }
        }
    }
}

/// How far round its actor an action is felt, if it fills a circle.
pub fn reach_of(level: &Level, action: Action) -> Option<f32> {
    match action {
        Action::Blast(weapon) => Some(level[weapon].splash),
        Action::Afflict { radius, .. } | Action::Raise { radius, .. } | Action::Burst { radius, .. } => Some(radius),
        _ => None,
    }
    .filter(|&reach| reach > 0.0)
    .map(|reach| reach.min(60.0))
}

/// One that has yet to dig ploughs up the earth ahead of it.
pub fn draw_burrowing(frame: &Frame, row: usize, layers: &mut Layers) {
    let (actors, feet) = (&frame.world.actors, frame.feet_of(row));
    let share = actors.health.left(row) / actors.health.max[row];
    if frame.level[actors.tags.kind[row]].phases.last().is_some_and(|phase| share >= phase.below) {
        let facing = actors.body.facing[row];
        for clod in 0..3 {
            let flown = (frame.seconds * 2.2 + clod as f32 / 3.0 + actors.tags.id[row].slot as f32 * 0.37).fract();
            let at = feet + facing * (0.4 - 0.9 * flown) - Vec2::Y * 3.2 * flown * (1.0 - flown);
            layers.air.push(frame.atlas.chip.around(at, 0.07).turned(flown * 6.0).flat([176, 136, 96], 1.0));
        }
        layers.floor.push(frame.atlas.smoke.at(feet + facing * 0.2).sized(vec2(1.0, 0.5)).flat(EARTH, 1.0));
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

/// Shows on the ground where the ability that is winding up will land. `progress` runs from 0 to 1.
fn draw_actions(frame: &Frame, row: usize, actions: &[Action], progress: f32, layers: &mut Layers) {
    let (actors, atlas) = (&frame.world.actors, frame.atlas);
    let (at, facing, radius) = (frame.position_of(row), actors.body.facing[row], actors.body.radius[row]);
    let (colour, pulse) = colour_and_pulse(frame, row);
    let chevron = |way, out| chevron(frame, row, way, out);
    let beckon = |place: Vec2| {
        frame.dashes(at, place, 0.05).chain(frame.circle(place, 0.9, 0.06)).map(move |it| it.flat(colour, 0.7 * pulse))
    };
    // The whole reach, and within it a ring that gets to the edge as the action lands.
    let fill = |centre: Vec2, reach: f32, inside: Rgb, opacity: f32, layers: &mut Layers| {
        layers.floor.push(atlas.disc.around(centre, reach).flat(inside, opacity * pulse));
        layers.floor.extend(frame.circle(centre, reach, 0.06).map(|side| side.flat(colour, pulse)));
        layers.floor.extend(frame.circle(centre, reach * progress, 0.04).map(|side| side.flat(colour, 0.6)));
    };
    let corpses = |reach, count: u32| {
        let rows = frame.world.corpses.fresh_near(at, reach).take(count.min(MAX_MARKED_CORPSES) as usize);
        rows.map(|corpse| frame.world.corpses.at[corpse])
    };
    let bounds = |reach| frame.circle(at, reach, 0.05).step_by(2).map(move |side| side.flat(colour, 0.6 * pulse));
    layers.lights.push(frame.light(at, 2.5 + radius, colour, 0.7 * pulse));
    for &action in actions {
        let reach = reach_of(frame.level, action).unwrap_or(0.0);
        match action {
            Action::Blast(_) => fill(at, reach, colour, 0.2, layers),
            Action::Afflict { buff, .. } => {
                let look = &frame.sprite_sets[buff];
                fill(at, reach, look.colour.unwrap_or(colour), 0.16, layers);
                let over = frame.feet_of(row).lerp(frame.head_of(row), 0.8) + Vec2::X * (radius + 0.35);
                layers.overlay.extend(look.badge.map(|badge| badge.moved_to(over).scaled(0.7 + 0.6 * progress)));
            }
            Action::Raise { count, .. } => {
                layers.floor.extend(bounds(reach));
                for corpse in corpses(reach, count) {
                    layers.air.push(atlas.glow.around(corpse, 0.7).flat(HEX, 0.12 + 0.2 * progress).glowing());
                    let arrow = atlas.arrow.around(corpse - Vec2::Y * 0.6 * progress, 0.17).facing(Vec2::NEG_Y);
                    layers.overlay.push(arrow.flat(colour, pulse));
                }
            }
            Action::Burst { weapon, count, .. } => {
                layers.floor.extend(bounds(reach));
                let splash = frame.level[weapon].splash.min(60.0);
                corpses(reach, count).for_each(|corpse| fill(corpse, splash, colour, 0.12, layers));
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
                layers.floor.extend(bounds(tiles.min(60.0)));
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
            Action::Sound(_) if actions.len() > 1 => {}
            _ => layers.floor.push(foot_ring(frame, row, 1.6, colour, pulse)),
        }
    }
}
