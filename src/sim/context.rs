//! What every system of a tick may read, and the hook by which a profiler times the tick's stages.

use super::edition::Edition;
use super::rng::TickRng;
use super::storage::Workers;
use super::time::{DT, Tick};
use crate::content::{Difficulty, Level};

#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub level: &'a Level,
    pub difficulty: &'a Difficulty,
    pub edition: Edition,
    pub clock: Tick,
    pub rng: TickRng,
    pub workers: &'a Workers,
}

impl TickContext<'_> {
    /// Bullets fly before bodies move, so a bullet's step is swept against this many seconds of each body's last step.
    pub fn swept_seconds(&self) -> f32 {
        if self.edition.hits_are_swept_against_motion() { DT } else { 0.0 }
    }

    /// A bounty or a reward, at this difficulty.
    pub fn scale_money(&self, money: f64) -> u32 {
        libm::round(money * f64::from(self.difficulty.money)) as u32
    }
}

/// Is told as each stage of a tick begins, so that a profiler can time it and the simulation needs no clock.
pub trait Probe {
    fn stage(&mut self, name: &'static str);
}

impl Probe for () {
    fn stage(&mut self, _: &'static str) {}
}

/// Hands each stage of a tick its context. Stage names are fields of `bench --json`, so they are permanent.
pub struct Stages<'a> {
    pub ctx: TickContext<'a>,
    pub probe: &'a mut dyn Probe,
}

impl<'a> Stages<'a> {
    pub fn stage(&mut self, name: &'static str) -> TickContext<'a> {
        self.probe.stage(name);
        self.ctx
    }

    /// Two stages that write nothing in common. With enough `rows`, threads run them side by side, timed as one.
    pub fn side_by_side(
        &mut self,
        [first_name, second_name, both]: [&'static str; 3],
        rows: usize,
        first: impl FnOnce(TickContext) + Send,
        second: impl FnOnce(TickContext) + Send,
    ) {
        if self.ctx.workers.is_worth_splitting(rows) {
            let ctx = self.stage(both);
            ctx.workers.join(|| first(ctx), || second(ctx));
        } else {
            first(self.stage(first_name));
            second(self.stage(second_name));
        }
    }
}
