//! Fits gates to the map, and finds where routes pass through them.

use super::places::{sized, tile_bounds};
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Area, Crossing, Gate, GateId, NamedRoute, Spawner};
use crate::content::limits::{CROSSINGS, GATED_MAP_TILES};
use crate::content::lower::{UncheckedLevel, intact};
use crate::map::{Map, Tile, tiles_between};
use glam::Vec2;

pub fn check(
    level: &UncheckedLevel,
    map: &Map,
    spawners: &[Spawner],
    routes: &mut [NamedRoute],
    tree: &Node,
    report: &mut Report,
) -> Option<Vec<Gate>> {
    if !level.gates.0.is_empty() && map.size().element_product() > GATED_MAP_TILES {
        return report
            .fail(tree.at("gates").span, format!("a map with gates may have at most {GATED_MAP_TILES} tiles"));
    }
    let gates: Vec<_> = level.gates.intact(tree.at("gates")).map(|(gate, node)| fit(gate, map, node, report)).collect();
    let gates: Vec<_> = gates.into_iter().collect::<Option<_>>()?;
    for (placement, node) in intact(&level.place, tree.at("place")) {
        if let Some(gate) = gates.iter().find(|gate| !gate.starts_open && gate.area.contains(placement.at)) {
            let (name, gate) = (quote(level.kinds.name(placement.kind.index())), quote(&gate.name));
            report.error(node.at("at").span, format!("this {name}, at {}, is in the shut gate {gate}", placement.at));
        }
    }
    for (index, spawner) in spawners.iter().enumerate().filter(|(_, spawner)| spawner.floor.is_empty()) {
        if let Some(gate) = gates.iter().find(|gate| gate.area.contains(spawner.at)) {
            let message = format!("the spawner {} is in the gate {}", quote(&spawner.name), quote(&gate.name));
            report.error(tree.at("spawners").nth(index).span, message).help("move it to one side");
        }
    }
    for (index, named) in routes.iter_mut().enumerate() {
        let each = gates.iter().zip(0..).flat_map(|(gate, id)| crossings(&named.route.path, GateId(id), gate.area));
        named.crossings = each.take(CROSSINGS + 1).collect();
        if named.crossings.len() > CROSSINGS {
            let message = format!("the route {} passes through gates more than {CROSSINGS} times", quote(&named.name));
            report.error(tree.at("routes").nth(index).span, message);
        }
    }
    Some(gates)
}

fn fit(gate: &Gate, map: &Map, node: &Node, report: &mut Report) -> Option<Gate> {
    let (span, name) = (node.at("rect").span, quote(&gate.name));
    let (low, high) = tile_bounds(map, sized(gate.area, node.at("rect"), report)?);
    if tiles_between(low, high - 1).all(|tile| map.tile(tile) == Tile::Wall) {
        let error = report.error(span, format!("the gate {name} covers only wall, or lies outside the map"));
        error.help("draw floor under it, since the map shows every gate open");
        return None;
    }
    Some(Gate { area: Area { min: low.as_vec2(), max: high.as_vec2() }, ..gate.clone() })
}

fn crossings(path: &[Vec2], gate: GateId, area: Area) -> Vec<Crossing> {
    let (mut found, mut walked) = (Vec::<Crossing>::new(), 0.0);
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        if let Some([from, to]) = clip(leg[0], leg[1], area).map(|shares| shares.map(|share| walked + share * length)) {
            match found.last_mut().filter(|last| last.to >= from - 0.01) {
                Some(last) => last.to = to,
                None => found.push(Crossing { gate, from, to }),
            }
        }
        walked += length;
    }
    found
}

/// The shares of the way from `a` to `b` at which a segment enters an area and leaves it.
fn clip(a: Vec2, b: Vec2, area: Area) -> Option<[f32; 2]> {
    let (mut enters, mut leaves) = (0.0f32, 1.0f32);
    for axis in 0..2 {
        let (start, step, [min, max]) = (a[axis], b[axis] - a[axis], [area.min[axis], area.max[axis]]);
        if step != 0.0 {
            let (at_min, at_max) = ((min - start) / step, (max - start) / step);
            (enters, leaves) = (enters.max(at_min.min(at_max)), leaves.min(at_min.max(at_max)));
        } else if !(min..max).contains(&start) {
            return None;
        }
    }
    (enters < leaves).then_some([enters, leaves])
}
