//! Numbers the groups of every wave, resolves each `wait_for`, and checks that every group can start.

use super::cycles::find_cycles;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Choice, Group, GroupId, Recurring, WaitFor, Wave};
use crate::content::limits::{COUNT, GROUPS};
use crate::content::lower::{UncheckedChoice, UncheckedGroup, UncheckedLevel, WaitForName, intact};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Schedule {
    pub waves: Vec<Wave>,
    pub recurring: Vec<Recurring>,
    pub groups: Vec<Group>,
}

/// A group, and where it is written.
type Written<'a> = (&'a UncheckedGroup, &'a Node);

/// Comes before the groups are read, since each grows as its defaults are filled in.
pub fn refuse_too_many_groups(tree: &Node, report: &mut Report) -> Option<()> {
    match group_nodes(tree).nth(GROUPS) {
        Some(extra) => report.fail(extra.span, format!("there are more groups than the limit of {GROUPS}")),
        None => Some(()),
    }
}

/// Every group as it is written, the recurring ones last.
pub fn group_nodes(tree: &Node) -> impl Iterator<Item = &Node> {
    let listed = tree.at("waves").items().iter().flat_map(|wave| wave.at("groups").items());
    listed.chain(tree.at("recurring").items()).flat_map(|entry| entry.listed_in("one_of"))
}

pub fn check(level: &UncheckedLevel, tree: &Node, report: &mut Report) -> Schedule {
    let written: Vec<_> = level.groups(tree).collect();
    let mut groups = Vec::new();
    let mut listed = Vec::new();
    let mut waves = Vec::new();

    for wave in level.waves.iter().flatten() {
        let (first, name, goal) = (groups.len(), wave.name.clone(), wave.goal.clone());
        let choices = wave.groups.iter().flatten().map(|choice| number(choice, &mut groups)).collect();
        waves.push(Wave { name, delay: wave.delay, reward: wave.reward, lasts: wave.lasts, goal, groups: choices });
        listed.push(Scope::new(&written, &groups, first, wave.groups.iter().all(Option::is_some), report));
    }
    let (first, mut recurring) = (groups.len(), Vec::new());
    for (entry, node) in intact(&level.recurring, tree.at("recurring")) {
        recurring.push(Recurring { choice: number(&entry.choice, &mut groups), ..entry.recurring });
        for it in &entry.choice.0 {
            check_growth(&entry.recurring, &it.group, level.wave_count, node, report);
        }
    }
    let shared = Scope::new(&written, &groups, first, level.recurring.iter().all(Option::is_some), report);

    for scope in &listed {
        for index in scope.groups.clone() {
            groups[index].wait_for =
                resolve_wait(index, &written, &groups, scope, std::slice::from_ref(&shared), report);
        }
    }
    for index in shared.groups.clone() {
        groups[index].wait_for = resolve_wait(index, &written, &groups, &shared, &listed, report);
    }
    refuse_cycles(&groups, &written, report);
    for &(entry, node) in &written {
        check_runner(&entry.group, node, level, report);
    }

    warn_of_unplayed_waves(level, tree, report);
    Schedule { waves, recurring, groups }
}

fn number(choice: &UncheckedChoice, groups: &mut Vec<Group>) -> Choice {
    let numbered = Choice { first: GroupId(groups.len() as u16), count: choice.0.len() as u16 };
    groups.extend(choice.0.iter().map(|entry| Group { choice: numbered, ..entry.group.clone() }));
    numbered
}

/// The groups of one wave, or the recurring ones.
struct Scope<'a> {
    groups: Range<usize>,
    names: BTreeMap<&'a str, usize>,
    /// Whether all its groups are intact. If not, a name that is missing may be that of a group with a mistake in it.
    is_whole: bool,
}

impl<'a> Scope<'a> {
    /// Of the groups from `first` on. Those of one `one_of` may share a name.
    fn new(written: &[Written<'a>], groups: &[Group], first: usize, is_whole: bool, report: &mut Report) -> Self {
        let mut names = BTreeMap::new();
        for index in first..groups.len() {
            let (entry, node) = written[index];
            if let Some(name) = &entry.name
                && names.insert(name.as_str(), index).is_some_and(|other| other < groups[index].choice.first.index())
            {
                report.error(node.at("name").span, format!("another group of the wave is called {}", quote(name)));
            }
        }
        Self { is_whole, groups: first..groups.len(), names }
    }
}

/// Finds the group that one waits for: among its own list, or else the only one of that name in `others`.
fn resolve_wait(
    index: usize,
    written: &[Written],
    groups: &[Group],
    own: &Scope,
    others: &[Scope],
    report: &mut Report,
) -> Option<WaitFor> {
    let (entry, node) = written[index];
    let (name, wait): (_, fn(GroupId) -> WaitFor) = match entry.wait_for.as_ref()? {
        WaitForName::Spawned(name) => (name.as_str(), WaitFor::Spawned),
        WaitForName::Cleared(name) => (name.as_str(), WaitFor::Cleared),
    };
    let span = node.at("wait_for").nth(0).span;
    let mut elsewhere = others.iter().filter_map(|scope| scope.names.get(name));
    let awaited = match (own.names.get(name), elsewhere.next(), elsewhere.next()) {
        (Some(&awaited), ..) | (None, Some(&awaited), None) => awaited,
        (None, Some(_), Some(_)) => {
            let message =
                format!("a recurring group cannot wait for {}, which is a name in several waves", quote(name));
            return report.fail(span, message);
        }
        (None, None, _) => {
            let scopes = others.iter().chain([own]);
            if scopes.clone().all(|scope| scope.is_whole) {
                let message = format!("`wait_for` names {}, but no group of its wave has that `name`", quote(name));
                report.error(span, message).suggest(name, scopes.flat_map(|scope| scope.names.keys().copied()));
            }
            return None;
        }
    };
    if groups[awaited].choice.groups().any(|id| groups[id.index()].support) {
        return report.fail(span, format!("`wait_for` names {}, a support group, which may never finish", quote(name)));
    }
    Some(wait(GroupId(awaited as u16)))
}

fn refuse_cycles(groups: &[Group], written: &[Written], report: &mut Report) {
    let awaited = |index: usize| {
        let choice = groups[index].wait_for.map(|wait| groups[wait.group().index()].choice);
        choice.into_iter().flat_map(Choice::groups).map(GroupId::index)
    };
    for index in find_cycles(groups.len(), awaited) {
        let (entry, node) = written[index];
        let name = quote(entry.name.as_deref().unwrap_or_default());
        report.error(node.at("wait_for").span, format!("`wait_for` goes in a circle, so {name} could never start"));
    }
}

fn check_runner(group: &Group, node: &Node, level: &UncheckedLevel, report: &mut Report) {
    if !group.routes.is_empty() && level.kinds.get(group.kind.index()).is_some_and(|kind| !kind.walks()) {
        let message = format!("{} cannot move, so it cannot run a route", quote(level.kinds.name(group.kind.index())));
        report.error(node.at("route").span, message).help("give it `\"move\": { \"speed\": 2 }`, or leave out `route`");
    }
    if group.routes.is_empty() && group.toward.is_some() {
        report.warning(node.at("toward").span, "`toward` does nothing without a `route`");
    }
}

fn check_growth(recurring: &Recurring, group: &Group, wave_count: Option<u32>, node: &Node, report: &mut Report) {
    if recurring.last_wave.is_some_and(|last| last < recurring.first_wave) {
        report.warning(node.at("last_wave").span, "`last_wave` is before `first_wave`, so this group never appears");
    }
    let Some(last) = wave_count.into_iter().chain(recurring.last_wave).min() else { return };
    let last = last - last.saturating_sub(recurring.first_wave) % recurring.every_waves;
    if recurring.batch(GroupId::default(), group, last).is_some_and(|batch| batch.count > COUNT) {
        let message = format!("by wave {last} this group grows past the limit of {COUNT}");
        report.error(node.at("add").span, message).help("`max_count` stops it growing");
    }
}

fn warn_of_unplayed_waves(level: &UncheckedLevel, tree: &Node, report: &mut Report) {
    let (listed, wave_count) = (level.waves.len(), level.wave_count);
    if let Some(count) = wave_count.filter(|&count| listed > count as usize) {
        let message = format!("`wave_count` is {count}, so not all of the {listed} listed waves are played");
        report.warning(tree.at("wave_count").span, message);
    }
    if wave_count == Some(0) && !level.recurring.is_empty() {
        report
            .warning(tree.at("recurring").span, "there are no waves for these groups to join")
            .help("set `wave_count`");
    }
}
