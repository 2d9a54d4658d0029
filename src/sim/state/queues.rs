//! What one system asks of a later one. Each is filled and used within one tick, so none is state.

use super::actors::{Scaling, Tags, WaveMember};
use super::combat::ailments::Attacker;
use super::status::Status;
use crate::content::{Action, DamageType, FactionId, GroupId, KindId, Level, RouteId, Strategy, WeaponId};
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::physics::{Push, RayHit, Step};
use glam::Vec2;
use std::collections::VecDeque;
use std::ops::Range;

/// Any more in one tick are left undone.
pub const MAX_ACTIONS: usize = 1_000_000;
/// Waves wait, and `spawn` actions bring nothing, while this many are alive.
const MAX_ALIVE: usize = 250_000;

#[derive(Default)]
pub struct Queues {
    /// The rows whose turn it is to think, and to renew their auras.
    pub due: Vec<usize>,
    /// How the crowd pushes each of its members, in the order of the spatial index.
    pub pushes: Vec<Push>,
    pub contacts: Contacts,
    /// The bullets that have a target.
    pub claiming: Vec<usize>,
    pub hits: Vec<Hit>,
    pub actions: VecDeque<QueuedAction>,
    /// Rows that have a target in reach, and no melee timer yet.
    pub melee_starts: Vec<usize>,
    pub despawns: Vec<Despawn>,
    pub spawns: Vec<Spawn>,
    /// Those who have become another kind, and still have the gun and the timer of the old one.
    pub transformed: Vec<ActorId>,
    /// For the triggers.
    pub cleared_groups: Vec<GroupId>,
    /// The numbers of the corpses that have yet to be thrown.
    pub new_corpses: Range<u64>,
    /// A wave has ended, and another is to come.
    pub wants_checkpoint: bool,
    pub wants_restart: bool,
    pub events: Vec<Event>,
}

impl Queues {
    pub fn push_actions(&mut self, row: usize, actions: &[Action]) {
        self.push_actions_of(Cause::Own, Some(row), actions);
    }

    pub fn push_actions_of(&mut self, cause: Cause, row: Option<usize>, actions: &[Action]) {
        let room = MAX_ACTIONS - self.actions.len();
        self.actions.extend(actions.iter().take(room).map(|&action| QueuedAction { row, action, cause }));
    }

    /// Returns false if the actor is already queued: that is why nobody dies twice.
    pub fn push_despawn(&mut self, tags: &mut Tags, row: usize, cause: DespawnCause) -> bool {
        let is_first = !tags.status[row].contains(Status::DESPAWNING);
        if is_first {
            tags.status[row].insert(Status::DESPAWNING);
            self.despawns.push(Despawn { row, cause });
        }
        is_first
    }

    /// How many more spawns may be queued.
    pub fn spawn_room(&self, alive: usize) -> u32 {
        MAX_ALIVE.saturating_sub(alive + self.spawns.len()) as u32
    }

    /// The lists that are not named here are overwritten, not added to.
    pub fn is_drained(&self) -> bool {
        let Self {
            hits, actions, melee_starts, despawns, spawns, new_corpses, wants_checkpoint, wants_restart, ..
        } = self;
        let queued = hits.len() + actions.len() + melee_starts.len() + despawns.len() + spawns.len();
        let queued = queued + self.transformed.len() + self.cleared_groups.len();
        queued == 0 && new_corpses.is_empty() && !wants_checkpoint && !wants_restart
    }
}

/// What each bullet met in its step. Threads find these, and one then lands them in order.
#[derive(Default)]
pub struct Contacts {
    pub kinds: Vec<Contact>,
    /// Written only for those that met something.
    pub ray_hits: Vec<RayHit>,
    /// In the order of the map.
    pub steps: Vec<Step>,
    /// Those that met something or expired.
    pub ending: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contact {
    Nothing,
    Met,
    Expired,
}

/// Damage on its way to one actor.
#[derive(Clone, Copy)]
pub struct Hit {
    pub victim: usize,
    pub by: ActorId,
    /// Its dealer's, when it struck or fired.
    pub faction: FactionId,
    /// `None` for melee.
    pub weapon: Option<WeaponId>,
    pub damage: f32,
    pub damage_type: DamageType,
    pub heading: Vec2,
    /// Whether it turns a hostile to that faction.
    pub converts: bool,
    /// Armour does not stop a burn, and it brings no new effects.
    pub is_burn: bool,
    /// From the actions of a buff. It sets off no `on_hit` or `on_hurt`, so those cannot feed each other.
    pub is_echo: bool,
}

impl Hit {
    /// With its victim and heading still to be filled in.
    pub fn of_weapon(level: &Level, Attacker { id, faction, weapon }: Attacker, damage: f32) -> Self {
        Self {
            victim: 0,
            by: id,
            faction,
            weapon: Some(weapon),
            damage,
            damage_type: level[weapon].damage_type,
            heading: Vec2::ZERO,
            converts: false,
            is_burn: false,
            is_echo: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct QueuedAction {
    /// Who takes it. A trigger may have nobody.
    pub row: Option<usize>,
    pub action: Action,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// It is written in the actor's own kind.
    Own,
    Trigger,
    /// With the place of what the holder reacted to.
    Buff(Vec2),
}

#[derive(Clone, Copy)]
pub struct Despawn {
    pub row: usize,
    pub cause: DespawnCause,
}

#[derive(Clone, Copy)]
pub enum DespawnCause {
    /// `heading` is the way the killing hit was going.
    Killed {
        heading: Vec2,
        pays: bool,
        bowl: Option<Bowl>,
    },
    Escaped,
    Saved,
    /// Sold, or replaced by its upgrade.
    Dismantled,
    /// Its wave has run out of time.
    Sunk,
}

/// What a corpse will hit with as it slides.
#[derive(Clone, Copy)]
pub struct Bowl {
    pub by: Attacker,
    pub damage: f32,
}

#[derive(Clone, Copy)]
pub struct Spawn {
    pub kind: KindId,
    pub at: Vec2,
    pub facing: Vec2,
    pub faction: Option<FactionId>,
    pub strategy: Option<Strategy>,
    pub route: Option<RouteStart>,
    pub wave: Option<WaveMember>,
    pub placement: Option<u32>,
    /// Who controls it, if its kind has `control`.
    pub player: PlayerId,
    pub scaling: Scaling,
    pub summoned: bool,
    pub hunts: bool,
    /// Has nothing to hurt with.
    pub harmless: bool,
    pub paid: u32,
    /// An upgrade inherits these two.
    pub dealt: f32,
    pub kills: u32,
}

/// Where a new runner joins its route, and which way it goes.
#[derive(Clone, Copy)]
pub struct RouteStart {
    pub route: RouteId,
    pub along: f32,
    pub backward: bool,
}

impl Spawn {
    pub fn new(kind: KindId, at: Vec2) -> Self {
        Self {
            kind,
            at,
            facing: Vec2::X,
            faction: None,
            strategy: None,
            route: None,
            wave: None,
            placement: None,
            player: PlayerId::FIRST,
            scaling: Scaling::NONE,
            summoned: false,
            hunts: false,
            harmless: false,
            paid: 0,
            dealt: 0.0,
            kills: 0,
        }
    }
}
