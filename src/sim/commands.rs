//! All that a player, a bot or a replay can say to the simulation in one tick.

use super::ActorId;
use crate::content::{KindId, Strategy};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;

/// Directions are stored as whole numbers, so that a recording is small and exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Commands {
    /// From -127 to 127 on each axis.
    pub walk: [i8; 2],
    /// In 65,536ths of a turn, clockwise from east.
    pub aim: u16,
    pub fire: bool,
    pub dash: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Takes up the gun at this place in the warden's list.
    Draw(u8),
    Build {
        kind: KindId,
        tile: IVec2,
    },
    Upgrade(ActorId),
    Sell(ActorId),
    SetStrategy(ActorId, Strategy),
    CallWave,
    RestartWave,
    /// Takes the boon at this place in the offer, or none.
    Choose(Option<u8>),
    /// The profiler's: adds this many harmless enemies.
    Stress(u16),
}

const AIM_STEPS: f32 = 65_536.0;

impl Commands {
    /// `walk` is at full speed from length 1 up; only the direction of `aim` counts.
    pub fn steering(walk: Vec2, aim: Vec2) -> Self {
        let walk = (walk.clamp_length_max(1.0) * 127.0).round();
        let turns = libm::atan2f(aim.y, aim.x) / TAU;
        Self {
            walk: [walk.x as i8, walk.y as i8],
            aim: libm::roundf(turns * AIM_STEPS) as i32 as u16,
            ..Self::default()
        }
    }

    pub fn walk_vector(&self) -> Vec2 {
        (Vec2::new(self.walk[0].into(), self.walk[1].into()) / 127.0).clamp_length_max(1.0)
    }

    pub fn aim_vector(&self) -> Vec2 {
        Vec2::from_angle(f32::from(self.aim) / AIM_STEPS * TAU)
    }
}
