//! The rounds in the air: ours as warm streaks, and those of hostiles as spinning burrs.

use super::frame::Frame;
use super::layers::Layers;
use super::wardrobe::Flight;
use crate::content::FactionId;
use crate::sim::Round;
use glam::{Vec2, vec2};

/// Past this many in view, a round is one sprite with no trail or light.
const MOST_IN_DETAIL: usize = 400;
/// A round leaves the drawn muzzle, which may be up a tower, and comes down to its true line over this many tiles.
const DESCENT: f32 = 4.5;

pub fn draw(frame: &Frame, layers: &mut Layers) {
    let (bullets, stock) = (&frame.world.bullets, frame.stock);
    let foes = frame.level[FactionId::PLAYER].attacks;
    let in_view = (0..bullets.len()).filter(|&row| frame.sees(bullets.at[row]));
    for (nth, row) in in_view.enumerate() {
        let (arms, heading, speed) = (&frame.wardrobe[bullets.weapon[row]], bullets.heading[row], bullets.speed[row]);
        let is_hostile = foes.contains(bullets.faction[row]);
        let at = bullets.at[row] - heading * speed * frame.lag;
        let round = arms.round.facing(heading).unlit(1.0);
        if nth >= MOST_IN_DETAIL && !is_hostile {
            layers.air.push(round.moved_to(at));
            continue;
        }
        if is_hostile {
            // Never lifted, and over everything: the player has to dodge it.
            let colour = frame.palette.hostile;
            let throb = 1.0 + 0.12 * frame.wave(7.0, 0.0);
            if nth < MOST_IN_DETAIL {
                layers.lights.push(frame.light(at, 1.4, colour, 0.6));
                layers.air.push(
                    stock.glow.between(at - heading * 0.9, at + heading * 0.35, 0.55).inked(colour, 0.8).glowing(),
                );
            }
            let size = frame.level[bullets.weapon[row]].round.scale * throb;
            layers.signs.push(stock.round_hex.centred().at(at).scaled(1.15 * size).turned(frame.seconds * 9.0));
            continue;
        }

        let shooter = frame.world.directory.row(bullets.shooter[row]);
        let flown = shooter.map_or(f32::INFINITY, |shooter| at.distance(frame.world.actors.at[shooter]));
        let seat = shooter.map_or(0.0, |shooter| frame.wardrobe[frame.world.actors.kind[shooter]].seat(heading).y);
        let is_aloft = bullets.round[row].contains(Round::ALOFT);
        let drawn = at + Vec2::Y * seat * (1.0 - flown / DESCENT).max(0.0);
        let trail = (speed * 0.055).min(flown - 0.6).min(2.2);
        let strength = if is_aloft { 0.5 } else { 1.0 };
        let (round, halo) = match arms.flight {
            Flight::Flame => (
                round
                    .scaled((0.7 + 0.3 * flown).min(1.9))
                    .stretched(vec2(1.0, 1.0 + 0.2 * frame.wave(9.0, flown * 3.0))),
                0.55,
            ),
            Flight::Spell => (round.scaled(1.15), 0.45),
            Flight::Lead | Flight::Shaft => (round.scaled(1.15), 0.26),
        };
        if trail > 0.0 {
            layers.air.push(
                stock
                    .glow
                    .between(drawn - heading * trail, drawn + heading * 0.1, 0.24)
                    .inked(arms.colour, strength)
                    .glowing(),
            );
        }
        layers.air.push(stock.glow.round(drawn - heading * 0.12, halo).inked(arms.colour, 0.55 * strength).glowing());
        layers.air.push(round.moved_to(drawn).faded(strength));
        let radius = frame.level[bullets.weapon[row]].round.light.map_or(1.0 + halo, |light| light.radius);
        layers.lights.push(frame.light(at, radius, arms.colour, 0.45 * strength));
    }
}
