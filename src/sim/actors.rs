//! The table of the living: enemies, the warden, towers, hostages and crates alike.
//!
//! Rows are dense, so a system loops over whole columns and the dead cost it nothing. A row's number holds for
//! one tick; anything kept longer is an [`ActorId`].

use super::checksum::digest_by_hash;
use super::table::table;
use super::time::Tick;
use crate::content::{BuffId, Components, FactionId, Factions, GroupId, KindId, RouteId};
use glam::Vec2;
use std::num::NonZeroU32;

/// A handle. The slot is reused when its actor is revived; the life never is, so an old handle finds nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct ActorId {
    pub slot: u32,
    /// The `id` of reports.
    pub life: NonZeroU32,
}

table! {
    Actors of Actor {
        id: ActorId,
        kind: KindId,
        faction: FactionId,
        /// The components that are switched on.
        has: Components,
        status: Status,
        at: Vec2,
        /// How it really moved in the last tick, in tiles a second: `at - velocity * DT` is where it was.
        velocity: Vec2,
        /// A unit vector.
        facing: Vec2,
        /// Of a circle round its body; 0 without one.
        radius: f32,

        health: f32,
        max_health: f32,
        regen: f32,
        /// What the rounds on course for it will take.
        claimed: f32,
        /// The clock at its last hit; 0 if it has had none.
        hurt_at: Tick,

        speed: f32,
        steer: Steer,
        /// The share of its speed that it walks at.
        throttle: f32,
        goal: Vec2,
        /// How near to the goal it stops.
        stop: f32,
        /// Tiles left to its goal, or to the end of its route.
        way: f32,
        /// Knock-back, as a velocity that fades.
        shove: Vec2,
        /// The velocity of a dash, charge or sidestep.
        rush: Vec2,
        rush_until: Tick,

        route: Option<RouteId>,
        /// Tiles from the route's first point.
        along: f32,
        /// Tiles to the side of the route's middle.
        offset: f32,
        /// How wide it takes a corner.
        turn_radius: f32,

        target: Option<ActorId>,
        last_seen: Vec2,
        search_until: Tick,
        /// Where it was put down; a patrol with no points paces from here.
        home: Vec2,
        /// Its entry in the level's `place`, and the leg of that patrol which it is on.
        placement: Option<u32>,
        leg: u16,

        slow_to: f32,
        slow_until: Tick,
        /// From an aura nearby.
        buff: Option<BuffId>,
        buff_until: Tick,
        /// Its row in the table of burns.
        burn: Option<u32>,

        member: Option<Member>,
        /// What it cost to build.
        paid: u32,
        dealt: f32,
        /// Of those whom its faction attacks: a keg or a friend is no kill.
        kills: u32,
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Status: u16 {
        /// Has health, and is of a faction that `player` attacks.
        const HOSTILE = 1;
        /// Leaves for the graveyard at the end of this tick.
        const DEPARTING = 1 << 1;
        /// Its mind has a target in sight.
        const ALERT = 1 << 2;
        /// Seeks out prey that it cannot see.
        const HUNTING = 1 << 3;
        /// A hostage that has been reached.
        const FOLLOWING = 1 << 4;
        const DASHING = 1 << 5;
        /// Faces its aim and not its way.
        const AIMING = 1 << 6;
        /// Has a row in the table of strikes.
        const STRIKING = 1 << 7;
        /// Is about to strike, or to use an ability.
        const STRIKE_WINDUP = 1 << 8;
        const ABILITY_WINDUP = 1 << 9;
        /// Runs its route from the last point to the first.
        const BACKWARD = 1 << 10;
        /// Its body is a box.
        const BOXY = 1 << 11;
        const BLOCKS_SIGHT = 1 << 12;
        /// Spawned by an action, so its group's `drops` are not its own.
        const SUMMONED = 1 << 13;
    }
}

/// How an actor moves until it next thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Steer {
    Stand,
    /// On along its facing, bouncing off walls.
    Wander,
    /// Straight for its goal.
    Straight,
    /// Down one of the shared flow fields.
    Flow(u8),
    /// Along its route.
    Run,
    /// Back onto its route.
    Rejoin,
}

/// The wave and group that an actor counts toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub wave: NonZeroU32,
    pub group: GroupId,
    /// Which of the wave's batches.
    pub batch: u16,
}

digest_by_hash!(ActorId, Status, Steer, Member);

/// Finds an actor's row from its handle.
#[derive(Clone, Default)]
pub struct Directory {
    /// By slot: the life in it (0 while it is parked), and its row.
    slots: Vec<(u32, u32)>,
}

impl Directory {
    #[inline]
    pub fn row(&self, id: ActorId) -> Option<usize> {
        self.slots.get(id.slot as usize).filter(|&&(life, _)| life == id.life.get()).map(|&(_, row)| row as usize)
    }

    pub(super) fn new_slot(&mut self) -> u32 {
        self.slots.push((0, 0));
        self.slots.len() as u32 - 1
    }

    pub(super) fn enter(&mut self, id: ActorId, row: usize) {
        self.slots[id.slot as usize] = (id.life.get(), row as u32);
    }

    pub(super) fn strike_out(&mut self, id: ActorId) {
        self.slots[id.slot as usize] = (0, 0);
    }
}

/// Sums of claims and of hits round differently, so a sliver of health counts as none.
pub(super) const SLIVER: f32 = 1e-3;

impl Actors {
    /// Whether the rounds on course for it will kill it.
    #[inline]
    pub fn is_doomed(&self, row: usize) -> bool {
        self.claimed[row] > 0.0 && self.claimed[row] >= self.health[row] - SLIVER / 2.0
    }

    #[inline]
    pub fn can_be_hurt(&self, row: usize) -> bool {
        self.has[row].contains(Components::HEALTH) && !self.status[row].contains(Status::DEPARTING)
    }

    /// Whether a round or a blast can touch it at all.
    #[inline]
    pub(super) fn is_exposed(&self, row: usize) -> bool {
        self.has[row].intersects(Components::BODY | Components::HEALTH)
    }

    #[inline]
    pub(super) fn can_move(&self, row: usize) -> bool {
        self.has[row].contains(Components::MOVE)
    }

    #[inline]
    pub(super) fn is_prey(&self, row: usize, attacked: Factions) -> bool {
        attacked.contains(self.faction[row]) && self.can_be_hurt(row)
    }

    #[inline]
    pub(super) fn is_in_action(&self, row: usize, component: Components) -> bool {
        self.has[row].contains(component) && !self.status[row].contains(Status::DEPARTING)
    }

    /// For a runner, the tiles left to the end of its route.
    #[inline]
    pub fn way_left(&self, row: usize) -> Option<f32> {
        self.route[row].map(|_| self.way[row])
    }
}
