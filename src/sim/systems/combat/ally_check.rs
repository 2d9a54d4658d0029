//! Whether a shot would endanger a friend: in the line of fire, the spread, the pierce, the splash or the chain.

use super::chains;
use super::rounds::Rounds;
use crate::content::Factions;
use crate::sim::physics::{RayPurpose, SpatialQuery};
use crate::sim::state::{Body, Health, Tags};
use glam::Vec2;

/// Tiles of room that the cone leaves on each side, at the target.
const MARGIN: f32 = 0.12;

pub struct LineOfFire {
    pub shooter: usize,
    pub target: usize,
    pub aim: Vec2,
    pub rounds: Rounds,
    pub speed: f32,
    /// How far from the shooter's centre a bullet can get.
    pub reach: f32,
    /// Its bullets pass through the doomed.
    pub saves: bool,
    pub protects: Factions,
}

pub fn friend_in_the_way(
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    health: &Health,
    line: &LineOfFire,
) -> Option<usize> {
    let from = body.at[line.shooter];
    let counts_itself = line.protects.contains(tags.faction[line.shooter]) && tags.is_exposed(line.shooter);
    if query.exposed(line.protects) <= usize::from(counts_itself) {
        return None;
    }
    let (heading, distance) = ((line.aim - from).normalize_or(Vec2::X), line.aim.distance(from));
    let half_cone = (line.rounds.spread.to_radians() / 2.0).max(MARGIN / distance.max(1.0));
    let edge = Vec2::from_angle(half_cone);
    let cone = [heading, edge.rotate(heading), Vec2::new(edge.x, -edge.y).rotate(heading)];
    if let Some(friend) = cone.into_iter().find_map(|ray| trace(query, tags, body, health, line, ray)) {
        return Some(friend);
    }

    // Three rays can miss a friend who stands between them, or who is about to walk into the line.
    let mut endangered = None;
    let reach = if line.rounds.spread > 0.0 || line.rounds.pierce > 0 { line.reach } else { distance };
    query.each_in_range(line.protects, from, reach, |row, _| {
        let offset = body.at[row] - from;
        if endangered.is_some()
            || offset.dot(heading) < edge.x.min(0.0) * reach
            || row == line.shooter
            || !tags.is_exposed(row)
        {
            return;
        }
        let toward = offset.normalize_or(heading);
        let then = offset + body.velocity[row] * (offset.length() / line.speed);
        let crosses = body.velocity[row] != Vec2::ZERO
            && then.perp_dot(heading).abs() < body.radius[row] + MARGIN
            && (0.0..if line.rounds.pierce > 0 { reach } else { distance }).contains(&then.dot(heading));
        if crosses && !query.wall_between(from, from + then) {
            endangered = Some(row);
        } else if toward.dot(heading) >= edge.x {
            endangered = trace(query, tags, body, health, line, toward);
        }
    });
    let endangered =
        endangered.or_else(|| splashed(query, tags, body, line, line.aim - heading * body.radius[line.target]));
    endangered.or_else(|| chained(query, tags, body, line, line.target, line.aim))
}

/// Follows a bullet along one ray, with the target where it will be, to the first friend that it would hurt.
fn trace(
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    health: &Health,
    line: &LineOfFire,
    heading: Vec2,
) -> Option<usize> {
    let from = body.at[line.shooter];
    let (offset, radius) = (line.aim - from, body.radius[line.target]);
    let meets_target =
        line.rounds.spread == 0.0 || (offset.perp_dot(heading).abs() < radius && offset.dot(heading) > 0.0);
    let mut target_at = meets_target.then(|| (offset.length() - radius / 2.0).max(0.0));
    let (mut done, mut last) = (0.0, line.shooter);
    for _ in 0..=line.rounds.pierce {
        let passed = |row: usize, distance: f32| {
            let already_inside = distance == 0.0 && done > 0.0;
            [line.shooter, line.target, last].contains(&row) || already_inside || (line.saves && health.is_doomed(row))
        };
        let end = target_at.unwrap_or(line.reach);
        match query.ray(RayPurpose::AllyCheck, from + heading * done, heading, (end - done).max(0.0), passed) {
            None => done = target_at.take()?,
            Some(hit) => {
                done += hit.distance;
                let friend = hit.row().filter(|&row| line.protects.contains(tags.faction[row]));
                let hurt = friend.or_else(|| splashed(query, tags, body, line, from + heading * (done - 0.02)));
                let hurt =
                    hurt.or_else(|| hit.row().and_then(|row| chained(query, tags, body, line, row, body.at[row])));
                if hurt.is_some() {
                    return hurt;
                }
                last = hit.row()?;
            }
        }
    }
    None
}

fn chained(query: &SpatialQuery, tags: &Tags, body: &Body, line: &LineOfFire, row: usize, at: Vec2) -> Option<usize> {
    let (chain, seconds) = (line.rounds.chain?, at.distance(body.at[line.shooter]) / line.speed);
    chains::friend_in_reach(query, tags, body, chain, (line.shooter, line.protects), (row, at), seconds)
}

fn splashed(query: &SpatialQuery, tags: &Tags, body: &Body, line: &LineOfFire, at: Vec2) -> Option<usize> {
    if line.rounds.splash == 0.0 {
        return None;
    }
    let seconds = at.distance(body.at[line.shooter]) / line.speed;
    let mut caught = None;
    // The extra tiles find those who will have walked in by then.
    query.each_in_range(line.protects, at, line.rounds.splash + query.widest() + 3.0, |row, distance_squared| {
        let then = body.at[row] + body.velocity[row] * seconds;
        let reach = line.rounds.splash + body.radius[row] + MARGIN;
        let near = distance_squared.min(then.distance_squared(at)) <= reach * reach;
        if caught.is_none()
            && near
            && row != line.shooter
            && tags.can_be_hurt(row)
            && !query.wall_between(at, body.at[row])
        {
            caught = Some(row);
        }
    });
    caught
}
