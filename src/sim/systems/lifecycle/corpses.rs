//! Lays corpses, and slides the newest as rapier bodies.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::CorpsePose;
use crate::sim::physics::RigidBodies;
use crate::sim::state::{Body, Bowl, BowlRow, Bowls, CorpseRow, Corpses, Tags};
use crate::sim::time::Tick;
use glam::Vec2;
use std::ops::Range;

/// A corpse has slid nearly all the way by then, and hurts no more.
const BOWLING_TICKS: Tick = 30;

/// Returns how it lies, if it leaves one. `heading` is the way the killing hit was going, and `count` numbers them.
pub fn leave_corpse(
    ctx: TickContext,
    tags: &Tags,
    body: &Body,
    row: usize,
    at: Vec2,
    (heading, bowl): (Vec2, Option<Bowl>),
    (corpses, bowls): (&mut Corpses, &mut Bowls),
    count: &mut u64,
) -> Option<CorpsePose> {
    let (kind, facing) = (tags.kind[row], body.facing[row]);
    let corpse = ctx.level[kind].corpse.as_ref().filter(|_| tags.has(row, Components::CORPSE))?;
    let pose = if heading.dot(facing) > 0.0 { CorpsePose::FaceDown } else { CorpsePose::FaceUp };
    let (heading, mut slide) = if heading == Vec2::ZERO { (-facing, 0.0) } else { (heading, corpse.slide) };
    if let Some(Bowl { by, damage }) = bowl.filter(|_| slide > 0.0) {
        let (weapon, until) = (&ctx.level[by.weapon], ctx.clock + BOWLING_TICKS);
        slide = slide.max(weapon.range.min(100.0));
        bowls.push(BowlRow { corpse: *count, by, damage, until, pierce_left: weapon.pierce, last_victim: None });
    }
    let corpse = CorpseRow { number: *count, kind, at, heading, pose, slide, died_at: ctx.clock, is_gone: false };
    corpses.push_ring(ctx.level.rules.corpses, corpse);
    *count += 1;
    Some(pose)
}

/// Throws the corpses numbered `new`, and moves all that are still sliding.
pub fn slide_corpses(ctx: TickContext, new: Range<u64>, corpses: &mut Corpses, rigid_bodies: &mut RigidBodies) {
    let cap = u64::from(ctx.level.rules.corpses);
    let sliding_cap = cap.min(ctx.level.rules.sliding_corpses.into());
    for number in new.start.max(new.end.saturating_sub(sliding_cap))..new.end {
        let row = (number % cap) as usize;
        if corpses.slide[row] > 0.0 {
            rigid_bodies.throw(
                number,
                corpses.at[row],
                corpses.heading[row] * corpses.slide[row],
                sliding_cap as usize,
            );
        }
    }
    rigid_bodies.step_slides(ctx.map, |number, at| {
        let row = (number % cap) as usize;
        let is_still_there = corpses.number[row] == number;
        if is_still_there {
            corpses.move_to(row, at);
        }
        is_still_there
    });
}
