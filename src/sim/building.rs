//! Building, upgrading and selling towers, and the rules on where one may stand.

use super::graveyard::{Fate, depart};
use super::spawning::Birth;
use super::world::{Queues, World};
use super::{ActorId, Actors, Event, Guns};
use crate::content::{Components, FactionId, KindId, Level, Strategy, ZoneRole};
use crate::map::{centre_of, tile_of, tiles_between, would_cut_off};
use glam::{IVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotOffered,
    TooDear,
    NotFloor,
    OnRoute,
    /// In a zone, or on a spawner.
    Reserved,
    Occupied,
    WouldTrap,
    NotATower,
    FullyUpgraded,
}

/// A built tower by name, so that it can be carried into another version of its level.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct StandingTower {
    pub kind: String,
    pub tile: [i32; 2],
    /// Its place in [`Strategy::ALL`].
    pub strategy: Option<u8>,
    pub paid: u32,
}

pub(super) fn is_tower(level: &Level, actors: &Actors, row: usize) -> bool {
    level[actors.kind[row]].build.is_some() && actors.faction[row] == FactionId::PLAYER
}

pub(super) fn upgrade_of(level: &Level, kind: KindId) -> Option<(KindId, u32)> {
    let next = level[kind].build.as_ref()?.upgrades_to?;
    Some((next, level[next].build.as_ref()?.cost))
}

pub(super) fn refund(level: &Level, paid: u32) -> u32 {
    (f64::from(paid) * f64::from(level.rules.refund) + 1e-3) as u32
}

fn price(level: &Level, kind: KindId) -> Result<u32, Refusal> {
    let offered = level[kind].build.as_ref().filter(|_| level.towers.contains(&kind));
    offered.map(|build| build.cost).ok_or(Refusal::NotOffered)
}

pub(super) fn can_build(level: &Level, actors: &Actors, money: u32, kind: KindId, tile: IVec2) -> Result<(), Refusal> {
    require(level.towers.contains(&kind), Refusal::NotOffered)?;
    fits(level, actors, kind, centre_of(tile), None)?;
    require(price(level, kind)? <= money, Refusal::TooDear)
}

pub(super) fn build(
    level: &Level,
    world: &mut World,
    kind: KindId,
    tile: IVec2,
    queues: &mut Queues,
) -> Result<(), Refusal> {
    can_build(level, &world.actors, world.purse.money, kind, tile)?;
    let (paid, at) = (price(level, kind)?, centre_of(tile));
    world.purse.money -= paid;
    queues.births.push(Birth { faction: Some(FactionId::PLAYER), paid, ..Birth::new(kind, at) });
    queues.events.push(Event::Build { kind, at });
    Ok(())
}

pub(super) fn upgrade(level: &Level, world: &mut World, tower: ActorId, queues: &mut Queues) -> Result<(), Refusal> {
    let row = tower_row(level, world, tower)?;
    let (old, at) = (world.actors.kind[row], world.actors.at[row]);
    let (kind, cost) = upgrade_of(level, old).ok_or(Refusal::FullyUpgraded)?;
    if half_size(level, kind).cmpgt(half_size(level, old)).any() {
        fits(level, &world.actors, kind, at, Some(row))?;
    }
    world.purse.money = world.purse.money.checked_sub(cost).ok_or(Refusal::TooDear)?;
    queues.births.push(Birth {
        facing: world.actors.facing[row],
        faction: Some(FactionId::PLAYER),
        strategy: world.guns.row_of(tower).map(|gun| world.guns.strategy[gun]),
        paid: world.actors.paid[row].saturating_add(cost),
        record: (world.actors.dealt[row], world.actors.kills[row]),
        ..Birth::new(kind, at)
    });
    depart(&mut world.actors, row, Fate::Dismantled, &mut queues.departures);
    queues.events.push(Event::Upgrade { kind, at });
    Ok(())
}

pub(super) fn sell(level: &Level, world: &mut World, tower: ActorId, queues: &mut Queues) -> Result<(), Refusal> {
    let row = tower_row(level, world, tower)?;
    let refund = refund(level, world.actors.paid[row]);
    world.purse.earn(refund);
    depart(&mut world.actors, row, Fate::Dismantled, &mut queues.departures);
    queues.events.push(Event::Sell { at: world.actors.at[row], refund });
    Ok(())
}

pub(super) fn set_strategy(world: &mut World, tower: ActorId, strategy: Strategy) -> Result<(), Refusal> {
    let ours = world.directory.row(tower).is_some_and(|row| world.actors.faction[row] == FactionId::PLAYER);
    let gun = world.guns.row_of(tower).filter(|_| ours).ok_or(Refusal::NotATower)?;
    world.guns.strategy[gun] = strategy;
    Ok(())
}

pub(super) fn standing_towers(level: &Level, actors: &Actors, guns: &Guns) -> Vec<StandingTower> {
    let built = (0..actors.len())
        .filter(|&row| is_tower(level, actors, row) && actors.placement[row].is_none() && actors.member[row].is_none());
    let standing = |row: usize| StandingTower {
        kind: level[actors.kind[row]].name.clone(),
        tile: tile_of(actors.at[row]).to_array(),
        strategy: guns.row_of(actors.id[row]).map(|gun| guns.strategy[gun] as u8),
        paid: actors.paid[row],
    };
    built.map(standing).collect()
}

/// The birth of a carried-over tower, if its kind still exists and it still fits.
pub(super) fn rebuild(level: &Level, actors: &Actors, tower: &StandingTower) -> Option<Birth> {
    let kind = level.kinds.iter().position(|kind| kind.name == tower.kind && kind.build.is_some())?;
    let (kind, at) = (KindId(kind as u16), centre_of(tower.tile.into()));
    fits(level, actors, kind, at, None).ok()?;
    let strategy = tower.strategy.and_then(|place| Strategy::ALL.get(usize::from(place)).copied());
    Some(Birth { faction: Some(FactionId::PLAYER), strategy, paid: tower.paid, ..Birth::new(kind, at) })
}

fn tower_row(level: &Level, world: &World, tower: ActorId) -> Result<usize, Refusal> {
    world.directory.row(tower).filter(|&row| is_tower(level, &world.actors, row)).ok_or(Refusal::NotATower)
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn half_size(level: &Level, kind: KindId) -> Vec2 {
    level[kind].body.map_or(Vec2::ZERO, |body| body.outline.half_size())
}

/// The first and last tile that an actor of this kind stands on.
pub(super) fn footprint(level: &Level, kind: KindId, at: Vec2) -> (IVec2, IVec2) {
    let half = (half_size(level, kind) - 0.05).max(Vec2::ZERO);
    (tile_of(at - half), tile_of(at + half))
}

fn fits(level: &Level, actors: &Actors, kind: KindId, at: Vec2, replaced: Option<usize>) -> Result<(), Refusal> {
    require(level.map.is_floor(tile_of(at)), Refusal::NotFloor)?;
    let (low, high) = footprint(level, kind, at);
    let (min, max) = (low.as_vec2(), high.as_vec2() + 1.0);
    let overlaps = |other_min: Vec2, other_max: Vec2| other_min.cmplt(max).all() && other_max.cmpgt(min).all();
    require(tiles_between(low, high).all(|tile| level.map.is_floor(tile)), Refusal::NotFloor)?;
    let on_route = |tile: IVec2| level.routes.iter().any(|named| named.route.covers(tile));
    require(!tiles_between(low, high).any(on_route), Refusal::OnRoute)?;
    let in_zone =
        level.zones.iter().any(|zone| zone.does != ZoneRole::RestartWave && overlaps(zone.area.min, zone.area.max));
    let on_spawner = level.spawners.iter().any(|spawner| spawner.floor.is_empty() && overlaps(spawner.at, spawner.at));
    require(!in_zone && !on_spawner, Refusal::Reserved)?;

    // A tower with no body is in nobody's way, so it only needs a tile to itself.
    let solid = level[kind].body.is_some();
    let is_fixed = |row: usize| !actors.has[row].contains(Components::MOVE);
    let others = || (0..actors.len()).filter(|&row| Some(row) != replaced);
    let stands_here = |row: usize| {
        let half = (half_size(level, actors.kind[row]) - 0.05).max(Vec2::ZERO);
        overlaps(actors.at[row] - half, actors.at[row] + half)
    };
    require(!others().any(|row| (solid || is_fixed(row)) && stands_here(row)), Refusal::Occupied)?;
    if !solid {
        return Ok(());
    }
    // A door or a crate may be gone later, so there must be a way round both with them and without.
    let cuts_off = |counts: &dyn Fn(usize) -> bool| {
        let fixtures = others().filter(|&row| is_fixed(row) && level[actors.kind[row]].body.is_some() && counts(row));
        let blocked: Vec<_> = fixtures.map(|row| footprint(level, actors.kind[row], actors.at[row])).collect();
        let is_blocked =
            |tile: IVec2| blocked.iter().any(|&(low, high)| tile.cmpge(low).all() && tile.cmple(high).all());
        would_cut_off(&level.map, is_blocked, low, high)
    };
    require(!cuts_off(&|_| true) && !cuts_off(&|row| is_tower(level, actors, row)), Refusal::WouldTrap)
}
