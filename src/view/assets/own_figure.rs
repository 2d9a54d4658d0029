//! Fits a pack's picture of an actor to its body, and makes up the walk and the corpse that the pack left out.

use crate::content::{Kind, Outline};
use crate::view::render::{Picture, Sprite};
use glam::{Vec2, vec2};

/// The picture's longer side, in radii of the body.
const RADII: f32 = 4.0;
const RADIUS_WITH_NO_BODY: f32 = 0.35;

/// The poses in tiles, before the look's scale.
pub fn fitted(poses: &[Picture], kind: &Kind) -> Vec<Picture> {
    let first = poses[0];
    let (longer_side, radius) = match kind.body.map(|body| body.outline) {
        Some(Outline::Box { size }) => (size.x / first.size.x, size.y / 2.0),
        Some(Outline::Round { radius }) => (RADII * radius, radius),
        None => (RADII * RADIUS_WITH_NO_BODY, RADIUS_WITH_NO_BODY),
    };
    // One that does not walk is placed by the middle of its body and not by its feet, and has no hand to one side.
    let (sunk, hand) = if kind.speed.is_some() { (0.0, 0.12) } else { (radius / kind.look.scale, 0.0) };
    let fit = |pose: &Picture| {
        let size = pose.size * longer_side;
        // Every pose stands where the first does, so that one which leaves the ground is seen to.
        let pivot = size * first.pivot / first.size - Vec2::Y * sunk.min(size.y / 2.0);
        Picture { size, pivot, mount: vec2(hand * size.x, -0.45 * pivot.y), radius, ..*pose }
    };
    poses.iter().map(fit).collect()
}

/// A still picture at one of the four steps of a walk.
pub fn waddle(still: Sprite, step: usize) -> Sprite {
    match step {
        1 => still.turned(0.08).stretched(vec2(0.98, 1.04)),
        3 => still.turned(-0.08).stretched(vec2(0.98, 1.04)),
        _ => still,
    }
}

/// A standing picture as a corpse: a tall one falls over by this angle, and a wide one lies on its back.
pub fn laid_down(standing: Sprite, angle: f32) -> Sprite {
    let (size, dimmed) = (standing.size(), standing.tinted([150; 3]));
    if size.x > size.y { dimmed.stretched(vec2(0.9, -0.7)) } else { dimmed.stretched(vec2(0.7, 0.85)).turned(angle) }
}
