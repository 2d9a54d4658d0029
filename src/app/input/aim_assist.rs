//! Bends a stick's aim toward the enemy nearest to it. It shapes the command, so the simulation never knows.

use glam::Vec2;

/// The widest miss that full assistance corrects, in radians.
const WIDEST_MISS: f32 = 0.35;

/// `enemies` are offsets from the shooter, and `strength` runs from 0 to 1.
pub fn assisted(
    aim: Vec2,
    strength: f32,
    enemies: impl Iterator<Item = Vec2>,
    is_clear: impl Fn(Vec2) -> bool,
) -> Vec2 {
    let (aim, least_cosine) = (aim.normalize_or_zero(), libm::cosf(WIDEST_MISS * strength));
    let mut best = (f32::INFINITY, aim);
    for enemy in enemies {
        let distance = enemy.length();
        // How far the shot would pass to one side, and a little for distance, so that the nearer threat wins a tie.
        let cost = aim.perp_dot(enemy).abs() + 0.15 * distance;
        if aim.dot(enemy) > least_cosine * distance && cost < best.0 && is_clear(enemy) {
            best = (cost, enemy / distance);
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::assisted;
    use glam::{Vec2, vec2};

    const NEAR_MISS: Vec2 = vec2(8.0, 1.0);

    #[test]
    fn a_near_miss_is_corrected_and_a_wide_one_is_not() {
        let enemies = [vec2(2.0, 2.0), NEAR_MISS, vec2(-3.0, 0.0)];
        assert!(assisted(Vec2::X, 1.0, enemies.into_iter(), |_| true).abs_diff_eq(NEAR_MISS.normalize(), 1e-6));
        assert_eq!(assisted(Vec2::X, 0.2, enemies.into_iter(), |_| true), Vec2::X);
    }

    #[test]
    fn the_aim_is_left_alone_when_it_is_off_or_the_shot_is_not_clear() {
        assert_eq!(assisted(Vec2::X, 0.0, [NEAR_MISS].into_iter(), |_| true), Vec2::X);
        assert_eq!(assisted(Vec2::X, 1.0, [NEAR_MISS].into_iter(), |_| false), Vec2::X);
    }
}
