//! Warns of what would leave a night stuck or empty. Where it cannot tell it is silent, since a false warning teaches
//! people to ignore them.

mod arrivals;
mod arsenal;
mod bodies;
mod ground;
mod hostages;
mod hostiles;
mod outlook;
mod reach;
mod routes;
mod script;
mod waves;

use crate::content::diagnostics::Report;
use crate::content::json::Node;
use crate::content::level::Level;
use arrivals::{Arrival, Arrivals};
use bodies::FixedBodies;
use ground::Ground;
use outlook::{NEVER, Outlook, Stage};

/// Each costs a pass over the map, so only the first few stages at which gates open are looked at on their own.
const STAGES: usize = 4;

pub fn warn(level: &Level, tree: &Node, report: &mut Report) {
    let arrivals = Arrivals::of(level, tree);
    let (bodies, outlook) = (FixedBodies::of(&arrivals), Outlook::of(&arrivals));
    routes::warn(&arrivals, &bodies, report);
    waves::warn(&arrivals, tree, report);
    script::warn(&arrivals, &outlook, tree, report);
    if outlook.may_be_won {
        return;
    }
    // A wave must end with the gates that can be open by then. Those who are in no wave have until the end.
    let mut openings: Vec<Stage> = outlook.gates.iter().copied().filter(|&stage| stage > 1 && stage != NEVER).collect();
    openings.sort_unstable();
    openings.dedup();
    let mut first = 1;
    for until in openings.into_iter().take(STAGES).chain([NEVER]) {
        let is_shut = |gate: usize| outlook.gates[gate] >= until;
        let walled = (0..level.gates.len()).any(is_shut).then(|| level.map_with_gates(is_shut));
        let ground = &Ground::of(&arrivals, &bodies, walled.as_ref().unwrap_or(&level.map));
        let is_due = |it: &&Arrival| it.wave.map_or(until == NEVER, |wave| (first..until).contains(&wave));
        hostiles::warn(
            &arrivals,
            arrivals.list.iter().filter(is_due).map(|it| it.held_by_gates(level, is_shut)),
            ground,
            report,
        );
        if until == NEVER {
            hostages::warn(&arrivals, ground, report);
        }
        first = until;
    }
}
