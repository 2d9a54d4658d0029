//! One actor in full: how it flinches, rises and winds up, and the gun, head or light that it carries.

use super::frame::Frame;
use super::gestures::{Gesture, Gestures, LONGEST_GESTURE};
use super::layers::Layers;
use super::palette::{FIRE, FROST, HALO, LANTERN};
use super::sprite::Sprite;
use super::wardrobe::{OWN_LIGHT, Part};
use crate::content::{Components, WeaponId};
use crate::sim::Status;
use glam::{Vec2, vec2};

const WINDING_UP: Status = Status::STRIKE_WINDUP.union(Status::ABILITY_WINDUP);

/// Shows on a figure what is happening to it.
pub fn act(frame: &Frame, gestures: &Gestures, row: usize, mut figure: Sprite) -> Sprite {
    let (actors, clock) = (&frame.world.actors, frame.world.clock);
    let facing = actors.facing[row];
    let (gesture, began) = gestures.of(actors.id[row]);
    if clock.wrapping_sub(began) < LONGEST_GESTURE {
        let since = frame.since(began);
        match gesture {
            Gesture::Rest => {}
            Gesture::Rise => {
                let left = 1.0 - (since / 0.3).min(1.0);
                figure = figure.stretched(vec2(1.0 + 0.3 * left, 1.0 - left * left));
            }
            Gesture::Recoil if actors.speed[row] > 0.0 => figure.at -= facing * 0.06 * fading(since, 0.12),
            Gesture::Recoil => {}
            Gesture::Lunge => figure.at += facing * 0.3 * fading(since, 0.2),
        }
    }
    if actors.slow_until[row] > clock {
        figure = figure.tinted(FROST).flashed(0.12);
    }
    if actors.burn[row].is_some() {
        // A burn hurts all the time, and flashing for it would hide the figure.
        figure = figure.tinted([255, 190, 140]).unlit(1.0);
    } else if actors.hurt_at[row] != 0 && clock.wrapping_sub(actors.hurt_at[row]) < LONGEST_GESTURE {
        let flinch = fading(frame.since(actors.hurt_at[row]), 0.14);
        // A big figure is hit all the time too.
        let most = if frame.options.flashes && actors.radius[row] < 0.6 { 1.0 } else { 0.3 };
        figure = figure
            .stretched(vec2(1.0 + 0.16 * flinch * most, 1.0 - 0.12 * flinch * most))
            .flashed((1.4 * flinch).min(1.0) * most);
    }
    if actors.status[row].intersects(WINDING_UP) {
        figure = figure
            .turned(-0.2 * facing.x + 0.04 * frame.wave(14.0, 0.0))
            .scaled(1.1)
            .tinted([255, 200, 190])
            .unlit(1.0);
    } else if actors.status[row].contains(Status::DASHING) {
        figure = figure.turned(0.3 * actors.velocity[row].normalize_or_zero().x).flashed(0.35);
    }
    figure
}

/// From 1 down to 0 over `lasts` seconds.
fn fading(since: f32, lasts: f32) -> f32 {
    (1.0 - since / lasts).clamp(0.0, 1.0)
}

/// The weapon that an actor has in hand.
pub fn weapon_of(frame: &Frame, row: usize) -> Option<WeaponId> {
    match &frame.world.warden {
        Some(warden) if warden.id == frame.world.actors.id[row] => warden.gun_in_hand().map(|gun| gun.weapon),
        _ => frame.level[frame.world.actors.kind[row]].gun.as_ref().map(|gun| gun.weapon),
    }
}

/// Draws an actor that is more than one sprite: it has a gun, a head, a light or a door that opens.
pub fn draw_in_parts(frame: &Frame, gestures: &Gestures, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    let (kind, costume) = (&frame.level[actors.kind[row]], &frame.wardrobe[actors.kind[row]]);
    let (at, depth, facing, has) = (frame.place_of(row), actors.at[row].y, actors.facing[row], actors.has[row]);
    let facing = costume.head.and_then(|_| gestures.barrel_of(actors.id[row])).unwrap_or(facing);
    let first_part = layers.props.len();
    let must_be_seen = has.intersects(Components::CONTROL | Components::HOSTAGE);
    let own_light = if must_be_seen { 0.85 } else { OWN_LIGHT };

    let pose = match costume.open {
        Some(open) if !has.contains(Components::BODY) => open,
        // With only the sign of its facing, the body turns just when its gun does.
        _ if costume.walks => *costume.pose(frame.beat(), actors.id[row].slot, actors.velocity[row], facing.signum()),
        _ => costume.still(),
    };
    let body = act(frame, gestures, row, pose.moved_to(frame.feet_of(row)).unlit(own_light));
    layers.props.push((depth, body));

    if !costume.walks && costume.open.is_none() {
        layers.floor.push(frame.stock.shadow.at(at + vec2(0.08, 0.3)).sized(vec2(1.3, 0.6) * costume.width));
    }

    let weapon = weapon_of(frame, row).map(|weapon| &frame.wardrobe[weapon]);
    let in_hand = weapon.and_then(|arms| arms.gun).filter(|_| costume.walks);
    if let Some(part) = costume.head.or(in_hand) {
        let (gesture, began) = gestures.of(actors.id[row]);
        let recoil = if gesture == Gesture::Recoil { fading(frame.since(began), 0.16) } else { 0.0 };
        // It rides on the body, so it rises and flinches with it.
        let seat = body.at + (costume.seat(facing) - Vec2::Y * costume.feet) * (body.size() / pose.size()).abs();
        let sprite = wield(frame, &part, seat, facing, recoil * weapon.map_or(0.0, |arms| 0.4 + 0.6 * arms.heft));
        layers.props.push((depth, sprite.unlit(own_light)));
        if costume.walks && facing.y < -0.5 {
            // A gun that points away from us is behind its owner.
            layers.props[first_part..].reverse();
        }
    }
    if must_be_seen {
        // A faint copy over everything, so that no crowd or tree can hide it.
        layers.air.extend(layers.props[first_part..].iter().map(|(_, part)| part.faded(0.6)));
    }

    if let Some(light) = kind.look.light {
        layers.lights.push(frame.light(at, light.radius, light.color, 0.92 + 0.08 * frame.wave(1.7, at.x)));
    } else if has.contains(Components::CONTROL) {
        layers.lights.push(frame.light(at, 6.0, LANTERN, 0.85));
    } else if has.contains(Components::HOSTAGE) {
        layers.lights.push(frame.light(at, 2.4, HALO, 0.7));
    } else if costume.head.is_some() {
        layers.lights.push(frame.light(at, 2.2, weapon.map_or(FIRE, |arms| arms.colour), 0.4));
    }
}

pub fn wield(frame: &Frame, part: &Part, seat: Vec2, facing: Vec2, recoil: f32) -> Sprite {
    if part.muzzle == Vec2::ZERO {
        part.sprite.moved_to(seat).turned(0.05 * frame.wave(0.6, seat.x)).scaled(1.0 + 0.22 * recoil)
    } else {
        part.sprite.moved_to(seat - facing * 0.17 * recoil).aimed(facing)
    }
}
