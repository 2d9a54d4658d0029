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

pub fn warn(level: &Level, tree: &Node, report: &mut Report) {
    let arrivals = Arrivals::of(level, tree);
    let bodies = FixedBodies::of(&arrivals);
    let obstructed = ground::with_lasting_obstacles(&arrivals, &bodies);
    let ground = obstructed.as_ref().unwrap_or(&level.map);
    hostiles::warn(&arrivals, &bodies, ground, report);
    hostages::warn(&arrivals, ground, report);
    routes::warn(&arrivals, &bodies, report);
    waves::warn(&arrivals, tree, report);
}
