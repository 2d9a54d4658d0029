//! Every change to an actor's health.

use crate::sim::edition::Edition;
use crate::sim::state::{Health, Tags};
use crate::sim::time::DT;

pub fn regenerate(edition: Edition, health: &mut Health) {
    for ((current, &regen), &max) in health.current.iter_mut().zip(&health.regen).zip(&health.max) {
        *current = changed(edition, *current, regen * DT, max);
    }
}

pub fn heal(edition: Edition, tags: &Tags, health: &mut Health, row: usize, amount: f32) {
    if tags.can_be_hurt(row) {
        health.current[row] = changed(edition, health.current[row], amount, health.max[row]);
    }
}

/// What is left may be below zero.
pub fn hurt(edition: Edition, health: &mut Health, row: usize, amount: f32) {
    health.current[row] = changed(edition, health.current[row], -amount, health.max[row]);
}

#[inline]
pub fn changed(edition: Edition, current: f64, by: f32, max: f32) -> f64 {
    let (sum, max) = (current + f64::from(by), f64::from(max));
    let sum = if edition.health_is_exact() { sum } else { f64::from(sum as f32) };
    if sum < max { sum } else { max }
}
