//! Whether a shot would endanger a friend: in the line of fire, the spread, the pierce or the splash.

use super::physics::Caster;
use super::{Actors, RayPurpose};
use crate::content::{Factions, Weapon};
use glam::Vec2;

/// Tiles of room that the cone leaves on each side, at the target.
const BERTH: f32 = 0.12;

pub(super) struct Line<'a> {
    pub shooter: usize,
    pub target: usize,
    pub aim: Vec2,
    pub weapon: &'a Weapon,
    pub pierce: u16,
    /// How far from the shooter's centre a round can get.
    pub flight: f32,
    /// Its rounds pass through the doomed.
    pub saves: bool,
    pub protects: Factions,
}

pub(super) fn friend_in_the_way(caster: &Caster, actors: &Actors, line: &Line) -> Option<usize> {
    let from = actors.at[line.shooter];
    let counts_itself = line.protects.contains(actors.faction[line.shooter]) && actors.is_exposed(line.shooter);
    if caster.exposed(line.protects) <= usize::from(counts_itself) {
        return None;
    }
    let (heading, distance) = ((line.aim - from).normalize_or(Vec2::X), line.aim.distance(from));
    let half_cone = (line.weapon.spread.to_radians() / 2.0).max(BERTH / distance.max(1.0));
    let edge = Vec2::from_angle(half_cone);
    let cone = [heading, edge.rotate(heading), Vec2::new(edge.x, -edge.y).rotate(heading)];
    if let Some(friend) = cone.into_iter().find_map(|ray| follow(caster, actors, line, ray)) {
        return Some(friend);
    }

    // Three rays can miss a friend who stands between them, or who is about to walk into the line.
    let mut endangered = None;
    let reach = if line.weapon.spread > 0.0 || line.pierce > 0 { line.flight } else { distance };
    caster.each_in_range(line.protects, from, reach, |row, _| {
        let offset = actors.at[row] - from;
        if endangered.is_some()
            || offset.dot(heading) < edge.x.min(0.0) * reach
            || row == line.shooter
            || !actors.is_exposed(row)
        {
            return;
        }
        let toward = offset.normalize_or(heading);
        let then = offset + actors.velocity[row] * (offset.length() / line.weapon.speed);
        let crosses = actors.velocity[row] != Vec2::ZERO
            && then.perp_dot(heading).abs() < actors.radius[row] + BERTH
            && (0.0..if line.pierce > 0 { reach } else { distance }).contains(&then.dot(heading));
        if crosses && !caster.wall_between(from, from + then) {
            endangered = Some(row);
        } else if toward.dot(heading) >= edge.x {
            endangered = follow(caster, actors, line, toward);
        }
    });
    endangered.or_else(|| splashed(caster, actors, line, line.aim - heading * actors.radius[line.target]))
}

/// Follows a round along one ray, with the target where it will be, to the first friend that it would hurt.
fn follow(caster: &Caster, actors: &Actors, line: &Line, heading: Vec2) -> Option<usize> {
    let from = actors.at[line.shooter];
    let (offset, radius) = (line.aim - from, actors.radius[line.target]);
    let meets_target =
        line.weapon.spread == 0.0 || (offset.perp_dot(heading).abs() < radius && offset.dot(heading) > 0.0);
    let mut target_at = meets_target.then(|| (offset.length() - radius / 2.0).max(0.0));
    let (mut done, mut last) = (0.0, line.shooter);
    for _ in 0..=line.pierce {
        let passed = |row: usize, distance: f32| {
            let already_inside = distance == 0.0 && done > 0.0;
            [line.shooter, line.target, last].contains(&row) || already_inside || (line.saves && actors.is_doomed(row))
        };
        let end = target_at.unwrap_or(line.flight);
        match caster.ray(RayPurpose::AllyCheck, from + heading * done, heading, (end - done).max(0.0), passed) {
            None => done = target_at.take()?,
            Some(cast) => {
                done += cast.distance;
                let friend = cast.row().filter(|&row| line.protects.contains(actors.faction[row]));
                let hurt = friend.or_else(|| splashed(caster, actors, line, from + heading * (done - 0.02)));
                if hurt.is_some() {
                    return hurt;
                }
                last = cast.row()?;
            }
        }
    }
    None
}

fn splashed(caster: &Caster, actors: &Actors, line: &Line, at: Vec2) -> Option<usize> {
    if line.weapon.splash == 0.0 {
        return None;
    }
    let seconds = at.distance(actors.at[line.shooter]) / line.weapon.speed;
    let mut caught = None;
    // The extra tiles find those who will have walked in by then.
    caster.each_in_range(line.protects, at, line.weapon.splash + caster.widest() + 3.0, |row, distance_squared| {
        let then = actors.at[row] + actors.velocity[row] * seconds;
        let reach = line.weapon.splash + actors.radius[row] + BERTH;
        let near = distance_squared.min(then.distance_squared(at)) <= reach * reach;
        if caught.is_none()
            && near
            && row != line.shooter
            && actors.can_be_hurt(row)
            && !caster.wall_between(at, actors.at[row])
        {
            caught = Some(row);
        }
    });
    caught
}
