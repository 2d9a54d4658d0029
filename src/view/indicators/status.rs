//! The indicators on an actor: its side, its status effects and its health.

use super::elites::draw_elite;
use super::foot_ring::foot_ring;
use super::health_bar::draw_health_bar;
use super::telegraphs::{chevron, draw_burrowing, draw_telegraphs};
use crate::content::{BuffId, Components, FactionId};
use crate::sim::{Status, Tick};
use crate::view::assets::Affliction;
use crate::view::frame::Frame;
use crate::view::palette::{FIRE, FROST, HALO};
use crate::view::render::Layers;
use glam::{Vec2, vec2};

/// A budget of sprites for one frame: more could not be read, so the remaining actors get none.
const MAX_INDICATORS: usize = 2_500;

pub fn draw_status(frame: &Frame, rows: &[usize], layers: &mut Layers) {
    if !frame.is_zoomed_in() {
        return;
    }
    let actors = &frame.world.actors;
    let full = layers.indicator_count() + MAX_INDICATORS;
    for &row in rows {
        if layers.indicator_count() > full
            && !actors.tags.components[row].intersects(Components::CONTROL | Components::HOSTAGE)
        {
            continue;
        }
        if !actors.tags.status[row].contains(Status::HOSTILE) {
            draw_side(frame, row, layers);
        }
        let sprites = &frame.sprite_sets[actors.tags.kind[row]];
        if sprites.is_elite {
            draw_elite(frame, row, layers);
        }
        if sprites.burrows {
            draw_burrowing(frame, row, layers);
        }
        draw_status_effects(frame, row, layers);
        draw_health_bar(frame, row, layers);
        if actors.tags.status[row].contains(Status::STRIKE_WINDUP) {
            layers.overlay.push(chevron(frame, row, actors.body.facing[row], 0.3));
        }
    }
    for (player, row) in frame.world.players.living(&actors.tags) {
        draw_power_ups(frame, row, &frame.world.players[player].power_ups, layers);
    }
    draw_telegraphs(frame, full + MAX_INDICATORS, layers);
}

/// Friends stand in a ring, and hostages in a glow too, so that no side is told by colour alone.
fn draw_side(frame: &Frame, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    if actors.tags.components[row].contains(Components::HOSTAGE) {
        layers.floor.extend([1.04, 1.1, 1.16].map(|spread| foot_ring(frame, row, spread, HALO, 0.9)));
        layers.air.push(frame.atlas.glow.around(frame.position_of(row), 0.9).flat(HALO, 0.2).glowing());
        if !actors.tags.status[row].contains(Status::FOLLOWING) {
            let ripple = (frame.seconds * 0.7).fract();
            layers.floor.push(foot_ring(frame, row, 1.1 + 1.8 * ripple, HALO, 0.7 * (1.0 - ripple)));
        }
    } else if actors.tags.faction[row] == FactionId::PLAYER && frame.sprite_sets[actors.tags.kind[row]].walks {
        let colour =
            frame.world.players.friend_with(actors.tags.id[row]).map_or(frame.palette.friend, |it| frame.colour_of(it));
        layers.floor.extend([0.97, 1.04].map(|spread| foot_ring(frame, row, spread, colour, 0.9)));
    }
}

/// Each of a warden's power-ups orbits it as a light.
fn draw_power_ups(frame: &Frame, row: usize, power_ups: &[(BuffId, Tick)], layers: &mut Layers) {
    for (nth, &(buff, _)) in power_ups.iter().enumerate() {
        if frame.sprite_sets[buff].affliction.is_some() {
            draw_buff(frame, row, buff, layers);
            continue;
        }
        let boost = frame.level[buff].boost;
        let usual = match boost {
            _ if boost.armor > 0.0 => frame.palette.friend,
            _ if boost.speed > 1.0 => FROST,
            _ => FIRE,
        };
        let colour = frame.level[buff].look.light.map_or(usual, |light| light.color);
        for tail in (0..6).map(|step| step as f32) {
            let orbit = Vec2::from_angle(frame.seconds * 6.0 + nth as f32 * 2.1 - tail * 0.22) * vec2(0.65, 0.4);
            let mote = frame.atlas.glow.around(frame.position_of(row) + orbit, 0.26 - 0.03 * tail);
            layers.air.push(mote.tinted(colour).glowing());
        }
    }
}

fn draw_status_effects(frame: &Frame, row: usize, layers: &mut Layers) {
    let (actors, atlas) = (&frame.world.actors, frame.atlas);
    let phase = actors.tags.id[row].slot as f32 * 0.37;
    if frame.world.actors.effects.is_slowed(row, frame.world.clock) {
        layers.floor.push(atlas.glow.at(frame.feet_of(row)).sized(vec2(1.3, 0.7)).flat(FROST, 0.7));
    }
    if actors.effects.burn[row].is_some() {
        let (feet, head) = (frame.feet_of(row), frame.head_of(row));
        layers.lights.push(frame.light(feet, 1.6, FIRE, 0.5));
        for side in [-0.12, 0.14] {
            let risen = (frame.seconds * 2.4 + phase + side * 2.0).rem_euclid(1.0);
            let at = feet.lerp(head, 0.5 + 0.7 * risen) + Vec2::X * side;
            layers
                .air
                .push(atlas.round_flame.at(at).facing(Vec2::Y).scaled(1.1 - 0.6 * risen).faded(1.3 - risen).unlit(1.0));
        }
    }
    if let Some(buff) = actors.effects.buff_at(row, frame.world.clock) {
        draw_buff(frame, row, buff, layers);
    }
    if let Some(aura) =
        frame.level[actors.tags.kind[row]].aura.filter(|_| actors.tags.components[row].contains(Components::AURA))
    {
        let is_hostile = actors.tags.status[row].contains(Status::HOSTILE);
        let colour = if is_hostile { frame.palette.hostile } else { frame.palette.gold };
        let spread = (frame.seconds * 0.4 + phase).fract();
        let ripple = frame.circle(frame.position_of(row), aura.radius * spread.sqrt(), 0.04);
        layers.floor.extend(ripple.map(|side| side.flat(colour, 0.45 * (1.0 - spread))));
    }
}

fn draw_buff(frame: &Frame, row: usize, buff: BuffId, layers: &mut Layers) {
    let (tags, look, feet) = (&frame.world.actors.tags, &frame.sprite_sets[buff], frame.feet_of(row));
    match look.affliction {
        // It matters only to a gun, and `draw_gun_states` shows it there.
        Some(Affliction::Silences) => {}
        Some(Affliction::Exposes) => {
            let chest = feet.lerp(frame.head_of(row), 0.4);
            layers.overlay.extend(look.badge.map(|badge| badge.moved_to(chest).scaled(0.7)));
        }
        Some(Affliction::Hobbles) => {
            let width = 0.3 + 2.0 * frame.world.actors.body.radius[row];
            layers.floor.push(frame.atlas.snare.at(feet).scaled(width / frame.atlas.snare.size.x).unlit(1.0));
        }
        None => {
            let is_hostile = tags.status[row].contains(Status::HOSTILE);
            let colour = if is_hostile { frame.palette.hostile } else { frame.palette.gold };
            let risen = (frame.seconds * 0.9 + tags.id[row].slot as f32 * 0.37).fract();
            let arrow = frame.atlas.arrow.around(feet + vec2(0.36, -0.2 - 0.6 * risen), 0.11);
            layers.overlay.push(arrow.facing(Vec2::NEG_Y).flat(colour, 1.5 * (1.0 - risen)));
        }
    }
}
