//! Everyone who comes on to the map: the placed, the groups, what triggers bring, and what those spawn or become.

use crate::content::json::Node;
use crate::content::level::{Action, Components, End, FactionId, Group, Idle, Kind, KindId, Level, RouteId};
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
    pub warden_passes_walls: bool,
    warden: Option<usize>,
    tiles_left: Cell<usize>,
}

/// A placed actor, a group, or the offspring of one of those.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub id: KindId,
    pub kind: &'a Kind,
    pub faction: FactionId,
    /// The components that are on at first, or that one of its actions can switch on.
    pub usable: Components,
    pub at: Vec2,
    pub group: Option<&'a Group>,
    /// The first wave that it holds open, and whether that ends on time all the same.
    pub wave: Option<u32>,
    pub is_timed: bool,
    pub has_route: bool,
    /// Whether a wave or an action sends it after its prey.
    pub is_sent: bool,
    /// Whether it may appear anywhere in the area of its group's spawner.
    pub is_scattered: bool,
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
            Arrival {
                id,
                kind,
                faction,
                usable,
                at,
                group,
                wave: None,
                is_timed: false,
                has_route: group.is_some_and(|group| !group.routes.is_empty()),
                is_sent: group.is_some(),
                is_scattered: true,
                count,
                strolls,
                is_offspring: false,
                is_reborn: false,
                node,
            }
        };
        let placed = level.place.iter().zip(tree.at("place").items());
        let placed = placed.map(|(it, node)| arrival(it.kind, level.placement_faction(it), it.at, None, 1.0, node));
        let waves = level.waves_of_groups();
        let listed = level.recurring.first().map_or(level.groups.len(), |first| first.choice.first.index());
        let groups = level.groups.iter().zip(group_nodes(tree)).enumerate().filter_map(|(index, (it, node))| {
            let count = if index < listed { it.count as f32 } else { f32::INFINITY };
            let is_timed = index < listed && level.wave(waves[index]).is_some_and(|wave| wave.lasts.is_some());
            let arrival = arrival(it.kind, level.group_faction(it), level[it.from].at, Some(it), count, node);
            (count > 0.0).then_some(Arrival { wave: Some(waves[index]).filter(|_| !it.support), is_timed, ..arrival })
        });
        let actions = level.triggers.iter().zip(tree.at("triggers").items());
        let actions = actions.flat_map(|(trigger, node)| trigger.actions.iter().zip(node.at("do").items()));
        let beside_warden = level.place.iter().find(|it| level[it.kind].control.is_some()).map(|it| it.at);
        let brought = actions.filter_map(|(&action, node)| {
            let Action::Spawn { kind, count: 1.., at, route } = action else { return None };
            let at = at.map(|spawner| level[spawner].at).or(beside_warden)?;
            let arrival = arrival(kind, level[kind].faction, at, None, f32::INFINITY, node);
            Some(Arrival { has_route: route.is_some(), is_sent: true, is_offspring: true, ..arrival })
        });
        let mut arrivals = Self {
            level,
            list: Vec::new(),
            warden_passes_walls: false,
            warden: None,
            tiles_left: Cell::new(AREA_TILES),
        };
        // Offspring are added once for each source, so that a field of coffins does not multiply the work.
        let mut seen = BTreeSet::new();
        for arrival in placed.chain(groups).chain(brought) {
            arrivals.list.push(arrival);
            let source = (arrival.group.map(|group| group.from), arrival.has_route, arrival.is_timed);
            if seen.insert((arrival.id, arrival.faction.0, source)) {
                arrivals.add_offspring(arrival.id, &usable);
            }
        }
        arrivals.warden = arrivals.list.iter().position(|arrival| arrival.usable.contains(Components::CONTROL));
        let lent = level.trigger_actions().chain(level.buff_actions());
        arrivals.warden_passes_walls =
            arrivals.warden().is_some_and(Arrival::passes_walls) || { lent }.any(is_teleport);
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
            let forms = parent.kind.later_forms().map(|kind| Action::Spawn { kind, count: 1, at: None, route: None });
            let in_life = actions_of(parent.kind, parent.usable).chain(forms).map(|it| (it, false));
            for (action, is_at_death) in in_life.chain(at_death) {
                let Action::Spawn { kind: id, count: 1.., at, route } = action else { continue };
                let parent = at.map_or(parent, |spawner| Arrival {
                    at: level[spawner].at,
                    has_route: route.is_some(),
                    is_sent: true,
                    is_scattered: false,
                    ..parent
                });
                let child = family.iter().position(|&(known, _)| known == id).unwrap_or(family.len());
                if child == DESCENDANTS {
                    continue;
                } else if child == family.len() {
                    let (kind, usable) = (&level[id], usable[id.index()]);
                    let faction = if parent.faction == parent.kind.faction { kind.faction } else { parent.faction };
                    family.push((id, 0));
                    self.list.push(Arrival {
                        id,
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

    /// Each kind that arrives, once.
    pub fn kinds(&self) -> impl Iterator<Item = &'a Kind> + use<'a> {
        let (level, ids) = (self.level, self.list.iter().map(|it| it.id).collect::<BTreeSet<_>>());
        ids.into_iter().map(move |id| &level[id])
    }

    pub fn is_hostile(&self, arrival: &Arrival) -> bool {
        self.level.is_hostile(arrival.kind, arrival.faction)
    }

    pub fn warden(&self) -> Option<&Arrival<'a>> {
        self.list.get(self.warden?)
    }

    /// Where it may appear: a point, or one on each tile of an area, until as many tiles have been asked for as a
    /// level may have.
    pub fn starts(&self, arrival: &Arrival) -> impl Iterator<Item = Vec2> {
        let area =
            arrival.group.filter(|_| arrival.is_scattered).map_or(&[][..], |group| &self.level[group.from].floor);
        let area = &area[..area.len().min(self.tiles_left.get())];
        self.tiles_left.set(self.tiles_left.get() - area.len());
        [arrival.at].into_iter().chain(area.iter().map(|patch| patch.centre()))
    }
}

impl Arrival<'_> {
    pub fn walks(&self) -> bool {
        self.kind.walks() && self.usable.contains(Components::MOVE)
    }

    pub fn passes_walls(&self) -> bool {
        self.walks() && self.kind.flies || self.actions().any(is_teleport)
    }

    /// A runner whose every route has a shut gate on it stands before the first, and runs no more.
    pub fn held_by_gates(self, level: &Level, is_shut: impl Fn(usize) -> bool) -> Self {
        let Some(group) = self.group.filter(|_| self.has_route && !self.is_offspring && !self.passes_walls()) else {
            return self;
        };
        let stop = |&id: &RouteId| {
            let shut = || level[id].crossings.iter().filter(|it| is_shut(it.gate.index()));
            shut().next()?;
            let (_, end) = level.destination(group, id);
            let joins = level.spawners_pass(group, id, end);
            let edges = shut().map(|it| if end == End::Start { it.to + 0.4 } else { it.from - 0.4 });
            let ahead = edges.filter(|&edge| !end.is_later(joins, edge));
            Some(level[id].route.centre(ahead.min_by(|a, b| (a - joins).abs().total_cmp(&(b - joins).abs()))?))
        };
        match group.routes.iter().map(stop).collect::<Option<Vec<_>>>() {
            Some(stops) => Self { at: stops[0], has_route: false, is_sent: false, is_scattered: false, ..self },
            None => self,
        }
    }

    pub fn runs(&self) -> bool {
        self.has_route && self.walks()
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
    let phases = kind.phases.iter().flat_map(|phase| &phase.actions);
    reactions.chain(abilities.flat_map(|ability| &ability.actions)).chain(phases).copied()
}

fn is_teleport(action: Action) -> bool {
    matches!(action, Action::Teleport(_))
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
