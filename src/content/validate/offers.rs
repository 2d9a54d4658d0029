//! Works out which towers and boons the player is offered.

use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{BuffId, KindId};
use crate::content::lower::{UncheckedBoons, UncheckedLevel, intact};
use std::collections::BTreeSet;

pub struct Offers {
    pub towers: Vec<KindId>,
    pub boons: Vec<BuffId>,
}

pub fn resolve(
    level: &UncheckedLevel,
    built_in_upgrades: &BTreeSet<String>,
    tree: &Node,
    report: &mut Report,
) -> Offers {
    Offers { towers: towers(level, built_in_upgrades, tree, report), boons: boons(level, tree, report) }
}

fn towers(
    level: &UncheckedLevel,
    built_in_upgrades: &BTreeSet<String>,
    tree: &Node,
    report: &mut Report,
) -> Vec<KindId> {
    let mut offered: Vec<_> =
        level.kinds.0.iter().map(|(_, kind)| kind.as_ref().is_none_or(|kind| kind.build.is_some())).collect();
    let Some(listed) = &level.towers else {
        (0..offered.len()).flat_map(|kind| level.upgrades_of(kind)).for_each(|upgrade| offered[upgrade] = false);
        for (offered, entry) in offered.iter_mut().zip(tree.at("actors").members()) {
            *offered &= entry.key_span.is_in_level() || !built_in_upgrades.contains(&*entry.key);
        }
        return (0..).zip(offered).filter_map(|(id, is_offered)| is_offered.then_some(KindId(id))).collect();
    };
    let listed: Vec<_> = intact(listed, tree.at("towers")).collect();
    for (id, node) in listed.iter().filter(|(id, _)| !offered[id.index()]) {
        report.error(
            node.span,
            format!("{} has no `build`, so it cannot be a tower", quote(level.kinds.name(id.index()))),
        );
    }
    without_repeats(listed, report)
}

fn boons(level: &UncheckedLevel, tree: &Node, report: &mut Report) -> Vec<BuffId> {
    let is_boon = |id: &BuffId| level.buffs.get(id.index()).is_none_or(|buff| buff.boon.is_some());
    let all = (0..level.buffs.0.len() as u16).map(BuffId).filter(is_boon);
    let is_usual = |id: &BuffId| {
        let is_extra =
            level.buffs.get(id.index()).and_then(|buff| buff.boon.as_ref()).is_some_and(|boon| boon.is_extra);
        // A level's own boon does not inherit the mark from a built-in that it extends.
        let entry = &tree.at("buffs").members()[id.index()];
        !is_extra || entry.key_span.is_in_level() && !entry.value.at("boon").at("extra").span.is_in_level()
    };
    let listed = match &level.boons {
        UncheckedBoons::Usual => return all.filter(is_usual).collect(),
        UncheckedBoons::All => return all.collect(),
        UncheckedBoons::Listed(listed) => listed,
    };
    let listed: Vec<_> = intact(listed, tree.at("boons")).collect();
    for (id, node) in listed.iter().filter(|(id, _)| !is_boon(id)) {
        report.error(
            node.span,
            format!("{} has no `boon`, so it cannot be offered", quote(level.buffs.name(id.index()))),
        );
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
