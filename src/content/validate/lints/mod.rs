//! Warns of what would leave a night stuck or empty. Where it cannot tell it is silent, since a false warning teaches
//! people to ignore them.

mod arrivals;
mod arsenal;
mod bodies;
mod ground;
mod hostages;
mod hostiles;
mod reach;
mod routes;
mod waves;

use crate::content::diagnostics::Report;
use crate::content::json::Node;
use crate::content::level::Level;
use arrivals::Arrivals;
use bodies::FixedBodies;
use ground::Ground;

pub fn warn(level: &Level, tree: &Node, report: &mut Report) {
    let arrivals = Arrivals::of(level, tree);
    let bodies = FixedBodies::of(&arrivals);
    let ground = &Ground::of(&arrivals, &bodies);
    hostiles::warn(&arrivals, ground, report);
    hostages::warn(&arrivals, ground, report);
    routes::warn(&arrivals, &bodies, report);
    waves::warn(&arrivals, tree, report);
}
