//! The table of the living: enemies, wardens, towers, hostages and crates alike.
//!
//! Rows are dense, so a system loops over whole columns and the dead cost it nothing. A row's number holds for one
//! tick; anything kept longer is an [`ActorId`]. Columns are grouped by who reads them, and all groups share their rows.

use super::combat::ailments::Attacker;
use super::handles::Handles;
use super::status::{Status, Steer};
use crate::content::{BuffId, Components, FactionId, Factions, GroupId, KindId, Level, RouteId};
use crate::sim::events::ActorRef;
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::storage::{ColumnBytes, Swap, Workers, hash_fields, hash_with_std, table};
use crate::sim::time::Tick;
use glam::Vec2;
use std::num::NonZeroU32;

/// Declares [`Actors`] as its groups of columns, and the row that fills them all.
macro_rules! actors {
    ($($group:ident: $table:ident of $row:ident,)*) => {
        #[derive(Clone, Default)]
        pub struct Actors {
            $(pub $group: $table,)*
        }

        pub struct ActorRow {
            $(pub $group: $row,)*
        }

        hash_fields!(Actors { $($group),* });

        impl Actors {
            pub fn bytes(&self) -> usize {
                0 $(+ self.$group.bytes())*
            }

            pub fn groups(&self) -> Vec<(&'static str, Vec<ColumnBytes>)> {
                vec![$((concat!("actors.", stringify!($group)), self.$group.columns())),*]
            }

            #[cfg(test)]
            pub fn copy_row(&self, row: usize) -> ActorRow {
                ActorRow { $($group: self.$group.copy_row(row),)* }
            }

            pub(in crate::sim) fn push(&mut self, row: ActorRow) {
                self.tags.handles.point(row.tags.id, self.len());
                $(self.$group.push(row.$group);)*
            }

            /// Moves the last row into the gap, and points its handle there.
            pub(in crate::sim) fn swap_remove(&mut self, row: usize) {
                self.tags.handles.clear(self.tags.id[row]);
                $(self.$group.swap_remove(row);)*
                if let Some(&moved) = self.tags.id.get(row) {
                    self.tags.handles.point(moved, row);
                }
            }
        }
    };
}

actors! {
    tags: Tags of TagsRow,
    body: Body of BodyRow,
    health: Health of HealthRow,
    steering: Steering of SteeringRow,
    motion: Motion of MotionRow,
    mind: Mind of MindRow,
    effects: Effects of EffectsRow,
    record: Record of RecordRow,
}

table! {
    /// Who and what each row is. Nearly every system filters by these.
    Tags of TagsRow {
        id: ActorId,
        kind: KindId,
        faction: FactionId,
        /// Those that are switched on.
        components: Components,
        status: Status,
    } + {
        handles: Handles,
    }
}

table! {
    /// Where it is. The spatial index, aiming and the view read these.
    Body of BodyRow {
        at: Vec2,
        /// How it really moved in the last tick, in tiles a second: `at - velocity * DT` is where it was.
        velocity: Vec2,
        /// A unit vector.
        facing: Vec2,
        /// Of a circle round its hitbox; 0 without one.
        radius: f32,
    }
}

table! {
    /// What damage and claims write, and guns read.
    Health of HealthRow {
        /// An `f32` has too few digits to take one point from a billion.
        current: f64,
        max: f32,
        /// Lost before any health is.
        shield: f32,
        /// A second.
        regen: f32,
        /// What the bullets on course for it will take.
        claimed: f32,
        /// The clock at its last hit; 0 if it has had none.
        hurt_at: Tick,
    }
}

table! {
    /// How it wants to move. Minds and players write these, and movement only reads them.
    Steering of SteeringRow {
        speed: f32,
        /// The share of its speed that it walks at.
        throttle: f32,
        goal: Vec2,
        stop_distance: f32,
        /// Its own way round, which it takes in place of a straight line or a field.
        path: Option<u32>,
        /// The velocity of a dash, charge or sidestep.
        rush: Vec2,
        rush_until: Tick,
        route: Option<RouteId>,
        /// How wide it takes a corner.
        turn_radius: f32,
    }
}

table! {
    /// How far it has got. Movement writes these in every tick.
    Motion of MotionRow {
        steer: Steer,
        /// Tiles to its goal, or to the end of its route.
        distance_left: f32,
        /// A velocity that fades.
        knockback: Vec2,
        /// Tiles from its route's first point.
        along: f32,
        /// Tiles to the side of its route's middle.
        offset: f32,
    }
}

table! {
    /// What it remembers from one thought to the next.
    Mind of MindRow {
        target: Option<ActorId>,
        last_seen: Vec2,
        search_until: Tick,
        /// Where it spawned; a patrol with no points paces from here.
        home: Vec2,
        /// Its entry in the level's `place`, which holds its patrol.
        placement: Option<u32>,
        patrol_leg: u16,
        /// Whom it goes with, while it is `FOLLOWING`.
        leader: PlayerId,
    }
}

table! {
    /// What wears off.
    Effects of EffectsRow {
        slow_to: f32,
        slow_until: Tick,
        slowed_by: Option<Attacker>,
        /// From an aura nearby, or from an action.
        buff: Option<BuffId>,
        buff_until: Tick,
        /// Its row in the table of burns.
        burn: Option<u32>,
    }
}

table! {
    /// Cold bookkeeping, which no loop over the whole table reads.
    Record of RecordRow {
        wave: Option<WaveMember>,
        scaling: Scaling,
        /// The kind whose phases it goes on through, whatever it becomes, and the `below` of the last that it passed.
        born_as: KindId,
        phase_passed: f32,
        /// What it cost to build.
        paid: u32,
        dealt: f32,
        /// Of those whom its faction attacks: a keg or a friend is no kill.
        kills: u32,
    }
}

/// The wave and group that an actor counts toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WaveMember {
    pub wave: NonZeroU32,
    pub group: GroupId,
    /// Which of the wave's batches.
    pub batch: u16,
}

/// What its group multiplies its kind's numbers by, and those of all that it spawns.
#[derive(Clone, Copy, Debug)]
pub struct Scaling {
    pub health: f32,
    pub speed: f32,
}

impl Scaling {
    pub const NONE: Self = Self { health: 1.0, speed: 1.0 };
}

hash_fields!(Scaling { health, speed });
hash_with_std!(WaveMember);

/// Sums of claims and of hits round differently, so a sliver of health counts as none.
pub const SLIVER: f32 = 1e-3;

impl Actors {
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline]
    pub fn row(&self, id: ActorId) -> Option<usize> {
        self.tags.row(id)
    }

    pub(in crate::sim) fn swap_rows(&mut self, workers: &Workers, swaps: &[Swap]) {
        let Self { tags, body, health, steering, motion, mind, effects, record } = self;
        let first_half = || {
            tags.swap_rows(swaps);
            body.swap_rows(swaps);
            health.swap_rows(swaps);
            steering.swap_rows(swaps);
            for row in swaps.iter().flat_map(|&(a, b)| [a as usize, b as usize]) {
                tags.handles.point(tags.id[row], row);
            }
        };
        let second_half = || {
            motion.swap_rows(swaps);
            mind.swap_rows(swaps);
            effects.swap_rows(swaps);
            record.swap_rows(swaps);
        };
        // A swap of every column costs as much as many steps of walking.
        workers.join_over(swaps.len() * 16, first_half, second_half);
    }

    #[inline]
    pub fn route_left(&self, row: usize) -> Option<f32> {
        self.kinematics().route_left(row)
    }

    #[inline]
    pub(in crate::sim) fn kinematics(&self) -> Kinematics<'_> {
        let Self { tags, body, steering, motion, effects, .. } = self;
        Kinematics { tags, body, steering, motion, effects }
    }
}

impl Tags {
    /// `None` for a stale handle.
    #[inline]
    pub fn row(&self, id: ActorId) -> Option<usize> {
        self.handles.row(id)
    }

    #[inline]
    pub(in crate::sim) fn prefetch_handle(&self, id: ActorId) {
        self.handles.prefetch(id);
    }

    pub(in crate::sim) fn new_slot(&mut self) -> u32 {
        self.handles.new_slot()
    }

    pub(in crate::sim) fn actor_ref(&self, body: &Body, row: usize) -> ActorRef {
        ActorRef { id: self.id[row], kind: self.kind[row], at: body.at[row] }
    }

    #[inline]
    pub fn has(&self, row: usize, component: Components) -> bool {
        self.components[row].contains(component)
    }

    /// Whether it has the component and is not on its way to the graveyard.
    #[inline]
    pub fn is_active(&self, row: usize, component: Components) -> bool {
        self.has(row, component) && !self.status[row].contains(Status::DESPAWNING)
    }

    #[inline]
    pub fn can_be_hurt(&self, row: usize) -> bool {
        self.is_active(row, Components::HEALTH)
    }

    /// Whether a bullet or a blast can touch it at all.
    #[inline]
    pub fn is_exposed(&self, row: usize) -> bool {
        self.components[row].intersects(Components::BODY | Components::HEALTH)
    }

    #[inline]
    pub fn can_move(&self, row: usize) -> bool {
        self.has(row, Components::MOVE)
    }

    #[inline]
    pub fn flies(&self, row: usize) -> bool {
        self.status[row].contains(Status::FLYING)
    }

    #[inline]
    pub fn is_prey(&self, row: usize, attacked: Factions) -> bool {
        attacked.contains(self.faction[row]) && self.can_be_hurt(row)
    }

    /// Whether players may upgrade and sell it, and boons for towers reach it.
    #[inline]
    pub fn is_tower(&self, level: &Level, row: usize) -> bool {
        level[self.kind[row]].build.is_some() && self.faction[row] == FactionId::PLAYER
    }
}

impl Health {
    /// [`Self::current`], to the digits that are shown and compared.
    #[inline]
    pub fn left(&self, row: usize) -> f32 {
        self.current[row] as f32
    }

    pub fn whole_shield(&self, level: &Level, tags: &Tags, row: usize) -> f32 {
        level[tags.kind[row]].health.as_ref().map_or(0.0, |health| health.scaled_shield(self.max[row]))
    }

    /// Whether the bullets on course for it will kill it.
    #[inline]
    pub fn is_doomed(&self, row: usize) -> bool {
        self.claimed[row] > 0.0 && self.claimed[row] >= self.left(row) + self.shield[row] - SLIVER / 2.0
    }
}

impl Mind {
    #[inline]
    pub fn leader_of(&self, tags: &Tags, row: usize) -> Option<PlayerId> {
        tags.status[row].contains(Status::FOLLOWING).then(|| self.leader[row])
    }
}

impl Effects {
    #[inline]
    pub fn is_slowed(&self, row: usize, clock: Tick) -> bool {
        clock < self.slow_until[row]
    }

    /// Its buff, unless it has run out.
    #[inline]
    pub fn buff_at(&self, row: usize, clock: Tick) -> Option<BuffId> {
        self.buff[row].filter(|_| clock < self.buff_until[row])
    }
}

/// The groups that say where an actor is and where it will be, for those who aim at it.
#[derive(Clone, Copy)]
pub struct Kinematics<'a> {
    pub tags: &'a Tags,
    pub body: &'a Body,
    pub steering: &'a Steering,
    pub motion: &'a Motion,
    pub effects: &'a Effects,
}

impl Kinematics<'_> {
    /// For a runner, the tiles left to the end of its route.
    #[inline]
    pub fn route_left(&self, row: usize) -> Option<f32> {
        self.steering.route[row].map(|_| self.motion.distance_left[row])
    }
}
