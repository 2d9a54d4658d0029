//! What a weapon is worth against a kind of enemy. The bot asks it of the warden's guns and of towers alike.

use crate::content::{Health, Weapon};

/// An enemy as a weapon meets it.
#[derive(Clone, Copy)]
pub(super) struct TargetProfile<'a> {
    pub health: &'a Health,
    pub left: f32,
    pub radius: f32,
    pub distance: f32,
    /// Others like it within two tiles.
    pub company: f32,
}

/// The health that one bullet takes, on average.
pub(super) fn harm_of(weapon: &Weapon, health: &Health) -> f32 {
    health.hit_damage(weapon.damage[0].midpoint(weapon.damage[1]), weapon.damage_type, 0.0)
}

/// Health taken a second, with what is lost to armour, overkill and spread and what is gained from a crowd.
pub(super) fn harm_rate(weapon: &Weapon, target: TargetProfile) -> f32 {
    let hit = harm_of(weapon, target.health);
    let burn = weapon.burn.map_or(0.0, |burn| {
        target.health.burn_damage(burn.per_second * burn.seconds.min(weapon.reload * 2.0 + 0.3), burn.damage_type)
            / weapon.pellets as f32
    });
    // A convert is one enemy fewer and one ally more.
    let converted = if target.health.steadfast { 0.0 } else { 2.0 * weapon.convert * target.left };

    let cone = weapon.spread.to_radians() * target.distance;
    let on_target = (2.0 * target.radius / cone.max(1e-3)).min(1.0);
    let on_others = (1.0 - on_target) * target.company / (target.company + 3.0);
    let pierced = f32::from(weapon.pierce).min(target.company / 2.5);
    let splashed = target.company * (weapon.splash / 2.0).min(1.5) * (weapon.splash / 2.0 + 0.3).min(1.5);

    let chained = weapon
        .chain
        .map_or(0.0, |chain| f32::from(chain.jumps).min(target.company * chain.range / 2.0) * chain.falloff);
    let pellets = weapon.pellets as f32;
    let direct = ((hit + burn) * pellets * on_target).min(target.left) + converted;
    let others = (hit + burn).min(target.left) * pellets * (on_others + pierced + splashed + chained);
    (direct + others) / weapon.reload
}
