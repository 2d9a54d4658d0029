//! The small signs on an actor that say whose side it is on and what is happening to it.

use super::frame::Frame;
use super::layers::Layers;
use super::omens;
use super::palette::{FIRE, FROST, HALO, INK, Rgb};
use super::sprite::Sprite;
use crate::content::{Components, FactionId};
use crate::sim::{Status, Tick};
use glam::{Vec2, vec2};

/// Past this many in one frame nobody could read them, and the rest of the horde goes without.
const MOST_SIGNS: usize = 2_500;
/// A hostile's health bar goes this many ticks after its last hit.
pub const BAR_LINGERS: Tick = 120;

pub fn draw(frame: &Frame, rows: &[usize], layers: &mut Layers) {
    if !frame.is_close() {
        return;
    }
    let actors = &frame.world.actors;
    let full = layers.small_signs() + MOST_SIGNS;
    for &row in rows {
        if layers.small_signs() > full && !actors.has[row].intersects(Components::CONTROL | Components::HOSTAGE) {
            continue;
        }
        if !actors.status[row].contains(Status::HOSTILE) {
            side(frame, row, layers);
        }
        afflictions(frame, row, layers);
        health(frame, row, layers);
        if actors.status[row].contains(Status::STRIKE_WINDUP) {
            layers.signs.push(omens::chevron(frame, row, actors.facing[row], 0.3));
        }
    }
    power_ups(frame, layers);
    omens::abilities(frame, full + MOST_SIGNS, layers);
}

/// A flat ring round an actor's feet.
pub fn footing(frame: &Frame, row: usize, spread: f32, colour: Rgb, opacity: f32) -> Sprite {
    let width = (frame.world.actors.radius[row].max(0.25) * 2.0 + 0.3) * spread;
    frame.stock.ring.at(frame.feet_of(row)).sized(vec2(width, width * 0.55)).inked(colour, opacity)
}

/// Friends stand in a ring, and hostages in a glow too, so that no side is told by colour alone.
fn side(frame: &Frame, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    if actors.has[row].contains(Components::HOSTAGE) {
        layers.floor.extend([1.04, 1.1, 1.16].map(|spread| footing(frame, row, spread, HALO, 0.9)));
        layers.air.push(frame.stock.glow.round(frame.place_of(row), 0.9).inked(HALO, 0.2).glowing());
        if !actors.status[row].contains(Status::FOLLOWING) {
            let ripple = (frame.seconds * 0.7).fract();
            layers.floor.push(footing(frame, row, 1.1 + 1.8 * ripple, HALO, 0.7 * (1.0 - ripple)));
        }
    } else if actors.faction[row] == FactionId::PLAYER && frame.wardrobe[actors.kind[row]].walks {
        layers.floor.extend([0.97, 1.04].map(|spread| footing(frame, row, spread, frame.palette.friend, 0.9)));
    }
}

/// Each of the warden's power-ups circles it as a light.
fn power_ups(frame: &Frame, layers: &mut Layers) {
    let Some(row) = frame.world.warden_row() else { return };
    for (nth, &(buff, _)) in frame.world.boosts.power_ups.iter().enumerate() {
        let boost = frame.level[buff].boost;
        let usual = match boost {
            _ if boost.armor > 0.0 => frame.palette.friend,
            _ if boost.speed > 1.0 => FROST,
            _ => FIRE,
        };
        let colour = frame.level[buff].look.light.map_or(usual, |light| light.color);
        for tail in (0..6).map(|step| step as f32) {
            let round = Vec2::from_angle(frame.seconds * 6.0 + nth as f32 * 2.1 - tail * 0.22) * vec2(0.65, 0.4);
            let mote = frame.stock.glow.round(frame.place_of(row) + round, 0.26 - 0.03 * tail);
            layers.air.push(mote.tinted(colour).glowing());
        }
    }
}

fn afflictions(frame: &Frame, row: usize, layers: &mut Layers) {
    let (actors, clock, stock) = (&frame.world.actors, frame.world.clock, frame.stock);
    let phase = actors.id[row].slot as f32 * 0.37;
    if actors.slow_until[row] > clock {
        layers.floor.push(stock.glow.at(frame.feet_of(row)).sized(vec2(1.3, 0.7)).inked(FROST, 0.7));
    }
    if actors.burn[row].is_some() {
        let (feet, head) = (frame.feet_of(row), frame.head_of(row));
        layers.lights.push(frame.light(feet, 1.6, FIRE, 0.5));
        for side in [-0.12, 0.14] {
            let risen = (frame.seconds * 2.4 + phase + side * 2.0).rem_euclid(1.0);
            let at = feet.lerp(head, 0.5 + 0.7 * risen) + Vec2::X * side;
            layers
                .air
                .push(stock.round_flame.at(at).facing(Vec2::Y).scaled(1.1 - 0.6 * risen).faded(1.3 - risen).unlit(1.0));
        }
    }
    if actors.buff[row].is_some() && actors.buff_until[row] > clock {
        let is_hostile = actors.status[row].contains(Status::HOSTILE);
        let colour = if is_hostile { frame.palette.hostile } else { frame.palette.gold };
        let risen = (frame.seconds * 0.9 + phase).fract();
        let at = frame.feet_of(row) + vec2(0.36, -0.2 - 0.6 * risen);
        layers.signs.push(stock.arrow.round(at, 0.11).facing(Vec2::NEG_Y).inked(colour, 1.5 * (1.0 - risen)));
    }
    if let Some(aura) = frame.level[actors.kind[row]].aura.filter(|_| actors.has[row].contains(Components::AURA)) {
        let is_hostile = actors.status[row].contains(Status::HOSTILE);
        let colour = if is_hostile { frame.palette.hostile } else { frame.palette.gold };
        let spread = (frame.seconds * 0.4 + phase).fract();
        let ripple = frame.circle(frame.place_of(row), aura.radius * spread.sqrt(), 0.04);
        layers.floor.extend(ripple.map(|side| side.inked(colour, 0.45 * (1.0 - spread))));
    }
}

/// A bar on the hurt, and in its place a mark on the doomed.
fn health(frame: &Frame, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    if actors.is_doomed(row) {
        return layers.signs.push(frame.stock.doomed.at(frame.head_of(row) - Vec2::Y * 0.16));
    }
    let is_hostile = actors.status[row].contains(Status::HOSTILE);
    let is_stale = is_hostile && frame.world.clock.wrapping_sub(actors.hurt_at[row]) > BAR_LINGERS;
    if actors.health[row] >= actors.max_health[row] || is_stale || !actors.has[row].contains(Components::HEALTH) {
        return;
    }
    let size = vec2((actors.radius[row] * 1.6).clamp(0.42, 2.0), frame.pixels(2.0).max(0.055));
    let centre = frame.head_of(row) - Vec2::Y * 0.1;
    let share = |health: f32| (health / actors.max_health[row]).clamp(0.0, 1.0);
    let bar = |share: f32| {
        frame.stock.white.at(centre - Vec2::X * size.x * (1.0 - share) / 2.0).sized(size * vec2(share, 1.0))
    };
    layers.signs.push(frame.stock.white.at(centre).sized(size + frame.pixels(2.0)).inked(INK, 0.8));
    if actors.claimed[row] > 0.0 {
        // The part that rounds in the air have already spoken for.
        layers.signs.push(bar(share(actors.health[row])));
    }
    let colour = if is_hostile { frame.palette.bad } else { frame.palette.good };
    layers.signs.push(bar(share(actors.health[row] - actors.claimed[row])).tinted(colour));
}
