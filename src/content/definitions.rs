//! Lays a level's own definitions over the built-in ones, and works out every `extends`.

use super::diagnostics::{Report, quote};
use super::format::{DEFINITION_TABLES, DefinitionTable};
use super::json::{Json, Member, Node, merge, overlay};
use super::limits::VALUES;
use super::replaced::Replaced;
use super::schema::LEVEL;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Gives `level` its whole rules and every definition that it may use. `built_in` hands over a file by name.
/// Returns the names of the built-in upgrades, which stay upgrades even if the level replaces what led to them.
pub fn complete(
    level: &mut Node,
    built_in: impl Fn(&str, &mut Report) -> Option<Node>,
    report: &mut Report,
) -> Option<BTreeSet<String>> {
    let rules = whole_rules(built_in("rules.json", report)?, level.take("rules"), report);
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
        upgrades.extend(
            entries.iter().filter_map(|entry| Some(entry.value.get("build")?.get("upgrades_to")?.text()?.to_owned())),
        );
        let own = level.take(table.key);
        let span = own.as_ref().map_or(level.span, |own| own.span);
        let mut own = own.map_or(Vec::new(), |own| extender.entries(table, own));
        extender.extend(table, &mut own, &entries)?;
        overlay(&mut entries, own, |old, new| *old = new);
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

fn whole_rules(mut rules: Node, changes: Option<Node>, report: &mut Report) -> Node {
    let required = LEVEL["$defs"]["Rules"]["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let is_changed = |key| changes.as_ref().is_some_and(|changes| changes.get(key).is_some());
    let missing: Vec<_> = required.filter(|key| rules.get(key).is_none() && !is_changed(key)).collect();
    if !missing.is_empty() {
        Replaced::RULES.report(rules.span, &format!("the rules lack `{}`", missing.join("`, `")), report);
    }
    for key in missing {
        rules.push(key, Node { span: rules.span, json: Json::Broken });
    }
    if let Some(changes) = changes {
        merge(&mut rules, changes);
    }
    rules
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
