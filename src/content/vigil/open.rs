//! Reads a designer's copy of `data/vigil.json`, and checks what its schema cannot: names, drawings and road plans.

use super::plan::VigilPlan;
use super::tables::{RoadPlan, Tables};
use super::waves::{ELITE, SKY};
use super::yard::{LEGEND, walk};
use crate::content::diagnostics::{Diagnostics, Report, quote};
use crate::content::json::Node;
use crate::content::pack::typed;
use crate::content::schema::LEVEL;
use crate::content::{Document, Source, inherited, load};
use glam::IVec2;
use serde_json::Value;
use std::path::Path;

const MOST_BYTES: usize = 1 << 20;
const WIDEST_PIECE: usize = 24;
/// What a part of a wave may name besides a foe.
const ROLES: [&str; 4] = ["foe", "escort", ELITE, "stranger"];

impl VigilPlan {
    /// Its nights use the definitions that a level in its place would.
    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let document = Document::read(path, MOST_BYTES)?;
        Self::read(&document, Source::at(path, r#"{ "map": ["."] }"#.into())?)
    }

    pub(super) fn read(document: &Document, base: Source) -> Result<Self, Diagnostics> {
        // A mistake in the definitions is told as such, and not as every name being unknown.
        load(&base)?;
        let definitions = inherited(&base);
        Ok(Self::new(tables(document, &definitions)?, definitions, base))
    }
}

pub(super) fn tables(document: &Document, definitions: &Value) -> Result<Tables, Diagnostics> {
    typed::read("vigil.json", document, |tree, tables: Option<&Tables>, report| {
        if let Some(tables) = tables {
            check_names(tree, definitions, report);
            check_drawings(tree, tables, report);
        }
    })
}

/// Every value at a path of keys, through any lists on the way.
fn all<'a>(node: &'a Node, path: &str) -> Vec<&'a Node> {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match node.items() {
        [] if path.is_empty() => vec![node],
        [] => node.get(key).map_or_else(Vec::new, |value| all(value, rest)),
        items => items.iter().flat_map(|item| all(item, path)).collect(),
    }
}

fn check_names(tree: &Node, definitions: &Value, report: &mut Report) {
    let defined = |table: &str, suits: fn(&Value) -> bool| -> Vec<&str> {
        definitions[table].as_object().into_iter().flatten().filter(|it| suits(it.1)).map(|it| &**it.0).collect()
    };
    let mut listed = |path: &str| {
        let mut names = Vec::new();
        for (name, span) in all(tree, path).into_iter().filter_map(|node| Some((node.text()?, node.span))) {
            if names.contains(&name) {
                report.error(span, format!("{} is listed twice", quote(name)));
            }
            names.push(name);
        }
        names
    };
    let (foes, patterns, pieces) = (listed("foes.actor"), listed("waves.name"), listed("pieces.name"));
    let themes = LEVEL["$defs"]["Theme"]["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let lists = [
        ("warden", "wardens", defined("actors", |actor| actor["control"].is_object())),
        ("hostage", "rescue.mourners", defined("actors", |actor| actor["hostage"].is_object())),
        ("actor", "foes.actor bosses.actor rescue.guard vault.guards", defined("actors", |_| true)),
        ("weapon", "guns", defined("weapons", |_| true)),
        ("boon", "boons", defined("buffs", |buff| buff["boon"].is_object())),
        ("buff", "elites.traits.buff", defined("buffs", |_| true)),
        ("theme", "themes.name", themes.collect()),
        ("foe or role", "waves.parts.who", [&foes[..], &ROLES].concat()),
        ("entry of `foes`", "threats.foe threats.escort threats.elite threats.strangers altar.raider", foes),
        ("entry of `waves`", "nights.waves dawn.wave", patterns),
        ("entry of `pieces`", "themes.landmarks themes.fields rescue.rooms vault.rooms", pieces),
    ];
    for (noun, paths, known) in lists {
        for node in paths.split(' ').flat_map(|path| all(tree, path)) {
            if let Some(name) = node.text().filter(|name| !known.contains(name)) {
                let error = report.error(node.span, format!("there is no {noun} called {}", quote(name)));
                error.suggest(name, known.iter().copied());
            }
        }
    }
}

fn check_drawings(tree: &Node, tables: &Tables, report: &mut Report) {
    let has_first = [
        ("threats", tables.threats.iter().any(|it| it.from_night == 1)),
        ("road_plans", tables.road_plans.iter().any(|it| it.from_night == 1)),
    ];
    for (key, _) in has_first.into_iter().filter(|it| !it.1) {
        report.error(tree.at(key).nth(0).at("from_night").span, format!("one of `{key}` must have `from_night` 1"));
    }
    for (row, span) in all(tree, "pieces.rows").into_iter().filter_map(|node| Some((node.text()?, node.span))) {
        if let Some(letter) = row.chars().find(|&letter| !LEGEND.contains(letter)) {
            let error = report.error(span, format!("a piece cannot hold {}", quote(&letter.to_string())));
            error.help(format!("draw it with spaces and `{}`", LEGEND.trim()));
        } else if row.len() > WIDEST_PIECE {
            report.error(span, format!("this row is wider than the limit of {WIDEST_PIECE}"));
        }
    }
    for (plan, node) in tables.road_plans.iter().zip(tree.at("road_plans").items()) {
        for (index, node) in node.at("roads").items().iter().enumerate() {
            if let Some((key, cause)) = fault_in(plan, index) {
                report.error(node.at(key).span, cause);
            }
        }
    }
}

/// The key to blame in one road of a plan, and the cause.
fn fault_in(plan: &RoadPlan, index: usize) -> Option<(&'static str, &'static str)> {
    let (road, before) = (&plan.roads[index], &plan.roads[..index]);
    let nodes_of = |corners: &[[i32; 2]]| walk(corners.iter().map(|&corner| corner.into()));
    let is_inside = |&[x, y]: &[i32; 2]| (0..=plan.size[0]).contains(&x) && (0..=plan.size[1]).contains(&y);
    if road.name == SKY || before.iter().any(|other| other.name == road.name) {
        return Some(("name", "each road of a plan needs a name of its own, other than `sky`"));
    } else if !road.by.iter().all(is_inside) {
        return Some(("by", "a corner of this road lies outside the plan's `size`"));
    } else if road.by.first() == road.by.last() {
        return Some(("by", "a road cannot end where it starts"));
    } else if !before.iter().all(|other| other.by.iter().all(is_inside)) {
        return None;
    }
    let (gate, nodes) = (IVec2::from(road.gate?), nodes_of(&road.by));
    let is_straight_at_gate =
        |it: &[IVec2]| it[1] == gate && it[0] + it[2] == 2 * gate && it[0].distance_squared(gate) == 1;
    if index == 0 || index + 1 < plan.roads.len() {
        Some(("gate", "only the last of several roads may have a gate"))
    } else if !nodes.windows(3).any(is_straight_at_gate) {
        Some(("gate", "a gate must be on its road, where that runs straight across or down"))
    } else if before.iter().any(|other| nodes_of(&other.by).contains(&gate)) {
        Some(("gate", "this gate would shut another road too"))
    } else {
        None
    }
}
