//! What a gun is doing while it does not fire: put out, asleep for want of a warden, or saving up shots.

use crate::content::Bans;
use crate::sim::GunStatus;
use crate::view::frame::Frame;
use crate::view::palette::{DUST, FROST, INK};
use crate::view::render::Layers;
use glam::{Vec2, vec2};

const MAX_GUN_STATES: usize = 120;
/// A full bank is shown as this many cartridges.
const CARTRIDGES: u32 = 5;

pub fn draw_gun_states(frame: &Frame, layers: &mut Layers) {
    if !frame.is_zoomed_in() {
        return;
    }
    let (guns, actors) = (&frame.world.guns, &frame.world.actors);
    let is_silenced = |gun: usize| guns.status[gun] == GunStatus::Silenced;
    let resting = (0..guns.len()).filter(|&gun| is_silenced(gun) || guns.reload[gun].banked() > 0.0);
    let owners = resting.filter_map(|gun| Some((gun, actors.row(guns.owner[gun])?)));
    for (gun, row) in owners.filter(|&(_, row)| frame.in_view(actors.body.at[row])).take(MAX_GUN_STATES) {
        draw_bank(frame, row, guns.reload[gun].banked(), layers);
        if is_silenced(gun) && frame.sim.boost(row).forbids.contains(Bans::FIRING) {
            draw_doused(frame, row, layers);
        } else if is_silenced(gun) {
            draw_asleep(frame, row, layers);
        }
    }
    for (player, row) in frame.world.players.living(&actors.tags) {
        draw_bank(frame, row, frame.world.players[player].reload.banked(), layers);
    }
}

fn draw_bank(frame: &Frame, row: usize, seconds: f32, layers: &mut Layers) {
    let saved = seconds / frame.sim.bank(row).max(seconds) * CARTRIDGES as f32;
    if seconds <= 0.0 || saved < 0.5 {
        return;
    }
    let belt = frame.position_of(row) + Vec2::Y * 0.62;
    layers.overlay.push(frame.atlas.white.at(belt).sized(vec2(0.72, 0.24)).flat(INK, 0.7));
    layers.overlay.extend((0..CARTRIDGES).map(|nth| {
        let at = belt + Vec2::X * 0.13 * (nth as f32 - (CARTRIDGES - 1) as f32 / 2.0);
        let (colour, opacity) = if saved >= nth as f32 + 0.5 { (frame.palette.gold, 1.0) } else { (DUST, 0.25) };
        frame.atlas.white.at(at).sized(vec2(0.08, 0.16)).flat(colour, opacity)
    }));
}

/// A thread of smoke, as from a snuffed candle, and a badge.
fn draw_doused(frame: &Frame, row: usize, layers: &mut Layers) {
    let head = frame.head_of(row);
    for puff in 0..4 {
        let risen = (frame.seconds * 0.6 + puff as f32 / 4.0).fract();
        let at = head + vec2(0.3 * risen + 0.08 * frame.sine(0.5, 7.0 * risen), 0.35 - 1.2 * risen);
        layers.air.push(frame.atlas.smoke.around(at, 0.1 + 0.2 * risen).flat(DUST, 0.55 * (1.0 - risen)));
    }
    let badge = head - Vec2::Y * 0.2;
    layers.overlay.push(frame.atlas.disc.around(badge, 0.29).flat(INK, 0.85));
    layers.overlay.push(frame.atlas.trait_doused.at(badge).scaled(0.46 / frame.atlas.trait_doused.size.y));
}

/// Two Zs that float up.
fn draw_asleep(frame: &Frame, row: usize, layers: &mut Layers) {
    for phase in [0.0, 0.5] {
        let risen = (frame.seconds * 0.45 + phase).fract();
        let (at, half) = (frame.head_of(row) + vec2(0.1 + 0.4 * risen, 0.15 - 0.8 * risen), 0.07 + 0.09 * risen);
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::ONE].map(|corner| at + corner * half);
        for (width, colour) in [(0.11, INK), (0.05, FROST)] {
            let strokes = corners.windows(2).map(|ends| frame.line(ends[0], ends[1], width));
            layers.overlay.extend(strokes.map(|stroke| stroke.flat(colour, 3.0 * (1.0 - risen))));
        }
    }
}
