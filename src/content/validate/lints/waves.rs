//! Warns of a wave with nobody to fight, and of a group that would hold its wave open for ever.

use super::arrivals::Arrivals;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Batch, Components, Group};
use std::collections::BTreeSet;

/// How many waves past the listed ones are looked at in an endless night.
const ENDLESS_SAMPLE: u32 = 100;

pub fn warn(arrivals: &Arrivals, tree: &Node, report: &mut Report) {
    empty_waves(arrivals, tree, report);
    for it in
        arrivals.list.iter().filter(|it| !it.is_offspring && !arrivals.is_hostile(it) && !it.leaves() && !it.is_timed)
    {
        let is_capped = |group: &Group| !group.support && group.max_alive.is_some_and(|cap| it.count > cap as f32);
        if it.group.is_some_and(is_capped) && !it.usable.contains(Components::HOSTAGE) {
            let name = quote(&it.kind.name);
            let message =
                format!("{name} is not hostile and does not leave, so its wave waits at `max_alive` for good");
            report.warning(it.node.span, message).help("make the group `support`, or leave out `max_alive`");
        }
    }
}

fn empty_waves(arrivals: &Arrivals, tree: &Node, report: &mut Report) {
    let level = arrivals.level;
    let spawned = arrivals.list.iter().filter(|it| it.is_offspring && arrivals.is_hostile(it));
    let summoners: BTreeSet<_> = spawned.filter_map(|it| Some(it.group?.kind)).collect();
    let fights =
        |batch: Batch| level.is_hostile_group(&level[batch.group]) || summoners.contains(&level[batch.group].kind);
    // One that is still to spawn holds the wave open, so it can be a timer for the others.
    let takes_time = |batch: Batch| {
        let group = &level[batch.group];
        let is_spread = group.every > 0.0 && batch.count > group.burst;
        group.after > 0.0 || is_spread || group.max_alive.is_some_and(|cap| batch.count > cap)
    };
    let listed = level.waves.len() as u32;
    for number in 1..=level.wave_count.unwrap_or(listed + ENDLESS_SAMPLE) {
        let batches = || level.possible_batches(number).filter(|batch| batch.count > 0);
        let holds = |batch: Batch| !level[batch.group].support && (fights(batch) || takes_time(batch));
        let trouble = match () {
            _ if level.wave(number).is_some_and(|wave| wave.lasts.is_some()) => continue,
            _ if batches().next().is_none() => "is empty, and ends at once",
            _ if !batches().any(fights) => "has no hostile in it",
            _ if batches().any(holds) => continue,
            _ => "has no hostile in it but support groups, which do not hold it open",
        };
        if number > listed {
            // The waves past the list have no place of their own to blame, so the first stands for them all.
            report.warning(tree.at("wave_count").span, format!("wave {number} {trouble}"));
            return;
        }
        report.warning(tree.at("waves").nth(number as usize - 1).span, format!("wave {number} {trouble}"));
    }
}
