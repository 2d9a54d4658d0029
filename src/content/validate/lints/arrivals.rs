//! Everyone who comes on to the map: the placed, the groups, and what those spawn.

use crate::content::json::Node;
use crate::content::level::{Action, Components, FactionId, Group, Idle, Kind, KindId, Level};
use crate::content::limits::AREA_TILES;
use crate::content::validate::waves::group_nodes;
use glam::Vec2;
use std::cell::Cell;
use std::collections::BTreeSet;

/// The most kinds that are followed down from one.
const DESCENDANTS: usize = 32;

pub struct Arrivals<'a> {
    pub level: &'a Level,
    pub list: Vec<Arrival<'a>>,
    tiles_left: Cell<usize>,
}

/// A placed actor, a group, or the offspring of one of those.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub kind: &'a Kind,
    pub faction: FactionId,
    /// The components that are on at first, or that one of its actions can switch on.
    pub usable: Components,
    pub at: Vec2,
    pub group: Option<&'a Group>,
    /// Infinite where it is not known.
    pub count: f32,
    /// Whether it goes far afield with nobody in sight.
    pub strolls: bool,
    pub is_offspring: bool,
    /// Whether it is among its own offspring, each time on dying.
    pub is_reborn: bool,
    /// Where to blame it.
    pub node: &'a Node,
}

impl<'a> Arrivals<'a> {
    pub fn of(level: &'a Level, tree: &'a Node) -> Self {
        let usable: Vec<_> = level.kinds.iter().map(usable_components).collect();
        let arrival = |id: KindId, faction, at, group: Option<&'a Group>, count, node: &'a Node| {
            let has_patrol = node.get("patrol").is_some_and(|points| !points.items().is_empty());
            let (kind, usable, node) = (&level[id], usable[id.index()], node.at("actor"));
            let strolls = kind.walks()
                && usable.contains(Components::MOVE)
                && kind.mind.as_ref().is_some_and(|mind| mind.idle == Idle::Wander || has_patrol);
            (
                id,
                Arrival {
                    kind,
                    faction,
                    usable,
                    at,
                    group,
                    count,
                    strolls,
                    is_offspring: false,
                    is_reborn: false,
                    node,
                },
            )
        };
        let placed = level.place.iter().zip(tree.at("place").items());
        let placed = placed.map(|(it, node)| arrival(it.kind, level.placement_faction(it), it.at, None, 1.0, node));
        let listed = level.recurring.first().map_or(level.groups.len(), |first| first.choice.first.index());
        let groups = level.groups.iter().zip(group_nodes(tree)).enumerate().filter_map(|(index, (it, node))| {
            let count = if index < listed { it.count as f32 } else { f32::INFINITY };
            (count > 0.0).then(|| arrival(it.kind, level.group_faction(it), level[it.from].at, Some(it), count, node))
        });
        let mut arrivals = Self { level, list: Vec::new(), tiles_left: Cell::new(AREA_TILES) };
        // Offspring are added once for each source, so that a field of coffins does not multiply the work.
        let mut seen = BTreeSet::new();
        for (id, arrival) in placed.chain(groups) {
            arrivals.list.push(arrival);
            let source = arrival.group.map(|group| (group.from.0, group.routes.is_empty()));
            if seen.insert((id, arrival.faction.0, source)) {
                arrivals.add_offspring(id, &usable);
            }
        }
        arrivals
    }

    /// Of the last in the list, which is of this kind.
    fn add_offspring(&mut self, id: KindId, usable: &[Components]) {
        let (level, first) = (self.level, self.list.len() - 1);
        // Each kind, and a bit for each of those that come of its death, directly or not.
        let mut family = vec![(id, 0u32)];
        for member in 0..DESCENDANTS {
            let Some(&parent) = self.list.get(first + member) else { break };
            let is_killed = self.is_hostile(&parent) || parent.dies_alone();
            let at_death = parent.kind.on_death.iter().filter(|_| is_killed).map(|&action| (action, true));
            for (action, is_at_death) in actions_of(parent.kind, parent.usable).map(|it| (it, false)).chain(at_death) {
                let Action::Spawn { kind: id, count: 1.., .. } = action else { continue };
                let child = family.iter().position(|&(known, _)| known == id).unwrap_or(family.len());
                if child == DESCENDANTS {
                    continue;
                } else if child == family.len() {
                    let (kind, usable) = (&level[id], usable[id.index()]);
                    let faction = if parent.faction == parent.kind.faction { kind.faction } else { parent.faction };
                    family.push((id, 0));
                    self.list.push(Arrival {
                        kind,
                        faction,
                        usable,
                        count: f32::INFINITY,
                        is_offspring: true,
                        ..parent
                    });
                }
                family[member].1 |= u32::from(is_at_death) << child;
            }
        }
        for through in 0..family.len() {
            let beyond = family[through].1;
            family.iter_mut().filter(|(_, heirs)| heirs >> through & 1 == 1).for_each(|(_, heirs)| *heirs |= beyond);
        }
        for (member, (_, heirs)) in family.into_iter().enumerate() {
            self.list[first + member].is_reborn = heirs >> member & 1 == 1;
        }
    }

    pub fn is_hostile(&self, arrival: &Arrival) -> bool {
        self.level.is_hostile(arrival.kind, arrival.faction)
    }

    pub fn warden(&self) -> Option<&Arrival<'a>> {
        self.list.iter().find(|arrival| arrival.usable.contains(Components::CONTROL))
    }

    /// Where it may appear: a point, or one on each tile of an area, until as many tiles have been asked for as a
    /// level may have.
    pub fn starts(&self, arrival: &Arrival) -> impl Iterator<Item = Vec2> {
        let area = arrival.group.map_or(&[][..], |group| &self.level[group.from].floor);
        let area = &area[..area.len().min(self.tiles_left.get())];
        self.tiles_left.set(self.tiles_left.get() - area.len());
        [arrival.at].into_iter().chain(area.iter().map(|patch| patch.centre()))
    }
}

impl Arrival<'_> {
    pub fn walks(&self) -> bool {
        self.kind.walks() && self.usable.contains(Components::MOVE)
    }

    pub fn is_on_route(&self) -> bool {
        self.group.is_some_and(|group| !group.routes.is_empty())
    }

    pub fn runs(&self) -> bool {
        self.is_on_route() && self.walks()
    }

    /// Whether it will be gone in time, whatever anyone does.
    pub fn leaves(&self) -> bool {
        self.runs() || self.dies_alone()
    }

    /// Whether it comes to an ability that kills it without waiting for a target.
    pub fn dies_alone(&self) -> bool {
        let unconditional = self.kind.abilities.iter().take_while(|ability| ability.within.is_none());
        self.usable.contains(Components::ABILITIES)
            && unconditional.flat_map(|ability| &ability.actions).any(|action| matches!(action, Action::Die))
    }

    /// Those that it may take while it lives.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        actions_of(self.kind, self.usable)
    }
}

fn actions_of(kind: &Kind, usable: Components) -> impl Iterator<Item = Action> {
    let mind = kind.mind.iter().filter(move |_| usable.contains(Components::MIND));
    let abilities = kind.abilities.iter().filter(move |_| usable.contains(Components::ABILITIES));
    let reactions = mind.flat_map(|mind| mind.on_spot.iter().chain(&mind.on_lose));
    reactions.chain(abilities.flat_map(|ability| &ability.actions)).copied()
}

fn usable_components(kind: &Kind) -> Components {
    // The mind may switch on the abilities, and those something else; or the other way round.
    (0..2).fold(kind.components - kind.disabled, |on, _| {
        actions_of(kind, on).fold(on, |on, action| match action {
            Action::Enable(more) => on | (more & kind.components),
            _ => on,
        })
    })
}
