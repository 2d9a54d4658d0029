//! Lays each of `layers`, and then a level's own definitions, over the built-in ones, and works out every `extends`.

use super::diagnostics::{Report, quote};
use super::format::{DEFINITION_TABLES, DefinitionTable};
use super::json::{Json, Member, Node, merge, overlay};
use super::limits::VALUES;
use super::released::is_released;
use super::replaced::Replaced;
use super::schema::LEVEL;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Gives `level` its whole rules and every definition that it may use. `built_in` hands over a file by name.
/// Returns the names of the built-in upgrades, which stay upgrades even if the level replaces what led to them.
pub fn complete(
    level: &mut Node,
    layers: &mut [Node],
    built_in: impl Fn(&str, &mut Report) -> Option<Node>,
    report: &mut Report,
) -> Option<BTreeSet<String>> {
    let mut take = |level: &mut Node, key| -> Vec<Node> {
        let mut taken: Vec<_> = layers.iter_mut().filter_map(|layer| layer.take(key)).collect();
        taken.extend(level.take(key));
        taken
    };
    let rules = whole_rules(built_in("rules.json", report)?, take(level, "rules"), report);
    level.push("rules", rules);

    let mut extender = Extender { budget: VALUES, report };
    let mut upgrades = BTreeSet::new();
    for table in &DEFINITION_TABLES {
        let mut entries = Vec::new();
        for file in table.files {
            let file = built_in(file, extender.report)?;
            entries.extend(extender.entries(table, file));
        }
        // Built-in definitions are finished first, so that nothing a level replaces can break one that extends it.
        extender.extend(table, &mut entries, &[])?;
        let links = entries.iter().filter_map(|entry| entry.value.get("build")?.get("upgrades_to"));
        let branches: BTreeSet<_> =
            links.clone().flat_map(Node::items).filter_map(Node::text).map(str::to_owned).collect();
        upgrades.extend(links.filter_map(Node::text).map(str::to_owned).chain(branches.clone()));
        let span = level.at(table.key).span;
        for layer in take(level, table.key) {
            let mut added = extender.entries(table, layer);
            // A level from before the branches may have an actor by one of their names, which no built-in becomes.
            for Member { key, value, .. } in added.iter().filter(|entry| branches.contains(&*entry.key)) {
                if value.at("extends").text() != Some(key) && !is_released(table.noun, key) {
                    upgrades.remove(&**key);
                }
            }
            extender.extend(table, &mut added, &entries)?;
            overlay(&mut entries, added, |old, new| *old = new);
        }
        if table.key == "factions" {
            let Some(player) = entries.iter().position(|faction| &*faction.key == "player") else {
                let replaced = Replaced::by_missing(table.noun, "player")?;
                replaced.report(span, "there is no faction called `player`", extender.report);
                return None;
            };
            entries[..=player].rotate_right(1);
        }
        level.push(table.key, Node { span, json: Json::Object(entries) });
    }
    Some(upgrades)
}

fn whole_rules(mut rules: Node, changes: Vec<Node>, report: &mut Report) -> Node {
    let required = LEVEL["$defs"]["Rules"]["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let is_changed = |key| changes.iter().any(|changes| changes.get(key).is_some());
    let missing: Vec<_> = required.filter(|key| rules.get(key).is_none() && !is_changed(key)).collect();
    if !missing.is_empty() {
        Replaced::RULES.report(rules.span, &format!("the rules lack `{}`", missing.join("`, `")), report);
    }
    for key in missing {
        rules.push(key, Node { span: rules.span, json: Json::Broken });
    }
    changes.into_iter().for_each(|changes| merge(&mut rules, changes));
    rules
}

/// Only a pack adds to these.
pub fn difficulties(mut built_in: Node, layers: &mut [Node]) -> Node {
    for added in layers.iter_mut().filter_map(|layer| layer.take("difficulties")) {
        if let (Json::Object(entries), Json::Object(added)) = (&mut built_in.json, added.json) {
            overlay(entries, added, |old, new| *old = new);
        }
    }
    built_in
}

struct Extender<'a> {
    /// Values that may still be copied; without it a small file could ask for gigabytes.
    budget: usize,
    report: &'a mut Report,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Visiting,
    Done,
}

impl Extender<'_> {
    fn entries(&mut self, table: &DefinitionTable, object: Node) -> Vec<Member> {
        let Json::Object(entries) = object.json else {
            self.report
                .error(object.span, format!("`{}` must be an object that gives each {} a name", table.key, table.noun));
            return Vec::new();
        };
        entries
    }

    /// Replaces each entry that has `extends` by its base with the changes made.
    fn extend(&mut self, table: &DefinitionTable, entries: &mut [Member], built_in: &[Member]) -> Option<()> {
        let mut own = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            if own.insert(entry.key.clone(), index).is_some() {
                return self
                    .report
                    .fail(entry.key_span, format!("the {} {} is defined twice", table.noun, quote(&entry.key)));
            }
        }
        let built_in: BTreeMap<_, _> = built_in.iter().map(|entry| (&*entry.key, &entry.value)).collect();
        let parent = |entry: &Member| {
            let name = entry.value.get("extends")?.text().filter(|&name| name != &*entry.key)?;
            own.get(name).copied()
        };
        let mut progress = vec![Progress::Waiting; entries.len()];
        for first in 0..entries.len() {
            // Climb to an ancestor that is finished, then come back down.
            let mut chain = Vec::new();
            let mut next = Some(first);
            while let Some(index) = next.filter(|&index| progress[index] == Progress::Waiting) {
                progress[index] = Progress::Visiting;
                next = parent(&entries[index]);
                chain.push((index, next));
            }
            for (index, parent) in chain.into_iter().rev() {
                if let Some(extends) = entries[index].value.take("extends") {
                    let base = match (parent, extends.text()) {
                        (Some(parent), _) if progress[parent] == Progress::Done => Some(&entries[parent].value),
                        (Some(_), Some(name)) => {
                            let (child, name) = (quote(&entries[index].key), quote(name));
                            self.report.fail(extends.span, format!("{child} extends {name}, which leads back to it"))
                        }
                        (None, Some(name)) => built_in.get(name).copied().or_else(|| {
                            let others = own.keys().map(|name| &**name).filter(|&other| other != name);
                            let message = format!("`extends` names an unknown {}, {}", table.noun, quote(name));
                            match Replaced::by_missing(table.noun, name) {
                                Some(replaced) => replaced.report(extends.span, &message, self.report),
                                None => self
                                    .report
                                    .error(extends.span, message)
                                    .suggest(name, others.chain(built_in.keys().copied())),
                            }
                            None
                        }),
                        (_, None) => self.report.fail(extends.span, "`extends` must be a name in quotes"),
                    };
                    let base = self.copy(base, &extends)?;
                    let changes = std::mem::replace(&mut entries[index].value, base);
                    merge(&mut entries[index].value, changes);
                }
                progress[index] = Progress::Done;
            }
        }
        Some(())
    }

    fn copy(&mut self, base: Option<&Node>, extends: &Node) -> Option<Node> {
        let Some(base) = base else { return Some(Node { span: extends.span, json: Json::Broken }) };
        let Some(left) = self.budget.checked_sub(base.weight()) else {
            return self.report.fail(extends.span, format!("`extends` copies more than the limit of {VALUES} values"));
        };
        self.budget = left;
        Some(base.clone())
    }
}
