//! Warns of a fixed body on a route. Runners are never held up, so it looks like a barrier and is none.

use super::arrivals::{Arrival, Arrivals};
use crate::content::diagnostics::{Report, quote};
use crate::content::level::{Components, End, RouteId};
use crate::map::{tile_of, tiles_between};
use std::collections::BTreeSet;

/// A body this near to the middle of a route is run through, and not just brushed.
const MARGIN: f32 = 0.15;
const STEP: f32 = 0.25;

pub fn warn(arrivals: &Arrivals, report: &mut Report) {
    let (level, map) = (arrivals.level, &arrivals.level.map);
    let is_fixed = |it: &&Arrival| {
        let is_solid = (it.kind.components - it.kind.disabled).contains(Components::BODY);
        is_solid && it.group.is_none() && !it.is_offspring && !it.usable.contains(Components::MOVE)
    };
    let bodies: Vec<_> =
        arrivals.list.iter().filter(is_fixed).filter_map(|it| Some((it, it.kind.body?.outline))).collect();
    if bodies.is_empty() || level.routes.is_empty() {
        return;
    }
    // By tile, one of the bodies that come near it.
    let mut near = vec![u32::MAX; map.size().element_product() as usize];
    for ((body, outline), number) in bodies.iter().zip(0..) {
        let tiles =
            tiles_between(tile_of(body.at - outline.half_size()), tile_of(body.at + outline.half_size() - 0.01));
        tiles.filter_map(|tile| map.index(tile)).for_each(|tile| near[tile] = number);
    }
    let crossings = |id: RouteId| {
        let (route, bodies, near) = (&level[id].route, &bodies, &near);
        let steps = (0..=(route.length / STEP) as u32).map(|step| step as f32 * STEP);
        steps.filter_map(move |along| {
            let at = route.centre(along);
            let &(body, outline) = bodies.get(near[map.index(tile_of(at))?] as usize)?;
            outline.covers(at - body.at, MARGIN).then_some((along, body))
        })
    };
    let crossed: Vec<Vec<_>> =
        (0..level.routes.len()).map(|id| crossings(RouteId(id as u16)).take(1000).collect()).collect();
    let mut tried = BTreeSet::new();
    for runner in arrivals.list.iter().filter(|it| it.walks() && it.usable.contains(Components::BODY)) {
        let Some((group, id)) = runner.group.and_then(|group| Some((group, group.route?))) else { continue };
        let run = (id.0, group.from.0, group.toward.map(|end| end == End::Start), runner.faction.0);
        if crossed[id.index()].is_empty() || !tried.insert(run) {
            continue;
        }
        let Some((_, end)) = level.destination(group) else { continue };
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
