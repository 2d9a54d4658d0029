//! The `spawn` action: beside whoever takes it, or at a spawner.

use crate::content::{End, KindId, RouteId, SpawnerId};
use crate::sim::context::TickContext;
use crate::sim::rng::random_heading;
use crate::sim::state::{Actors, Cause, RouteStart, Scaling, Spawn, Status};
use crate::sim::systems::geometry::{footing, spawn_point};
use crate::sim::systems::movement::switch_route;
use fastrand::Rng;
use glam::Vec2;

/// How far from their parent the spawned appear.
const SPAWN_SPREAD: f32 = 0.45;

pub struct Order {
    pub kind: KindId,
    pub parent: Option<usize>,
    pub cause: Cause,
    /// Where they appear if there is no spawner.
    pub at: Vec2,
    pub spawner: Option<SpawnerId>,
    pub route: Option<RouteId>,
}

impl Order {
    /// `None` if there is nowhere for it to appear, or a built-in buff names what the level has made its warden.
    pub fn next(&self, ctx: TickContext, actors: &Actors, rng: &mut Rng) -> Option<Spawn> {
        let (kind, facing) = (Some(&ctx.level[self.kind]).filter(|kind| kind.control.is_none())?, random_heading(rng));
        let (route, at) = match self.spawner {
            Some(spawner) => self.at_spawner(ctx, spawner, rng),
            None => self.beside(ctx, actors, self.parent?, facing * SPAWN_SPREAD * rng.f32()),
        };
        let mut spawn = Spawn { facing, route, ..Spawn::new(self.kind, at) };
        if let Some(parent) = self.parent.filter(|_| self.cause != Cause::Trigger) {
            // It inherits its parent's wave and scaling, and its side if the parent has changed sides.
            let Actors { tags, record, .. } = actors;
            let has_turned = tags.faction[parent] != ctx.level[tags.kind[parent]].faction;
            spawn.faction = has_turned.then_some(tags.faction[parent]);
            spawn.scaling =
                if ctx.edition.offspring_inherit_scaling() { record.scaling[parent] } else { Scaling::NONE };
            (spawn.wave, spawn.summoned) = (record.wave[parent], true);
        }
        // No wave will send these hunting when play stalls, so they do it from the start.
        let is_sent = (self.spawner.is_some() || self.cause != Cause::Own) && route.is_none() && kind.walks();
        spawn.hunts =
            is_sent && (kind.mind.is_none() || ctx.level.is_hostile(kind, spawn.faction.unwrap_or(kind.faction)));
        Some(spawn)
    }

    fn at_spawner(&self, ctx: TickContext, spawner: SpawnerId, rng: &mut Rng) -> (Option<RouteStart>, Vec2) {
        let (level, at) = (ctx.level, spawn_point(&ctx.level[spawner], rng));
        let start = self.route.map(|route| level.route_for(route, level[self.kind].flies)).map(|route| {
            let backward = level.farther_end(route, level[spawner].at) == End::Start;
            RouteStart { route, along: level.join_along(None, route, at), backward }
        });
        (start, at)
    }

    /// It takes over its parent's route, direction and progress.
    fn beside(&self, ctx: TickContext, actors: &Actors, parent: usize, scatter: Vec2) -> (Option<RouteStart>, Vec2) {
        let (Actors { tags, steering, motion, .. }, flies) = (actors, ctx.level[self.kind].flies);
        let may_be_aloft = tags.flies(parent) || matches!(self.cause, Cause::Buff(_));
        let from = if may_be_aloft && !flies { footing(ctx, self.at) } else { self.at };
        let at = ctx.for_mover(flies).map.slide(from, scatter, 0.1);
        let Some(id) = steering.route[parent].filter(|_| self.cause != Cause::Trigger) else { return (None, at) };
        let (route, along) = (&ctx.level[id].route, motion.along[parent]);
        let along = (along + scatter.dot(route.heading(along))).clamp(0.0, route.length);
        let start = RouteStart { route: id, along, backward: tags.status[parent].contains(Status::BACKWARD) };
        switch_route(ctx, start, flies, at)
    }
}
