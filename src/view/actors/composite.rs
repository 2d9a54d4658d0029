//! Draws the actors that are more than one sprite: those with a gun, a turret head, a light or a door that opens.

use super::animate::{animate, fade_out};
use super::animations::{Animation, Animations};
use crate::content::Components;
use crate::view::assets::{Attachment, BulletStyle, SELF_LIGHT};
use crate::view::frame::Frame;
use crate::view::palette::{FIRE, HALO, Rgb};
use crate::view::render::{Layers, Sprite};
use glam::{Vec2, vec2};

/// How far below a flyer its shadow lies. The picture stays on the hitbox, so what is aimed at is what is hit.
const ALTITUDE: f32 = 0.62;
/// A flyer is sorted as if it stood this much nearer, which puts it over the trees and roofs that it crosses.
const FLYER_DEPTH: f32 = 2.5;
const SILENCED_TINT: Rgb = [120, 130, 170];
/// To either side of the aim, in radians.
const SWING: f32 = 1.2;

pub fn draw_composite(frame: &Frame, animations: &Animations, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    let (kind, sprites) = (&frame.level[actors.tags.kind[row]], &frame.sprite_sets[actors.tags.kind[row]]);
    let (at, depth, facing, has) =
        (frame.position_of(row), actors.body.at[row].y, actors.body.facing[row], actors.tags.components[row]);
    let (velocity, facing) =
        frame.prediction_of(row).map_or((actors.body.velocity[row], facing), |it| (it.velocity, it.facing));
    let facing = sprites.head.and_then(|_| animations.barrel_of(actors.tags.id[row])).unwrap_or(facing);
    let flies = actors.tags.flies(row);
    let (depth, feet) =
        if flies { (depth + FLYER_DEPTH, hover(frame, row, layers)) } else { (depth, frame.feet_of(row)) };
    let first_part = layers.props.len();
    let must_be_seen = has.intersects(Components::CONTROL | Components::HOSTAGE);
    let self_light = if must_be_seen || sprites.is_elite || sprites.is_spirit { 0.85 } else { SELF_LIGHT };

    let pose = match sprites.open {
        Some(open) if !has.contains(Components::BODY) => open,
        // With only the sign of its facing, the body turns just when its gun does.
        _ if sprites.walks => {
            let velocity = if flies { Vec2::ONE } else { velocity };
            *sprites.pose(frame.animation_tick(), actors.tags.id[row].slot, velocity, facing.signum())
        }
        _ => {
            sprites.still().mirrored(sprites.head.is_none() && !sprites.is_own && kind.gun.is_some() && facing.x < 0.0)
        }
    };
    let body = animate(frame, animations, row, pose.moved_to(feet).unlit(self_light));
    if sprites.lies_flat {
        layers.floor.push(body.unlit(1.0).scaled(1.0 + 0.03 * frame.sine(2.3, at.x)));
    } else if sprites.is_spirit {
        layers.props.push((depth, body.faded(0.8).flashed(0.3)));
        layers.air.push(frame.atlas.glow.around(at - Vec2::Y * 0.15, 0.75).flat(frame.palette.friend, 0.45).glowing());
    } else {
        layers.props.push((depth, body));
    }

    if !sprites.walks && sprites.open.is_none() && !flies && !sprites.lies_flat {
        let foot = if kind.body.is_some() || sprites.head.is_some() { 0.3 } else { 0.1 };
        layers.floor.push(frame.atlas.shadow.at(at + vec2(0.08, foot)).sized(vec2(1.3, 0.6) * sprites.width));
    }

    let weapon = frame.weapon_of(row).map(|weapon| &frame.sprite_sets[weapon]);
    let has_hand = !sprites.is_own && !sprites.is_spirit;
    let in_hand =
        weapon.filter(|look| look.has_named_gun || has_hand).and_then(|look| look.gun).filter(|_| sprites.walks);
    if let Some(part) = sprites.head.or(in_hand) {
        let (animation, began) = animations.of(actors.tags.id[row]);
        let recoil = if animation == Animation::Recoil { fade_out(frame.since(began), 0.16) } else { 0.0 };
        // It follows the body's animated position and size.
        let socket = body.at + (sprites.socket(facing) - Vec2::Y * sprites.feet) * (body.size() / pose.size()).abs();
        let kick = weapon.map_or(0.0, |look| 0.4 + 0.6 * look.kick);
        let sprite = if recoil > 0.0 && weapon.is_some_and(|look| look.style == BulletStyle::Swipe) {
            let swung = SWING * (1.0 - 2.0 * recoil) * facing.x.signum();
            place_attachment(frame, &part, socket, facing, -1.0).turned_further(swung)
        } else {
            place_attachment(frame, &part, socket, facing, recoil * kick)
        };
        layers.props.push((depth, sprite.unlit(self_light)));
        if sprites.walks && facing.y < -0.5 {
            // A gun that points away from the camera is behind its owner.
            layers.props[first_part..].reverse();
        }
    }
    if must_be_seen || kind.look.boss {
        // A faint copy over everything, so that no crowd or tree can hide it.
        layers.air.extend(layers.props[first_part..].iter().map(|(_, part)| part.faded(0.6)));
    }

    if animations.is_silenced(actors.tags.id[row]) && kind.gun.is_some() {
        layers.props[first_part..].iter_mut().for_each(|(_, part)| *part = part.tinted(SILENCED_TINT));
    } else if has.contains(Components::CONTROL) {
        // A warden's light casts shadows, so `draw_lanterns` has it.
    } else if let Some(light) = kind.look.light {
        layers.lights.push(frame.light(at, light.radius, light.color, 0.92 + 0.08 * frame.sine(1.7, at.x)));
    } else if has.contains(Components::HOSTAGE) {
        layers.lights.push(frame.light(at, 2.4, HALO, 0.7));
    } else if sprites.head.is_some() {
        layers.lights.push(frame.light(at, 2.2, weapon.map_or(FIRE, |look| look.colour), 0.4));
    }
}

/// Draws a flyer's shadow, over the walls as over the ground, and returns where its feet have bobbed to.
fn hover(frame: &Frame, row: usize, layers: &mut Layers) -> Vec2 {
    let (tags, feet) = (&frame.world.actors.tags, frame.feet_of(row));
    if !frame.is_zoomed_in() {
        return feet;
    }
    let bob = 0.06 * frame.sine(1.1, tags.id[row].slot as f32);
    let width = frame.sprite_sets[tags.kind[row]].width * (0.95 + bob);
    layers.walls.push(frame.atlas.shadow.at(feet + vec2(0.12, ALTITUDE)).sized(vec2(1.0, 0.45) * width));
    feet + Vec2::Y * bob
}

/// Aims a gun or a turret head. One with no muzzle sways and swells instead.
pub fn place_attachment(frame: &Frame, part: &Attachment, socket: Vec2, facing: Vec2, recoil: f32) -> Sprite {
    if part.muzzle == Vec2::ZERO {
        part.sprite.moved_to(socket).turned(0.05 * frame.sine(0.6, socket.x)).scaled(1.0 + 0.22 * recoil)
    } else {
        part.sprite.moved_to(socket - facing * 0.17 * recoil).aimed(facing)
    }
}
