//! Markers over the leader, bosses, the last hostiles, hostages and the places to make for, or at the edge of the screen
//! for those that are off it.

use super::elites::top_of;
use crate::content::{Area, ZoneRole};
use crate::sim::Status;
use crate::view::frame::Frame;
use crate::view::ground::Plate;
use crate::view::palette::{HALO, INK, Rgb};
use crate::view::render::{Layers, Picture};
use glam::{Vec2, vec2};

/// With no more hostiles than this left, each is pointed out.
const LAST_FEW: u32 = 5;
const MAX_HOSTAGE_POINTERS: usize = 12;
const MAX_GOAL_POINTERS: usize = 4;

pub fn draw_pointers(frame: &Frame, plates: &[Plate], layers: &mut Layers) {
    let (world, atlas, actors) = (frame.world, frame.atlas, &frame.world.actors);
    let leader = world.leader_row();
    if (1..=LAST_FEW).contains(&world.counts.hostiles) {
        for row in
            (0..actors.len()).filter(|&row| actors.tags.status[row].contains(Status::HOSTILE) && Some(row) != leader)
        {
            if !point_off_screen(frame, frame.position_of(row), &atlas.icon_skull, frame.palette.hostile, layers) {
                let over = top_of(frame, row) - Vec2::Y * (0.5 + 0.06 * frame.sine(1.5, 0.0));
                layers.overlay.push(atlas.arrow.around(over, 0.15).facing(Vec2::Y).flat(frame.palette.hostile, 0.9));
            }
        }
    } else {
        let bosses = frame.marks.bosses.into_iter().filter_map(|id| world.actors.row(id?));
        for row in bosses.filter(|&row| Some(row) != leader && actors.tags.status[row].contains(Status::HOSTILE)) {
            point_off_screen(frame, frame.position_of(row), &atlas.icon_skull, frame.palette.hostile, layers);
        }
    }

    let hostages = || world.counts.hostages.iter().filter_map(|&id| world.actors.row(id));
    let follows = |&row: &usize| actors.tags.status[row].contains(Status::FOLLOWING);
    for row in hostages().filter(|row| !follows(row)).take(MAX_HOSTAGE_POINTERS) {
        point_off_screen(frame, frame.position_of(row), &atlas.mourner, HALO, layers);
    }
    if let Some(follower) = hostages().find(follows).map(|row| actors.body.at[row]) {
        let zones =
            frame.level.zones.iter().filter(|zone| zone.does == ZoneRole::Rescue).map(|zone| zone.area.centre());
        if let Some(zone) = zones.min_by(|a, b| a.distance(follower).total_cmp(&b.distance(follower)))
            && !point_off_screen(frame, zone, &atlas.rescue_circle, frame.palette.gold, layers)
        {
            let over = zone - Vec2::Y * (0.7 + 0.15 * frame.sine(1.2, 0.0));
            layers.overlay.push(atlas.arrow.around(over, 0.32).facing(Vec2::Y).tinted(frame.palette.gold));
        }
    }

    for plate in plates.iter().filter(|plate| plate.wins && !plate.is_spent(frame.sim)).take(MAX_GOAL_POINTERS) {
        point_off_screen(frame, plate.area.centre(), &atlas.icon_star, frame.palette.gold, layers);
    }

    if let Some(row) = leader
        && !point_off_screen(frame, frame.position_of(row), &atlas.crown, frame.palette.gold, layers)
    {
        let clearance = if actors.health.is_doomed(row) { 0.6 } else { 0.38 };
        let over = top_of(frame, row) - Vec2::Y * (clearance + 0.04 * frame.sine(2.0, 0.0));
        layers.overlay.push(atlas.crown.at(over).scaled((frame.pixels(18.0) / atlas.crown.size.x).max(1.0)));
    }
}

/// Draws a badge at the edge of the screen for a point that is beyond it, and says whether it did.
pub fn point_off_screen(frame: &Frame, at: Vec2, icon: &Picture, colour: Rgb, layers: &mut Layers) -> bool {
    let Some((badge, radius)) = badge_for(frame, at, colour, layers) else { return false };
    layers.overlay.push(icon.centred().at(badge).scaled(radius * 1.3 / icon.size.max_element()));
    true
}

/// The same with nothing on it. Returns its middle and its radius.
pub fn badge_for(frame: &Frame, at: Vec2, colour: Rgb, layers: &mut Layers) -> Option<(Vec2, f32)> {
    let visible = frame.camera.visible();
    if visible.contains(at) {
        return None;
    }
    let radius = ((visible.max - visible.min).min_element() * 0.022).max(frame.pixels(12.0));
    let [left, top, right, bottom] = frame.marks.inset.map(|pixels| frame.pixels(pixels) + radius * 2.2);
    let badge = edge_toward(Area { min: visible.min + vec2(left, top), max: visible.max - vec2(right, bottom) }, at);
    let way = (at - badge).normalize_or(Vec2::X);
    let tip = badge + way * radius * (1.45 + 0.1 * frame.sine(1.5, 0.0));
    layers.overlay.extend([
        frame.atlas.arrow.around(tip, radius * 0.55).facing(way).tinted(colour),
        frame.atlas.disc.around(badge, radius).tinted(colour),
        frame.atlas.disc.around(badge, radius * 0.88).flat(INK, 0.92),
    ]);
    Some((badge, radius))
}

/// Where the line from the middle of an area to a point leaves the area.
fn edge_toward(area: Area, at: Vec2) -> Vec2 {
    let (half, way) = (((area.max - area.min) / 2.0).max(Vec2::splat(0.01)), at - area.centre());
    area.centre() + way / (way.abs() / half).max_element().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::edge_toward;
    use crate::content::Area;
    use glam::{Vec2, vec2};

    #[test]
    fn a_badge_sits_on_the_edge_in_line_with_what_it_points_at() {
        let screen = Area { min: Vec2::ZERO, max: vec2(20.0, 10.0) };
        assert_eq!(edge_toward(screen, vec2(50.0, 13.0)), vec2(20.0, 7.0));
        assert_eq!(edge_toward(screen, vec2(10.0, -95.0)), vec2(10.0, 0.0));
    }
}
