//! What every system of a tick may read, and the hook by which a profiler times the tick's stages.

use super::edition::Edition;
use super::ground::Ground;
use super::rng::TickRng;
use super::storage::Workers;
use super::time::{DT, Tick};
use crate::content::{Difficulty, Level};
use crate::map::Map;

#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub level: &'a Level,
    /// What stops feet and rounds in this tick: the level's map with its shut gates drawn in.
    pub map: &'a Map,
    pub ground: &'a Ground,
    pub seed: u64,
    pub difficulty: &'a Difficulty,
    pub edition: Edition,
    pub clock: Tick,
    pub rng: TickRng,
    pub workers: &'a Workers,
}

impl TickContext<'_> {
    /// The same for one who may fly, and then meets nothing but the edge of the map.
    #[inline]
    pub fn for_mover(self, flies: bool) -> Self {
        if flies { Self { map: self.level.sky_map(), ..self } } else { self }
    }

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
pub trait Probe: Send {
    fn stage(&mut self, name: &'static str);

    /// Names the part of the stage that has run so far on this thread.
    fn end_part(&mut self, _name: &'static str) {}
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
}
