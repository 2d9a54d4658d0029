//! What moves each of a batch in this tick: its own speed, a knock-back or a rush, and the crowd.

use super::movers::{Batch, Forces, Inputs};
use crate::content::{Components, Level};
use crate::cpu::{Lanes, bits, lanes_in, quads, set_bits};
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{Effects, Status, Steering};
use crate::sim::time::DT;
use glam::Vec2;
use wide::f32x4;

/// A knock-back carries its victim as far as its first speed would in this time.
pub const KNOCKBACK_SECONDS: f32 = 0.1;

/// An actor's speed with its aura, and with its slow if `slowed`.
#[inline]
pub fn speed_of(level: &Level, steering: &Steering, effects: &Effects, row: usize, slowed: bool) -> f32 {
    let aura = effects.buff[row].map_or(1.0, |buff| level[buff].boost.speed);
    steering.speed[row] * aura * if slowed { effects.slow_to[row] } else { 1.0 }
}

/// For those of a batch that are `moving`. Each rule is a mask of the few whom it touches, and a loop over only them.
#[inline]
pub fn gather(ctx: TickContext, physics: Physics, inputs: &Inputs, batch: &mut Batch, moving: u64, running: u64) {
    let (Inputs { steering, effects, .. }, rows) = (inputs, batch.rows());
    let winding_up = batch.statuses.with(Status::STRIKE_WINDUP | Status::ABILITY_WINDUP);
    let rooted = if winding_up == 0 { 0 } else { winding_up & !batch.with_component(inputs, Components::CONTROL) };
    let (first, Forces { stride, thrown, shift, pressure }) = (batch.first, &mut *batch.forces);

    stride[..rows.len()].copy_from_slice(&steering.speed[rows.clone()]);
    let slowed = bits(&effects.slow_until[rows.clone()], |&until| ctx.clock < until);
    for i in set_bits(moving & (slowed | bits(&effects.buff[rows.clone()], Option::is_some))) {
        stride[i] = speed_of(ctx.level, steering, effects, first + i, slowed >> i & 1 == 1);
    }
    let rushing = moving & bits(&steering.rush_until[rows.clone()], |&until| ctx.clock < until);
    set_bits(rushing | rooted & !running).for_each(|i| stride[i] = 0.0);
    for i in quads(moving) {
        let throttle = lanes_in(running, i).select(f32x4::ONE, f32x4::load(&steering.throttle, first + i));
        (f32x4::load(stride, i) * DT * throttle).store(stride, i);
    }

    thrown.fill(Vec2::ZERO);
    for i in set_bits(moving & bits(batch.movers.knockback, |it| (it.x != 0.0) | (it.y != 0.0))) {
        let knockback = &mut batch.movers.knockback[i];
        thrown[i] = *knockback * DT;
        let has_faded = knockback.length_squared() < 0.01;
        *knockback = if has_faded { Vec2::ZERO } else { *knockback * (1.0 - DT / KNOCKBACK_SECONDS) };
    }
    set_bits(rushing).for_each(|i| thrown[i] += steering.rush[first + i] * DT);

    for ((shift, pressure), push) in shift.iter_mut().zip(pressure).zip(physics.pushes_on(rows, inputs.pushes)) {
        (*shift, *pressure) = (push.shift, push.pressure);
    }
}
