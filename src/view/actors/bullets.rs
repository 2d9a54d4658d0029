//! Draws bullets: friendly ones as glowing streaks, and hostile ones all alike, so that they are easy to dodge.

use crate::content::FactionId;
use crate::cpu::{BATCH, Lanes, Vec2x4, bits, quads, set_bits};
use crate::sim::BulletFlags;
use crate::view::assets::BulletStyle;
use crate::view::frame::Frame;
use crate::view::render::{Layers, Sprite};
use glam::{Vec2, vec2};
use wide::f32x4;

/// Past this many in view, a bullet is one sprite with no trail or light.
const MAX_IN_DETAIL: usize = 400;
/// A bullet leaves the drawn muzzle, which may be up a tower, and comes down to its true line over this many tiles.
const DESCENT: f32 = 4.5;

/// All hostile ones, and the others before row `plain_from`.
pub fn draw_bullets(frame: &Frame, plain_from: usize, layers: &mut Layers) {
    let bullets = &frame.world.bullets;
    let later = batches_from(frame, plain_from).flat_map(|(first, hostile)| set_bits(hostile).map(move |i| first + i));
    for (nth, row) in (0..plain_from).chain(later).filter(|&row| frame.in_view(bullets.at[row])).enumerate() {
        draw_in_detail(frame, row, nth, layers);
    }
}

/// The row from which friendly bullets are too many to draw in detail.
pub fn first_plain_bullet(frame: &Frame) -> usize {
    let at = &frame.world.bullets.at;
    (0..at.len()).filter(|&row| frame.in_view(at[row])).nth(MAX_IN_DETAIL).unwrap_or(at.len())
}

/// One sprite for each friendly bullet from that row on.
pub fn draw_plain_bullets(frame: &Frame, plain_from: usize, sprites: &mut Vec<Sprite>) {
    let (bullets, mut places, mut angles) = (&frame.world.bullets, [Vec2::ZERO; BATCH], [0.0; BATCH]);
    for (first, hostile) in batches_from(frame, plain_from) {
        let (at, weapons) = (&bullets.at[first..], &bullets.weapon[first..]);
        let rows = bits(&at[..at.len().min(BATCH)], |&at| frame.in_view(at)) & !hostile;
        for i in quads(rows) {
            let (heading, speed) = (Vec2x4::load(&bullets.heading, first + i), f32x4::load(&bullets.speed, first + i));
            (Vec2x4::load(at, i) - heading * (speed * frame.lag)).store(&mut places, i);
            rough_turns(heading).store(&mut angles, i);
        }
        let sprite = |i: usize| frame.sprite_sets[weapons[i]].bullet.moved_to(places[i]).turned_by_turns(angles[i]);
        sprites.extend(set_bits(rows).map(|i| sprite(i).unlit(1.0)));
    }
}

/// The first row of each, and a bit for each of it that is hostile.
fn batches_from(frame: &Frame, row: usize) -> impl Iterator<Item = (usize, u64)> {
    let (factions, hostile) = (&frame.world.bullets.faction[row..], frame.level.hostile_factions());
    let is_hostile = move |batch: &[FactionId]| {
        // Most are of one faction, and then one look will do.
        let is_mixed = bits(batch, |&faction| faction != batch[0]) != 0;
        if is_mixed || hostile.contains(batch[0]) { bits(batch, |&faction| hostile.contains(faction)) } else { 0 }
    };
    (row..).step_by(BATCH).zip(factions.chunks(BATCH).map(is_hostile))
}

/// The angle of unit vectors in whole turns, from 0 to 1, to within half a degree.
#[inline]
fn rough_turns(way: Vec2x4) -> f32x4 {
    // The share of a quarter turn, bent from a diamond toward a circle.
    let share = way.y.abs() / (way.x.abs() + way.y.abs());
    let quarter = (share + share * (share - 0.5) * (share - 1.0) * -0.927) * 0.25;
    let half = way.x.simd_lt(f32x4::ZERO).select(f32x4::splat(0.5) - quarter, quarter);
    way.y.simd_lt(f32x4::ZERO).select(f32x4::ONE - half, half)
}

/// `nth` counts the bullets in view.
fn draw_in_detail(frame: &Frame, row: usize, nth: usize, layers: &mut Layers) {
    let (bullets, atlas) = (&frame.world.bullets, frame.atlas);
    let (look, heading, speed) = (&frame.sprite_sets[bullets.weapon[row]], bullets.heading[row], bullets.speed[row]);
    let is_hostile = frame.level.hostile_factions().contains(bullets.faction[row]);
    let at = bullets.at[row] - heading * speed * frame.lag;
    let bullet = look.bullet.facing(heading).unlit(1.0);
    if is_hostile {
        // Never lifted, and over everything: the player has to dodge it.
        let colour = frame.palette.hostile;
        let throb = 1.0 + 0.12 * frame.sine(7.0, 0.0);
        if nth < MAX_IN_DETAIL {
            layers.lights.push(frame.light(at, 1.4, colour, 0.6));
            layers
                .air
                .push(atlas.glow.between(at - heading * 0.9, at + heading * 0.35, 0.55).flat(colour, 0.8).glowing());
        }
        let size = frame.level[bullets.weapon[row]].round.scale * throb;
        let hex = atlas.round_hex.centred().at(at).scaled(1.15 * size).turned(frame.seconds * 9.0);
        layers.overlay.push(if look.has_own_bullet { bullet.moved_to(at).scaled(throb) } else { hex });
        return;
    }

    let shooter = frame.world.actors.row(bullets.payload[row].shooter);
    let flown = shooter.map_or(f32::INFINITY, |shooter| at.distance(frame.world.actors.body.at[shooter]));
    let socket =
        shooter.map_or(0.0, |shooter| frame.sprite_sets[frame.world.actors.tags.kind[shooter]].socket(heading).y);
    let is_aloft = bullets.flags[row].contains(BulletFlags::ALOFT);
    let drawn = at + Vec2::Y * socket * (1.0 - flown / DESCENT).max(0.0);
    let trail = (speed * 0.055).min(flown - 0.6).min(2.2);
    let strength = if is_aloft { 0.5 } else { 1.0 };
    let (bullet, halo) = match look.style {
        BulletStyle::Flame => (
            bullet.scaled((0.7 + 0.3 * flown).min(1.9)).stretched(vec2(1.0, 1.0 + 0.2 * frame.sine(9.0, flown * 3.0))),
            0.55,
        ),
        BulletStyle::Swipe => {
            // A swing's rounds widen as they part, so that together they are one arc.
            layers.air.push(bullet.moved_to(drawn).scaled((0.3 + 0.35 * flown).min(1.1)).faded(1.3 - 0.4 * flown));
            return;
        }
        BulletStyle::Magic => (bullet.scaled(1.15), 0.45),
        BulletStyle::Tracer | BulletStyle::Solid => (bullet.scaled(1.15), 0.26),
    };
    if trail > 0.0 {
        layers.air.push(
            atlas
                .glow
                .between(drawn - heading * trail, drawn + heading * 0.1, 0.24)
                .flat(look.colour, strength)
                .glowing(),
        );
    }
    layers.air.push(atlas.glow.around(drawn - heading * 0.12, halo).flat(look.colour, 0.55 * strength).glowing());
    layers.air.push(bullet.moved_to(drawn).faded(strength));
    let radius = frame.level[bullets.weapon[row]].round.light.map_or(1.0 + halo, |light| light.radius);
    layers.lights.push(frame.light(at, radius, look.colour, 0.45 * strength));
}

#[cfg(test)]
mod tests {
    use super::rough_turns;
    use crate::cpu::{Lanes, Vec2x4};
    use glam::Vec2;

    #[test]
    fn a_rough_angle_is_within_half_a_degree() {
        for degrees in 0..360 {
            let way = Vec2::from_angle((degrees as f32 + 0.25).to_radians());
            let rough = rough_turns(Vec2x4::splat(way)).rows()[0] * 360.0;
            assert!((rough - degrees as f32 - 0.25).abs() < 0.5, "{rough} for {degrees}");
        }
    }
}
