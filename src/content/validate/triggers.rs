//! Looks up the placed actors and the groups that triggers name.

use super::places::sized;
use super::waves::group_nodes;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Action, Condition, GroupId, Trigger};
use crate::content::lower::{UncheckedCondition, UncheckedLevel, intact};
use std::collections::BTreeMap;
use std::sync::Arc;

pub fn check(level: &UncheckedLevel, tree: &Node, report: &mut Report) -> Option<Vec<Trigger>> {
    for (action, node) in level.actions(tree) {
        if let Action::Spawn { at: None, route: Some(_), .. } = action {
            report.error(node.at("route").span, "a `spawn` with a `route` needs `at`, a spawner");
        }
    }
    let (placed, groups) = (placed_by_name(level, tree, report), groups_by_name(level, tree));
    let mut triggers = Vec::new();
    for (trigger, node) in intact(&level.triggers, tree.at("triggers")) {
        let conditions = trigger.when.iter().zip(node.at("when").listed_in("all"));
        let when: Vec<_> = conditions
            .map(|(condition, node)| match condition {
                &UncheckedCondition::Whole(Condition::Enter(area, faction)) => {
                    Some(Condition::Enter(sized(area, node.at("enter"), report)?, faction))
                }
                UncheckedCondition::Whole(condition) => Some(condition.clone()),
                UncheckedCondition::Dead(name) => placed.find(name, node.at("dead"), report).map(Condition::Dead),
                UncheckedCondition::Cleared(name) => {
                    groups.find(name, node.at("cleared"), report).map(Condition::Cleared)
                }
            })
            .collect();
        let when = when.into_iter().collect::<Option<_>>();
        triggers.push(when.map(|when| Trigger { when, actions: trigger.actions.clone(), repeats: trigger.repeats }));
    }
    triggers.into_iter().collect()
}

struct ByName<'a, T> {
    noun: &'static str,
    entries: BTreeMap<&'a str, T>,
    /// If not, a name that is missing may be that of an entry with a mistake in it.
    is_whole: bool,
}

impl<T: Clone> ByName<'_, T> {
    fn find(&self, name: &str, node: &Node, report: &mut Report) -> Option<T> {
        let found = self.entries.get(name).cloned();
        if found.is_none() && self.is_whole {
            let error = report.error(node.span, format!("no {} has the `name` {}", self.noun, quote(name)));
            error.suggest(name, self.entries.keys().copied());
        }
        found
    }
}

fn placed_by_name<'a>(level: &'a UncheckedLevel, tree: &Node, report: &mut Report) -> ByName<'a, u32> {
    let mut entries = BTreeMap::new();
    for (placement, index) in level.place.iter().zip(0..) {
        if let Some(name) = placement.as_ref().and_then(|placement| placement.name.as_deref())
            && entries.insert(name, index).is_some()
        {
            let span = tree.at("place").nth(index as usize).at("name").span;
            report.error(span, format!("another placed actor is called {}", quote(name)));
        }
    }
    ByName { noun: "placed actor", entries, is_whole: level.place.iter().all(Option::is_some) }
}

fn groups_by_name<'a>(level: &'a UncheckedLevel, tree: &'a Node) -> ByName<'a, Arc<[GroupId]>> {
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for ((entry, _), id) in level.groups(tree).zip(0..) {
        entry.name.iter().for_each(|name| entries.entry(name.as_str()).or_default().push(GroupId(id)));
    }
    let is_whole = level.groups(tree).count() == group_nodes(tree).count();
    ByName { noun: "group", entries: entries.into_iter().map(|(name, ids)| (name, ids.into())).collect(), is_whole }
}
