//! What the bot knows: the few things on the screen that matter most, and the dots on the minimap.

use glam::Vec2;

use super::Scene;
use super::crossfire::Crossfire;
use crate::content::{Action, Components, Kind, Level, Outline};
use crate::sim::{ActorId, Status, Tick, ticks};

/// Nobody keeps track of more than this many of each sort, so the nearest are kept.
const SPAN: usize = 20;
/// Friends are minded this far away, which is further than the warden's rounds fly.
const FRIEND_RANGE: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub id: ActorId,
    /// Good until the next tick.
    pub row: usize,
    pub distance: f32,
}

impl Seen {
    pub fn of(scene: Scene, row: usize) -> Seen {
        let actors = &scene.sim.world().actors;
        Seen { id: actors.id[row], row, distance: actors.at[row].distance(scene.at) }
    }
}

/// The nearest few, nearest first.
#[derive(Default)]
pub(super) struct Nearest(Vec<Seen>);

impl Nearest {
    fn offer(&mut self, seen: Seen) {
        if self.0.len() == SPAN && self.0.pop_if(|last| last.distance > seen.distance).is_none() {
            return;
        }
        self.0.insert(self.0.partition_point(|other| other.distance <= seen.distance), seen);
    }
}

impl std::ops::Deref for Nearest {
    type Target = [Seen];

    fn deref(&self) -> &[Seen] {
        &self.0
    }
}

#[derive(Default)]
pub(super) struct Watch {
    /// Hostiles on the screen for long enough to have been noticed.
    pub foes: Nearest,
    pub foes_on_screen: u32,
    /// Those of the protected who can be hurt, and whatever would blow up beside a hostage.
    pub friends: Nearest,
    /// Fixed bodies that are not hostile, which stop both feet and rounds.
    pub fixtures: Nearest,
    pub crossfire: Crossfire,
    /// From the minimap: the nearest hostile that is not on a route, and the nearest of those that a wave brought.
    pub nearest_lurker: Option<Seen>,
    pub nearest_raider: Option<Seen>,
    /// By slot: the life that was last on the screen, and since when.
    appeared: Vec<(u32, Tick)>,
}

impl Watch {
    pub fn look(&mut self, scene: Scene) {
        let (level, actors) = (scene.level, &scene.sim.world().actors);
        let protects = level[actors.faction[scene.row]].protects;
        [&mut self.foes, &mut self.friends, &mut self.fixtures].into_iter().for_each(|list| list.0.clear());
        (self.foes_on_screen, self.nearest_lurker, self.nearest_raider) = (0, None, None);
        for row in (0..actors.len()).filter(|&row| row != scene.row) {
            let seen = Seen::of(scene, row);
            if actors.status[row].contains(Status::HOSTILE) {
                self.note_hostile(scene, seen);
            } else if seen.distance < FRIEND_RANGE && actors.has[row].contains(Components::BODY) {
                if actors.can_be_hurt(row) && (protects.contains(actors.faction[row]) || imperils_friends(scene, row)) {
                    // A hostage counts as nearer than it is, so that no crowd of allies makes the bot forget it.
                    let is_hostage = actors.has[row].contains(Components::HOSTAGE);
                    self.friends.offer(Seen { distance: if is_hostage { 0.0 } else { seen.distance }, ..seen });
                }
                if !actors.has[row].contains(Components::MOVE) && scene.is_on_screen(actors.at[row]) {
                    self.fixtures.offer(seen);
                }
            }
        }
        self.crossfire.look(scene);
    }

    fn note_hostile(&mut self, scene: Scene, seen: Seen) {
        let actors = &scene.sim.world().actors;
        let keep_nearer =
            |kept: &mut Option<Seen>| *kept = kept.filter(|kept| kept.distance <= seen.distance).or(Some(seen));
        if actors.route[seen.row].is_none() {
            keep_nearer(&mut self.nearest_lurker);
            if actors.member[seen.row].is_some() {
                keep_nearer(&mut self.nearest_raider);
            }
        }
        if !scene.is_on_screen(actors.at[seen.row]) {
            return;
        }
        self.foes_on_screen += 1;
        let slot = seen.id.slot as usize;
        if slot >= self.appeared.len() {
            self.appeared.resize(slot.max(actors.len()) * 2 + 1, (0, 0));
        }
        let (life, since) = &mut self.appeared[slot];
        if *life != seen.id.life.get() {
            (*life, *since) = (seen.id.life.get(), scene.now);
        }
        if scene.now - *since >= ticks(scene.limits.reaction) {
            self.foes.offer(seen);
        }
    }

    /// The fixture that a line first needs to get past, if any.
    pub fn fixture_between(&self, scene: Scene, from: Vec2, to: Vec2, margin: f32) -> Option<Seen> {
        let world = scene.sim.world();
        let line = to - from;
        self.fixtures.iter().copied().find(|fixture| {
            let Some(row) = world.directory.row(fixture.id) else { return false };
            let Some(body) = scene.level[world.actors.kind[row]].body else { return false };
            let offset = world.actors.at[row] - from;
            let half = body.outline.half_size();
            let half_width = match body.outline {
                Outline::Round { radius } => radius * line.length(),
                Outline::Box { .. } => half.dot(line.perp().abs()),
            };
            (0.0..line.length_squared()).contains(&line.dot(offset))
                && line.perp_dot(offset).abs() < half_width + margin * line.length()
        })
    }
}

/// Whether the bot may shoot a fixture to pieces.
pub(super) fn is_breakable(scene: Scene, row: usize) -> bool {
    let actors = &scene.sim.world().actors;
    let is_protected = scene.level[actors.faction[scene.row]].protects.contains(actors.faction[row]);
    actors.can_be_hurt(row) && !is_protected && !actors.has[row].contains(Components::HOSTAGE)
}

/// The splash and the damage of the blast that a kind ends in, whether by dying or by its own doing.
pub(super) fn blast_of(level: &Level, kind: &Kind) -> Option<(f32, f32)> {
    let mut actions = kind.on_death.iter().chain(kind.abilities.iter().flat_map(|ability| &ability.actions));
    actions.find_map(|action| match *action {
        Action::Blast(weapon) => Some((level[weapon].splash, level[weapon].damage[1])),
        _ => None,
    })
}

/// Whether an actor would take the warden or a hostage with it.
pub(super) fn imperils_friends(scene: Scene, row: usize) -> bool {
    let world = scene.sim.world();
    blast_of(scene.level, &scene.level[world.actors.kind[row]]).is_some_and(|(splash, _)| {
        let hostages = world.census.hostages.iter().filter_map(|&id| world.directory.row(id));
        hostages.chain([scene.row]).any(|other| world.actors.at[other].distance(world.actors.at[row]) < splash + 1.0)
    })
}
