//! Settles which towers and boons the player is offered.

use super::file::LevelFile;
use super::level::{BuffId, KindId};
use super::parts::intact;
use super::report::{Report, quote};
use super::tree::Node;
use std::collections::BTreeSet;

pub struct Offers {
    pub towers: Vec<KindId>,
    pub boons: Vec<BuffId>,
}

pub fn settle(file: &LevelFile, built_in_upgrades: &BTreeSet<String>, tree: &Node, report: &mut Report) -> Offers {
    Offers { towers: towers(file, built_in_upgrades, tree, report), boons: boons(file, tree, report) }
}

fn towers(file: &LevelFile, built_in_upgrades: &BTreeSet<String>, tree: &Node, report: &mut Report) -> Vec<KindId> {
    let mut offered: Vec<_> =
        file.actors.0.iter().map(|(_, kind)| kind.as_ref().is_none_or(|kind| kind.build.is_some())).collect();
    let Some(listed) = &file.towers else {
        (0..offered.len()).filter_map(|kind| file.upgrade_of(kind)).for_each(|upgrade| offered[upgrade] = false);
        for (offered, entry) in offered.iter_mut().zip(tree.at("actors").members()) {
            *offered &= entry.key_span.is_in_level() || !built_in_upgrades.contains(&*entry.key);
        }
        return (0..).zip(offered).filter_map(|(id, is_offered)| is_offered.then_some(KindId(id))).collect();
    };
    let listed: Vec<_> = intact(listed, tree.at("towers")).collect();
    for (id, node) in listed.iter().filter(|(id, _)| !offered[id.index()]) {
        report.error(
            node.span,
            format!("{} has no `build`, so it cannot be a tower", quote(file.actors.name(id.index()))),
        );
    }
    without_repeats(listed, report)
}

fn boons(file: &LevelFile, tree: &Node, report: &mut Report) -> Vec<BuffId> {
    let is_boon = |id: &BuffId| file.buffs.get(id.index()).is_none_or(|buff| buff.boon.is_some());
    let Some(listed) = &file.boons else {
        return (0..file.buffs.0.len() as u16).map(BuffId).filter(is_boon).collect();
    };
    let listed: Vec<_> = intact(listed, tree.at("boons")).collect();
    for (id, node) in listed.iter().filter(|(id, _)| !is_boon(id)) {
        report
            .error(node.span, format!("{} has no `boon`, so it cannot be offered", quote(file.buffs.name(id.index()))));
    }
    without_repeats(listed, report)
}

fn without_repeats<Id: Copy + Ord>(listed: Vec<(&Id, &Node)>, report: &mut Report) -> Vec<Id> {
    let mut seen = BTreeSet::new();
    let first_time = |(&id, node): (&Id, &Node)| {
        if seen.insert(id) { Some(id) } else { report.fail(node.span, "this name is in the list twice") }
    };
    listed.into_iter().filter_map(first_time).collect()
}
