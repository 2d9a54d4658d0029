//! Lays a level's own definitions over the built-in ones, and works out every `extends`.

use super::limits::{FACTIONS, NAMES, VALUES};
use super::report::{Report, quote};
use super::tree::{Json, Member, Node};
use std::collections::{BTreeMap, BTreeSet};

/// One sort of definition.
pub struct Sort {
    /// Its key in a level.
    pub key: &'static str,
    /// What one is called, in messages and in the schema's `x-names`.
    pub noun: &'static str,
    pub files: &'static [&'static str],
    pub most: usize,
}

pub const TABLES: [Sort; 5] = [
    Sort { key: "factions", noun: "faction", files: &["factions.json"], most: FACTIONS },
    Sort { key: "weapons", noun: "weapon", files: &["weapons.json"], most: NAMES },
    Sort { key: "actors", noun: "actor", files: &["actors.json", "towers.json"], most: NAMES },
    Sort { key: "pickups", noun: "pickup", files: &["pickups.json"], most: NAMES },
    Sort { key: "buffs", noun: "buff", files: &["buffs.json"], most: NAMES },
];

/// Gives `level` its whole rules and every definition that it may use. `built_in` hands over a file by name.
/// Returns the names of the built-in upgrades, which stay upgrades even if the level replaces what led to them.
pub fn complete(
    level: &mut Node,
    built_in: impl Fn(&str, &mut Report) -> Option<Node>,
    report: &mut Report,
) -> Option<BTreeSet<String>> {
    let mut rules = built_in("rules.json", report)?;
    if let Some(changes) = level.take("rules") {
        merge(&mut rules, changes);
    }
    level.push("rules", rules);

    let mut extender = Extender { allowance: VALUES, report };
    let mut upgrades = BTreeSet::new();
    for sort in &TABLES {
        let mut table = Vec::new();
        for file in sort.files {
            let file = built_in(file, extender.report)?;
            table.extend(extender.entries(sort, file));
        }
        // Built-in definitions are finished first, so that nothing a level replaces can break one that extends it.
        extender.extend(sort, &mut table, &[])?;
        upgrades.extend(
            table.iter().filter_map(|entry| Some(entry.value.get("build")?.get("upgrades_to")?.text()?.to_owned())),
        );
        let own = level.take(sort.key);
        let span = own.as_ref().map_or(level.span, |own| own.span);
        let mut own = own.map_or(Vec::new(), |own| extender.entries(sort, own));
        extender.extend(sort, &mut own, &table)?;
        overlay(&mut table, own, |old, new| *old = new);
        if sort.key == "factions" {
            let Some(player) = table.iter().position(|faction| &*faction.key == "player") else {
                return extender.report.fail(span, "there is no faction called `player`");
            };
            table[..=player].rotate_right(1);
        }
        level.push(sort.key, Node { span, json: Json::Object(table) });
    }
    Some(upgrades)
}

struct Extender<'a> {
    /// Values that may still be copied; without it a small file could ask for gigabytes.
    allowance: usize,
    report: &'a mut Report,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    OnTheChain,
    Done,
}

impl Extender<'_> {
    fn entries(&mut self, sort: &Sort, table: Node) -> Vec<Member> {
        let Json::Object(entries) = table.json else {
            self.report
                .error(table.span, format!("`{}` must be an object that gives each {} a name", sort.key, sort.noun));
            return Vec::new();
        };
        entries
    }

    /// Replaces each entry that has `extends` by its base with the changes made.
    fn extend(&mut self, sort: &Sort, entries: &mut [Member], built_in: &[Member]) -> Option<()> {
        let mut own = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            if own.insert(entry.key.clone(), index).is_some() {
                return self
                    .report
                    .fail(entry.key_span, format!("the {} {} is defined twice", sort.noun, quote(&entry.key)));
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
                progress[index] = Progress::OnTheChain;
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
                            let message = format!("`extends` names an unknown {}, {}", sort.noun, quote(name));
                            self.report
                                .error(extends.span, message)
                                .suggest(name, others.chain(built_in.keys().copied()));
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
        let Some(left) = self.allowance.checked_sub(base.weight()) else {
            return self.report.fail(extends.span, format!("`extends` copies more than the limit of {VALUES} values"));
        };
        self.allowance = left;
        Some(base.clone())
    }
}

/// Objects merge, `null` removes a key, and anything else replaces.
fn merge(base: &mut Node, changes: Node) {
    base.span = changes.span;
    match (&mut base.json, changes.json) {
        (Json::Broken, _) => {}
        (Json::Object(members), Json::Object(changes)) => {
            overlay(members, changes, |old, new| {
                old.key_span = new.key_span;
                merge(&mut old.value, new.value);
            });
            remove_nulls(base);
        }
        (json, changes) => *json = changes,
    }
}

fn remove_nulls(node: &mut Node) {
    if let Json::Object(members) = &mut node.json {
        members.retain(|member| !matches!(member.value.json, Json::Null));
        members.iter_mut().for_each(|member| remove_nulls(&mut member.value));
    }
}

/// Adds the members with new keys, and hands the others to `replace`.
fn overlay(members: &mut Vec<Member>, changes: Vec<Member>, replace: impl Fn(&mut Member, Member)) {
    let places: BTreeMap<_, _> =
        members.iter().enumerate().map(|(place, member)| (member.key.clone(), place)).collect();
    for change in changes {
        match places.get(&change.key) {
            Some(&place) => replace(&mut members[place], change),
            None => members.push(change),
        }
    }
}
