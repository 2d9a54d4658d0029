//! Turns the names in a level into indexes.

use super::assets::Assets;
use crate::content::diagnostics::{Report, Span, quote};
use crate::content::format::DEFINITION_TABLES;
use crate::content::json::Node;
use crate::content::limits::{GATES, NAMES, ROUTES};
use crate::content::replaced::Replaced;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Names {
    /// For each noun of the schema's `x-names`, the index of every name.
    indexes: BTreeMap<&'static str, BTreeMap<Rc<str>, usize>>,
    assets: Assets,
}

/// Names that need no definition: using one adds it.
const OPEN: [&str; 3] = ["sound", "damage type", "flag"];

impl Names {
    pub fn of(level: &Node, report: &mut Report) -> Option<Self> {
        let places = [("spawners", "spawner", NAMES), ("routes", "route", ROUTES), ("gates", "gate", GATES)];
        let mut names = BTreeMap::from(OPEN.map(|noun| (noun, BTreeMap::new())));
        for (key, noun, most) in DEFINITION_TABLES.iter().map(|table| (table.key, table.noun, table.most)).chain(places)
        {
            let entries = level.get(key).map_or(&[][..], Node::members);
            if let Some(extra) = entries.get(most) {
                return report.fail(extra.key_span, format!("there are more {key} than the limit of {most}"));
            }
            names.insert(noun, entries.iter().map(|entry| entry.key.clone()).zip(0..).collect());
        }
        Some(Self { indexes: names, assets: Assets::default() })
    }

    pub fn add_assets(&mut self, pictures: &BTreeSet<String>, sounds: &BTreeSet<String>) {
        self.assets = Assets::new(pictures, sounds);
    }

    /// What the level holds for this name: its index, or for a sprite the name itself.
    pub fn resolve(&mut self, noun: &str, name: &str, span: Span, report: &mut Report) -> Option<Value> {
        self.assets.warn_if_unknown(noun, name, span, report);
        let Some(known) = self.indexes.get_mut(noun) else { return Some(name.into()) };
        if let Some(&index) = known.get(name) {
            return Some(index.into());
        }
        if !OPEN.contains(&noun) {
            let message = format!("there is no {noun} called {}", quote(name));
            if let Some(replaced) = Replaced::by_missing(noun, name) {
                replaced.report(span, &message, report);
            } else if known.is_empty() {
                report.error(span, message).help(format!("the level has no {noun}s; name them under `{noun}s`"));
            } else {
                report.error(span, message).suggest(name, known.keys().map(|name| &**name));
            }
            return None;
        }
        let index = known.len();
        if index == NAMES {
            return report.fail(span, format!("there are more {noun}s than the limit of {NAMES}"));
        }
        known.insert(name.into(), index);
        Some(index.into())
    }

    /// The names for a noun, in the order of their indexes.
    pub fn list(&self, noun: &str) -> Vec<String> {
        let mut names: Vec<_> = self.indexes.get(noun).into_iter().flatten().collect();
        names.sort_by_key(|&(_, index)| index);
        names.into_iter().map(|(name, _)| name.to_string()).collect()
    }
}
