//! What the bot knows: the few things on the screen that matter most, and the dots on the minimap.

use glam::Vec2;

use super::bullet_threats::BulletThreats;
use super::context::BotContext;
use super::objectives::is_ward;
use crate::content::{Action, Bans, Components, Kind, Level, Occasion, Outline};
use crate::sim::{ActorId, Status, Tick, ticks};

/// Nobody keeps track of more than this many of each sort, so the nearest are kept.
const MAX_TRACKED: usize = 20;
/// Friends are minded this far away, which is further than the warden's bullets fly.
const FRIEND_RANGE: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub id: ActorId,
    /// Good until the next tick.
    pub row: usize,
    pub distance: f32,
}

impl Seen {
    pub fn of(ctx: BotContext, row: usize) -> Seen {
        let actors = &ctx.sim.world().actors;
        Seen { id: actors.tags.id[row], row, distance: actors.body.at[row].distance(ctx.at) }
    }
}

/// The nearest few, nearest first.
#[derive(Default)]
pub(super) struct Nearest(Vec<Seen>);

impl Nearest {
    fn offer(&mut self, seen: Seen) {
        if self.0.len() == MAX_TRACKED && self.0.pop_if(|last| last.distance > seen.distance).is_none() {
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
pub(super) struct Perception {
    /// Hostiles on the screen for long enough to have been noticed.
    pub foes: Nearest,
    pub foes_on_screen: u32,
    /// Those of the protected who can be hurt, and whatever would blow up beside a hostage.
    pub friends: Nearest,
    /// Fixed bodies that are not hostile, which stop both feet and rounds.
    pub fixtures: Nearest,
    pub bullet_threats: BulletThreats,
    /// From the minimap: the nearest hostile that is not on a route, and the nearest of those that a wave brought.
    pub nearest_off_route: Option<Seen>,
    pub nearest_hunter: Option<Seen>,
    /// By slot: the generation that was last on the screen, and since when.
    appeared: Vec<(u32, Tick)>,
}

impl Perception {
    pub fn look(&mut self, ctx: BotContext) {
        let (level, actors) = (ctx.level, &ctx.sim.world().actors);
        let protects = level[actors.tags.faction[ctx.row]].protects;
        [&mut self.foes, &mut self.friends, &mut self.fixtures].into_iter().for_each(|list| list.0.clear());
        (self.foes_on_screen, self.nearest_off_route, self.nearest_hunter) = (0, None, None);
        for row in (0..actors.len()).filter(|&row| row != ctx.row) {
            let seen = Seen::of(ctx, row);
            if actors.tags.status[row].contains(Status::HOSTILE) && !is_ward(ctx, row) {
                self.note_hostile(ctx, seen);
            } else if seen.distance < FRIEND_RANGE && actors.tags.components[row].contains(Components::BODY) {
                if actors.tags.can_be_hurt(row)
                    && (protects.contains(actors.tags.faction[row]) || endangers_friends(ctx, row) || is_ward(ctx, row))
                {
                    // The precious count as nearer than they are, so that no crowd of allies makes the bot forget them.
                    self.friends
                        .offer(Seen { distance: if is_precious(ctx, row) { 0.0 } else { seen.distance }, ..seen });
                }
                if !actors.tags.components[row].contains(Components::MOVE) && ctx.is_on_screen(actors.body.at[row]) {
                    self.fixtures.offer(seen);
                }
            }
        }
        self.bullet_threats.look(ctx);
    }

    fn note_hostile(&mut self, ctx: BotContext, seen: Seen) {
        let actors = &ctx.sim.world().actors;
        let keep_nearer =
            |kept: &mut Option<Seen>| *kept = kept.filter(|kept| kept.distance <= seen.distance).or(Some(seen));
        if actors.steering.route[seen.row].is_none() {
            keep_nearer(&mut self.nearest_off_route);
            if actors.record.wave[seen.row].is_some() {
                keep_nearer(&mut self.nearest_hunter);
            }
        }
        if !ctx.is_on_screen(actors.body.at[seen.row]) {
            return;
        }
        self.foes_on_screen += 1;
        let slot = seen.id.slot as usize;
        if slot >= self.appeared.len() {
            self.appeared.resize(slot.max(actors.len()) * 2 + 1, (0, 0));
        }
        let (generation, since) = &mut self.appeared[slot];
        if *generation != seen.id.generation.get() {
            (*generation, *since) = (seen.id.generation.get(), ctx.now);
        }
        if ctx.now - *since >= ticks(ctx.limits.reaction) {
            self.foes.offer(seen);
        }
    }

    /// The fixture that a line first needs to get past, if any.
    pub fn fixture_between(&self, ctx: BotContext, from: Vec2, to: Vec2, margin: f32) -> Option<Seen> {
        let world = ctx.sim.world();
        let line = to - from;
        self.fixtures.iter().copied().find(|fixture| {
            let Some(row) = world.actors.row(fixture.id) else { return false };
            let Some(body) = ctx.level[world.actors.tags.kind[row]].body else { return false };
            let offset = world.actors.body.at[row] - from;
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
pub(super) fn is_breakable(ctx: BotContext, row: usize) -> bool {
    let actors = &ctx.sim.world().actors;
    let is_protected = ctx.level[actors.tags.faction[ctx.row]].protects.contains(actors.tags.faction[row]);
    actors.tags.can_be_hurt(row) && !is_protected && !is_precious(ctx, row)
}

/// Whether its death loses the night.
pub(super) fn is_precious(ctx: BotContext, row: usize) -> bool {
    ctx.sim.world().actors.tags.has(row, Components::HOSTAGE) || is_ward(ctx, row)
}

/// The splash and the damage of the blast that a kind ends in, whether by dying or by its own doing.
pub(super) fn blast_of(level: &Level, kind: &Kind) -> Option<(f32, f32)> {
    let of_traits = kind.traits.iter().flat_map(|&buff| &level[buff].reactions[Occasion::Death as usize]);
    let mut actions = kind.on_death.iter().chain(of_traits).chain(kind.abilities.iter().flat_map(|it| &it.actions));
    actions.find_map(|action| match *action {
        Action::Blast(weapon) => Some((level[weapon].splash, level[weapon].damage[1])),
        _ => None,
    })
}

/// The radius and the seconds for which a kind puts out towers, whether by its own doing or on being hurt.
pub(super) fn silences(level: &Level, kind: &Kind) -> Option<(f32, f32)> {
    let mut actions = kind.actions().chain(kind.traits.iter().flat_map(|&buff| level[buff].actions()));
    actions.find_map(|action| match action {
        Action::Afflict { buff, seconds, radius } if level[buff].boost.forbids.contains(Bans::FIRING) => {
            Some((radius, seconds))
        }
        _ => None,
    })
}

/// Whether an actor would take the warden or a hostage with it.
pub(super) fn endangers_friends(ctx: BotContext, row: usize) -> bool {
    let world = ctx.sim.world();
    blast_of(ctx.level, &ctx.level[world.actors.tags.kind[row]]).is_some_and(|(splash, _)| {
        let hostages = world.counts.hostages.iter().filter_map(|&id| world.actors.row(id));
        hostages
            .chain([ctx.row])
            .any(|other| world.actors.body.at[other].distance(world.actors.body.at[row]) < splash + 1.0)
    })
}
