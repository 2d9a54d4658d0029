//! Warns of a fixed body on a route. Runners are never held up, so it looks like a barrier and is none.

use super::arrivals::Arrivals;
use super::bodies::FixedBodies;
use crate::content::diagnostics::{Report, quote};
use crate::content::level::{Components, End, RouteId};
use std::collections::BTreeSet;

/// A body this near to the middle of a route is run through, and not just brushed.
const MARGIN: f32 = 0.15;
const STEP: f32 = 0.25;

pub fn warn(arrivals: &Arrivals, bodies: &FixedBodies, report: &mut Report) {
    let level = arrivals.level;
    if bodies.list.is_empty() {
        return;
    }
    let crossings = |id: RouteId| {
        let route = &level[id].route;
        let steps = (0..=(route.length / STEP) as u32).map(|step| step as f32 * STEP);
        steps.filter_map(|along| Some((along, bodies.covering(route.centre(along), MARGIN)?.actor)))
    };
    let crossed: Vec<Vec<_>> =
        (0..level.routes.len()).map(|id| crossings(RouteId(id as u16)).take(1000).collect()).collect();
    let mut tried = BTreeSet::new();
    let runners =
        arrivals.list.iter().filter(|it| it.walks() && !it.kind.flies && it.usable.contains(Components::BODY));
    let runners = runners.filter_map(|runner| Some((runner, runner.group.filter(|group| !level[group.kind].flies)?)));
    for (runner, group, &id) in
        runners.flat_map(|(runner, group)| group.routes.iter().map(move |id| (runner, group, id)))
    {
        let run = (id.0, group.from.0, group.toward.map(|end| end == End::Start), runner.faction.0);
        if crossed[id.index()].is_empty() || !tried.insert(run) {
            continue;
        }
        let (_, end) = level.destination(group, id);
        let joins = level.spawners_pass(group, id, end);
        for (_, body) in crossed[id.index()].iter().filter(|&&(along, body)| {
            !end.is_later(joins, along) && !level.opens_for(body.kind, body.faction, runner.faction)
        }) {
            let (name, route) = (quote(&body.kind.name), quote(&level[id].name));
            let warning =
                report.warning(body.node.span, format!("runners on the route {route} pass through this {name}"));
            warning.help("no body holds up a runner: move it, or lead the route round it");
        }
    }
}
