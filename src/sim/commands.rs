//! All that one player, a bot or a replay can say to the simulation in one tick.

use super::ids::ActorId;
use super::setup::Setup;
use crate::content::{KindId, Strategy};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;
use std::ops::{Deref, DerefMut};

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
    /// Nobody is in this seat, or only a bot that stands in, so the others do not wait for its answers.
    pub away: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Takes the gun at this place in the player's list.
    SelectGun(u8),
    Build {
        kind: KindId,
        tile: IVec2,
    },
    /// To the kind at this place in its list of upgrades.
    Upgrade(ActorId, u8),
    Sell(ActorId),
    SetStrategy(ActorId, Strategy),
    /// Among several players, these two propose it or agree to it.
    CallWave,
    RestartWave,
    /// Ends the vote that is open.
    Object,
    /// Takes the boon at this place in the offer, or none.
    ChooseBoon(Option<u8>),
    /// The profiler's: adds this many harmless enemies.
    Stress(u16),
}

/// Why an order about a tower was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotOffered,
    TooExpensive,
    NotFloor,
    OnRoute,
    /// In a zone or a gate, or on a spawner.
    Reserved,
    Occupied,
    WouldTrap,
    NotATower,
    FullyUpgraded,
    /// A buff forbids it.
    NotForSale,
}

const AIM_STEPS: f32 = 65_536.0;

impl Commands {
    pub const AWAY: Self = Self { walk: [0; 2], aim: 0, fire: false, dash: false, order: None, away: true };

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

/// One tick's commands, one for each player, with no allocation.
#[derive(Clone, Copy, Debug, Default)]
pub struct CommandList {
    slots: [Commands; Setup::MAX_PLAYERS as usize],
    len: usize,
}

impl FromIterator<Commands> for CommandList {
    fn from_iter<I: IntoIterator<Item = Commands>>(each: I) -> Self {
        let mut list = Self::default();
        for commands in each {
            list.slots[list.len] = commands;
            list.len += 1;
        }
        list
    }
}

impl Deref for CommandList {
    type Target = [Commands];

    fn deref(&self) -> &[Commands] {
        &self.slots[..self.len]
    }
}

impl DerefMut for CommandList {
    fn deref_mut(&mut self) -> &mut [Commands] {
        &mut self.slots[..self.len]
    }
}
