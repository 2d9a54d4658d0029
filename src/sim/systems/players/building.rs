//! Building, upgrading and selling towers, and the rules on where one may stand.

use crate::content::{Bans, Components, FactionId, KindId, Level, Strategy, ZoneRole};
use crate::map::{centre_of, tile_of, tiles_between, would_cut_off};
use crate::sim::commands::Refusal;
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::setup::StandingTower;
use crate::sim::state::{Actors, Body, DespawnCause, Economy, Guns, Players, Queues, Spawn, Status, Tags};
use crate::sim::systems::geometry::{footprint, half_size, standing_box};
use glam::{IVec2, Vec2};

/// Each kind that a tower may become, and its price.
pub fn upgrades_of(level: &Level, kind: KindId) -> impl Iterator<Item = (KindId, u32)> {
    level[kind].upgrades().iter().map(|&next| (next, level[next].price()))
}

pub fn refund(level: &Level, paid: u32) -> u32 {
    (f64::from(paid) * f64::from(level.rules.refund) + 1e-3) as u32
}

/// The price of a tower there, if it may be built. `queued` holds what other players have built in this tick.
pub fn check_site(
    level: &Level,
    kind: KindId,
    tile: IVec2,
    tags: &Tags,
    body: &Body,
    queued: &[Spawn],
    money: u32,
) -> Result<u32, Refusal> {
    require(level.towers.contains(&kind), Refusal::NotOffered)?;
    fits(level, kind, centre_of(tile), occupants(level, tags, body, queued, None))?;
    let price = level[kind].build.as_ref().map(|_| level[kind].price()).ok_or(Refusal::NotOffered)?;
    require(price <= money, Refusal::TooExpensive).map(|()| price)
}

pub fn build(
    level: &Level,
    player: PlayerId,
    kind: KindId,
    tile: IVec2,
    tags: &Tags,
    body: &Body,
    economy: &mut Economy,
    queues: &mut Queues,
) -> Result<(), Refusal> {
    let (paid, at) = (check_site(level, kind, tile, tags, body, &queues.spawns, economy.money)?, centre_of(tile));
    economy.money -= paid;
    queues.spawns.push(Spawn { faction: Some(FactionId::PLAYER), paid, ..Spawn::new(kind, at) });
    queues.events.push(Event::Build { player, kind, at });
    Ok(())
}

pub fn upgrade(
    level: &Level,
    player: PlayerId,
    tower: ActorId,
    branch: u8,
    guns: &Guns,
    actors: &mut Actors,
    economy: &mut Economy,
    queues: &mut Queues,
) -> Result<(), Refusal> {
    let Actors { tags, body, mind, record, .. } = actors;
    let row = tower_row(level, tags, tower)?;
    let (old, at) = (tags.kind[row], body.at[row]);
    let (kind, cost) = upgrades_of(level, old).nth(branch.into()).ok_or(Refusal::FullyUpgraded)?;
    if half_size(level, kind).cmpgt(half_size(level, old)).any() {
        fits(level, kind, at, occupants(level, tags, body, &queues.spawns, Some(row)))?;
    }
    economy.money = economy.money.checked_sub(cost).ok_or(Refusal::TooExpensive)?;
    queues.spawns.push(Spawn {
        facing: body.facing[row],
        faction: Some(FactionId::PLAYER),
        strategy: guns.row_of(tower).map(|gun| guns.strategy[gun]),
        paid: record.paid[row].saturating_add(cost),
        // A trigger may be waiting for its death.
        placement: mind.placement[row].filter(|&placed| level.place[placed as usize].name.is_some()),
        dealt: record.dealt[row],
        kills: record.kills[row],
        ..Spawn::new(kind, at)
    });
    queues.push_despawn(tags, row, DespawnCause::Dismantled);
    queues.events.push(Event::Upgrade { player, kind, at });
    Ok(())
}

pub fn is_for_sale(level: &Level, players: &Players, actors: &Actors, row: usize) -> bool {
    !players.boost_of(level, &actors.tags, &actors.effects, row).forbids.contains(Bans::SELLING)
}

pub fn sell(
    level: &Level,
    player: PlayerId,
    tower: ActorId,
    players: &Players,
    actors: &mut Actors,
    economy: &mut Economy,
    queues: &mut Queues,
) -> Result<(), Refusal> {
    let row = tower_row(level, &actors.tags, tower)?;
    require(is_for_sale(level, players, actors, row), Refusal::NotForSale)?;
    let Actors { tags, body, record, .. } = actors;
    let refund = refund(level, record.paid[row]);
    economy.earn(refund);
    queues.push_despawn(tags, row, DespawnCause::Dismantled);
    queues.events.push(Event::Sell { player, at: body.at[row], refund });
    Ok(())
}

pub fn set_strategy(tower: ActorId, strategy: Strategy, tags: &Tags, guns: &mut Guns) -> Result<(), Refusal> {
    let is_ours = tags.row(tower).is_some_and(|row| tags.faction[row] == FactionId::PLAYER);
    let gun = guns.row_of(tower).filter(|_| is_ours).ok_or(Refusal::NotATower)?;
    guns.strategy[gun] = strategy;
    Ok(())
}

pub fn standing_towers(level: &Level, actors: &Actors, guns: &Guns) -> Vec<StandingTower> {
    let Actors { tags, body, mind, record, .. } = actors;
    let is_built =
        |&row: &usize| tags.is_tower(level, row) && mind.placement[row].is_none() && record.wave[row].is_none();
    let standing = |row: usize| StandingTower {
        kind: level[tags.kind[row]].name.clone(),
        tile: tile_of(body.at[row]).to_array(),
        strategy: guns.row_of(tags.id[row]).map(|gun| guns.strategy[gun].code()),
        paid: record.paid[row],
    };
    (0..tags.len()).filter(is_built).map(standing).collect()
}

/// The spawn of a carried-over tower, if its kind still exists and it still fits.
pub fn rebuild(level: &Level, tags: &Tags, body: &Body, tower: &StandingTower) -> Option<Spawn> {
    let kind = level.kinds.iter().position(|kind| kind.name == tower.kind && kind.build.is_some())?;
    let (kind, at) = (KindId(kind as u16), centre_of(tower.tile.into()));
    fits(level, kind, at, occupants(level, tags, body, &[], None)).ok()?;
    let strategy = tower.strategy.and_then(Strategy::from_code);
    Some(Spawn { faction: Some(FactionId::PLAYER), strategy, paid: tower.paid, ..Spawn::new(kind, at) })
}

/// One that another player has sold or upgraded in this tick is a tower no more.
fn tower_row(level: &Level, tags: &Tags, tower: ActorId) -> Result<usize, Refusal> {
    let stands = |&row: &usize| tags.is_tower(level, row) && !tags.status[row].contains(Status::DESPAWNING);
    tags.row(tower).filter(stands).ok_or(Refusal::NotATower)
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Someone who may be in a new tower's way.
struct Occupant {
    kind: KindId,
    at: Vec2,
    is_fixed: bool,
    is_tower: bool,
}

fn occupants<'a>(
    level: &'a Level,
    tags: &'a Tags,
    body: &'a Body,
    queued: &'a [Spawn],
    replaced: Option<usize>,
) -> impl Iterator<Item = Occupant> + Clone {
    let standing = (0..tags.len()).filter(move |&row| Some(row) != replaced).map(|row| Occupant {
        kind: tags.kind[row],
        at: body.at[row],
        is_fixed: !tags.can_move(row),
        is_tower: tags.is_tower(level, row),
    });
    standing.chain(queued.iter().map(|spawn| Occupant {
        kind: spawn.kind,
        at: spawn.at,
        is_fixed: !level[spawn.kind].components.contains(Components::MOVE),
        is_tower: !spawn.harmless,
    }))
}

fn fits(level: &Level, kind: KindId, at: Vec2, others: impl Iterator<Item = Occupant> + Clone) -> Result<(), Refusal> {
    require(level.map.is_floor(tile_of(at)), Refusal::NotFloor)?;
    let (low, high) = footprint(level, kind, at);
    let (min, max) = (low.as_vec2(), high.as_vec2() + 1.0);
    let overlaps = |(other_min, other_max): (Vec2, Vec2)| other_min.cmplt(max).all() && other_max.cmpgt(min).all();
    require(tiles_between(low, high).all(|tile| level.map.is_floor(tile)), Refusal::NotFloor)?;
    let on_route = |tile: IVec2| level.routes.iter().any(|named| named.is_walkable && named.route.covers(tile));
    require(!tiles_between(low, high).any(on_route), Refusal::OnRoute)?;
    let in_zone =
        level.zones.iter().any(|zone| zone.does != ZoneRole::RestartWave && overlaps((zone.area.min, zone.area.max)));
    let on_spawner =
        level.spawners.iter().any(|spawner| spawner.floor.is_empty() && overlaps((spawner.at, spawner.at)));
    let in_gate = level.gates.iter().any(|gate| overlaps((gate.area.min, gate.area.max)));
    require(!in_zone && !on_spawner && !in_gate, Refusal::Reserved)?;

    // A tower with no body is in nobody's way, so it only needs a tile to itself.
    let is_solid = level[kind].body.is_some();
    let is_in_the_way = |it: Occupant| (is_solid || it.is_fixed) && overlaps(standing_box(level, it.kind, it.at));
    require(!others.clone().any(is_in_the_way), Refusal::Occupied)?;
    if !is_solid {
        return Ok(());
    }
    // A door or a crate may be gone later, so there must be a way round both with them and without.
    let cuts_off = |only_towers: bool| {
        let blocks = |it: &Occupant| it.is_fixed && level[it.kind].body.is_some() && (it.is_tower || !only_towers);
        let blocked: Vec<_> = others.clone().filter(blocks).map(|it| footprint(level, it.kind, it.at)).collect();
        let is_blocked =
            |tile: IVec2| blocked.iter().any(|&(low, high)| tile.cmpge(low).all() && tile.cmple(high).all());
        would_cut_off(&level.map, is_blocked, low, high)
    };
    require(!cuts_off(false) && !cuts_off(true), Refusal::WouldTrap)
}
