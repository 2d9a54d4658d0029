//! The list of players. Each has a warden, guns and boons; money, lives and towers are shared.

use super::actors::{Effects, Tags};
use super::combat::guns::Reload;
use super::status::Status;
use crate::content::{Boost, Buff, BuffId, Components, FactionId, Holder, KindId, Level, WeaponId};
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::storage::hash_fields;
use crate::sim::time::{Tick, ticks};
use glam::Vec2;
use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub struct Players {
    list: Vec<Player>,
    /// Those in force tonight, from the lowest rung.
    pub curses: Vec<BuffId>,
    /// Everyone's boons and the curses, taken together for the towers and for the hostiles.
    pub tower_boost: Boost,
    pub hostile_boost: Boost,
}

#[derive(Clone)]
pub struct Player {
    /// The controlled actor; `None` in a level that has none. The handle goes stale when it dies.
    pub warden: Option<ActorId>,
    pub guns: Vec<CarriedGun>,
    /// A place in `guns`.
    pub selected_gun: usize,
    pub reload: Reload,
    /// The clock at which the last dash began, and at which the next may.
    pub dashed_at: Tick,
    pub dash_ready_at: Tick,
    pub in_restart_zone: bool,
    /// Waiting to be chosen from.
    pub boon_offer: Vec<BuffId>,
    /// Chosen so far.
    pub boons: Vec<BuffId>,
    /// The warden's boons, curses and traits, taken together.
    pub boon_boost: Boost,
    /// Each with the clock at which it ends.
    pub power_ups: Vec<(BuffId, Tick)>,
    /// The clock when it last walked.
    pub walked_at: Tick,
    /// Only a warden who has friends is kept to be raised.
    pub fallen: Option<Fallen>,
    pub tally: PlayerTally,
}

#[derive(Clone, Copy, Debug)]
pub struct Fallen {
    pub kind: KindId,
    pub faction: FactionId,
    pub at: Vec2,
    /// Ticks for which a friend has stood by.
    pub raised_for: u32,
}

/// What each of several players has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerTally {
    pub kills: u32,
    pub rescues: u32,
    pub raises: u32,
    /// The health taken from other wardens, hostages and allies.
    pub harm_to_friends: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct CarriedGun {
    pub weapon: WeaponId,
    /// `None` is endless.
    pub ammo: Option<u32>,
}

hash_fields!(Players { list, curses, tower_boost, hostile_boost });
hash_fields!(CarriedGun { weapon, ammo });
hash_fields!(Player {
    warden,
    guns,
    selected_gun,
    reload,
    dashed_at,
    dash_ready_at,
    in_restart_zone,
    boon_offer,
    boons,
    boon_boost,
    power_ups,
    walked_at,
    fallen,
    tally,
});
hash_fields!(Fallen { kind, faction, at, raised_for });
hash_fields!(PlayerTally { kills, rescues, raises, harm_to_friends });

impl Default for Players {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Players {
    pub(in crate::sim) fn new(count: u8) -> Self {
        let player = Player {
            warden: None,
            guns: Vec::new(),
            selected_gun: 0,
            reload: Reload::default(),
            dashed_at: 0,
            dash_ready_at: 0,
            in_restart_zone: false,
            boon_offer: Vec::new(),
            boons: Vec::new(),
            boon_boost: Boost::NONE,
            power_ups: Vec::new(),
            walked_at: 0,
            fallen: None,
            tally: PlayerTally::default(),
        };
        Self {
            list: vec![player; count.into()],
            curses: Vec::new(),
            tower_boost: Boost::NONE,
            hostile_boost: Boost::NONE,
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.list.len() as u8).map(PlayerId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> + Clone {
        self.list.iter()
    }

    pub(in crate::sim) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.list.iter_mut()
    }

    /// Whose warden an actor is.
    pub fn controlling(&self, actor: ActorId) -> Option<&Player> {
        self.iter().find(|player| player.warden == Some(actor))
    }

    /// The same among several players, even if that warden has just died. One alone has no friends to tell apart.
    pub fn friend_with(&self, actor: ActorId) -> Option<PlayerId> {
        self.ids().find(|&id| self.len() > 1 && self[id].warden == Some(actor))
    }

    /// Each player whose warden lives, and its row.
    pub fn living<'a>(&'a self, tags: &'a Tags) -> impl Iterator<Item = (PlayerId, usize)> + Clone {
        self.ids().filter_map(|id| Some((id, self[id].row(tags)?)))
    }

    /// Every buff on an actor, taken together: boons, curses, traits, power-ups and an aura.
    #[inline(always)]
    pub fn boost_of(&self, level: &Level, tags: &Tags, effects: &Effects, row: usize) -> Boost {
        let shared = match holder_of(level, tags, row) {
            Some(Holder::Towers) => &self.tower_boost,
            Some(Holder::Hostiles) => &self.hostile_boost,
            _ => &Boost::NONE,
        };
        let has_own = tags.has(row, Components::CONTROL) || !level[tags.kind[row]].traits.is_empty();
        if has_own || effects.buff[row].is_some() {
            self.with_own_buffs(*shared, level, tags, effects, row)
        } else {
            *shared
        }
    }

    fn with_own_buffs(&self, shared: Boost, level: &Level, tags: &Tags, effects: &Effects, row: usize) -> Boost {
        let own = if tags.has(row, Components::CONTROL) {
            self.controlling(tags.id[row]).map_or(Boost::NONE, |player| {
                player.power_ups.iter().fold(player.boon_boost, |boost, &(buff, _)| boost.and(level[buff].boost))
            })
        } else {
            level[tags.kind[row]].traits.iter().fold(shared, |boost, &buff| boost.and(level[buff].boost))
        };
        effects.buff[row].map_or(own, |buff| own.and(level[buff].boost))
    }

    /// The same buffs one by one, if any of them [acts](Buff::acts).
    #[inline]
    pub fn acting_buffs<'a>(
        &'a self,
        level: &'a Level,
        tags: &Tags,
        effects: &Effects,
        row: usize,
    ) -> Option<impl Iterator<Item = &'a Buff> + Clone + use<'a>> {
        let (is_warden, traits) = (tags.has(row, Components::CONTROL), &level[tags.kind[row]].traits);
        let has_own = is_warden || effects.buff[row].is_some() || !traits.is_empty();
        let may_act = has_own || self.tower_boost.acts || self.hostile_boost.acts;
        if !may_act || !self.boost_of(level, tags, effects, row).acts {
            return None;
        }
        let own = self.controlling(tags.id[row]).filter(|_| is_warden);
        let choosers = if is_warden { own.map_or(&[][..], std::slice::from_ref) } else { &self.list[..] };
        let holder = holder_of(level, tags, row);
        let held = choosers.iter().flat_map(|player| &player.boons).chain(&self.curses);
        let held = held.filter(move |&&buff| Some(level[buff].holder()) == holder).chain(traits).copied();
        let power_ups = own.into_iter().flat_map(|player| &player.power_ups).map(|&(buff, _)| buff);
        Some(held.chain(power_ups).chain(effects.buff[row]).map(|buff| &level[buff]))
    }
}

/// Whose boons and curses reach an actor.
#[inline]
fn holder_of(level: &Level, tags: &Tags, row: usize) -> Option<Holder> {
    match () {
        _ if tags.has(row, Components::CONTROL) => Some(Holder::Warden),
        _ if tags.is_tower(level, row) => Some(Holder::Towers),
        _ => tags.status[row].contains(Status::HOSTILE).then_some(Holder::Hostiles),
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.list[id.index()]
    }
}

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.list[id.index()]
    }
}

impl Player {
    /// The row of its warden, while that lives.
    pub fn row(&self, tags: &Tags) -> Option<usize> {
        tags.row(self.warden?)
    }

    /// Whether it stands, and has walked of late.
    pub fn is_active(&self, level: &Level, clock: Tick) -> bool {
        self.fallen.is_none() && clock < self.walked_at + ticks(level.rules.coop.vote_time)
    }

    pub fn times_held(&self, boon: BuffId) -> usize {
        self.boons.iter().filter(|&&held| held == boon).count()
    }

    pub fn gun_in_hand(&self) -> Option<CarriedGun> {
        self.guns.get(self.selected_gun).copied()
    }
}

impl CarriedGun {
    pub(in crate::sim) fn new(level: &Level, weapon: WeaponId) -> Self {
        Self { weapon, ammo: level[weapon].ammo.map(|ammo| ammo.start) }
    }
}
