//! Runners wait at a shut gate, since their route was laid with it open.

use crate::content::{Crossing, NamedRoute};
use crate::sim::context::TickContext;

/// The crowd holds runners back within this many tiles of a shut gate, so that they queue and do not heap up.
const QUEUE: f32 = 4.0;
const CLEARANCE: f32 = 0.05;

fn shut_crossings(ctx: TickContext, named: &NamedRoute) -> impl Iterator<Item = Crossing> {
    named.crossings.iter().copied().filter(move |crossing| ctx.ground.is_shut(crossing.gate))
}

/// How far along its route a runner gets that makes for `to`. One that is in a gate leaves it by the nearer side.
#[inline]
pub fn stop_at_gates(ctx: TickContext, named: &NamedRoute, radius: f32, from: f32, to: f32) -> f32 {
    let (gap, length) = (radius.min(0.45) + CLEARANCE, named.route.length);
    shut_crossings(ctx, named).fold(to, |to, gate| {
        // A gate over an end of the route has only the one side.
        let is_before = gate.to > length - CLEARANCE || gate.from > CLEARANCE && from <= gate.from.midpoint(gate.to);
        if is_before { to.min((gate.from - gap).max(0.0)) } else { to.max((gate.to + gap).min(length)) }
    })
}

/// `forward` is 1 for a runner bound for the route's end, and -1 for its start.
#[inline]
pub fn is_queueing(ctx: TickContext, named: &NamedRoute, along: f32, forward: f32) -> bool {
    shut_crossings(ctx, named)
        .any(|gate| (0.0..QUEUE).contains(&if forward > 0.0 { gate.from - along } else { along - gate.to }))
}
