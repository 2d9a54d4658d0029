//! Checks actors and weapons against each other and against their use.

use super::cycles::find_cycles;
use super::offers::{self, Offers};
use crate::content::absent_places::AbsentPlaces;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Action, Idle, Kind, KindId};
use crate::content::lower::{UncheckedLevel, component_keys, intact};
use std::collections::BTreeSet;

/// Returns what is offered, and every kind that can come to exist.
pub fn check(
    level: &mut UncheckedLevel,
    built_in_upgrades: &BTreeSet<String>,
    absent: &AbsentPlaces,
    tree: &Node,
    report: &mut Report,
) -> (Offers, Vec<KindId>) {
    check_upgrades(level, built_in_upgrades, tree.at("actors"), report);
    check_bounds(level, tree, report);
    let offers = offers::resolve(level, built_in_upgrades, tree, report);
    check_placements(level, tree.at("place"), report);
    // Only kinds in use are held to these, so a level may replace a built-in that some unused one depends on.
    let in_use = kinds_in_use(level, &offers, tree, report);
    for id in &in_use {
        if let Some((span, message)) = absent.get(&id.index()) {
            report.error(*span, message).help(format!("{} brings it into play", quote(&level.name)));
        }
        if let Some(kind) = level.kinds.get(id.index()) {
            let node = tree.at("actors").nth(id.index());
            check_phases(kind, level, node, report);
            warn_of_useless_actions(kind, level, node, report);
        }
    }
    (offers, in_use)
}

fn check_upgrades(
    level: &mut UncheckedLevel,
    built_in_upgrades: &BTreeSet<String>,
    actors: &Node,
    report: &mut Report,
) {
    let link = |kind: usize| actors.nth(kind).at("build").at("upgrades_to").span;
    for kind in 0..level.kinds.0.len() {
        if let Some(build) = level.kinds.0[kind].1.as_mut().and_then(|kind| kind.build.as_mut()) {
            let is_meant = |next: &KindId| built_in_upgrades.contains(&*actors.members()[next.index()].key);
            build.upgrades_to.retain(|next| link(kind).is_in_level() || is_meant(next));
        }
        let is_unbuildable = |&next: &usize| level.kinds.get(next).is_some_and(|next| next.build.is_none());
        for next in level.upgrades_of(kind).filter(is_unbuildable).collect::<Vec<_>>() {
            let (name, next_name) = (quote(level.kinds.name(kind)), quote(level.kinds.name(next)));
            if link(kind).is_in_level() || !actors.nth(next).span.is_in_level() {
                report.error(link(kind), format!("{name} cannot upgrade to {next_name}, which has no `build`"));
            } else if let Some(build) = level.kinds.0[kind].1.as_mut().and_then(|kind| kind.build.as_mut()) {
                build.upgrades_to.retain(|it| it.index() != next);
                report.warning(
                    actors.nth(next).span,
                    format!("{next_name} has no `build`, so {name} no longer upgrades to it"),
                );
            }
        }
    }
    for kind in find_cycles(level.kinds.0.len(), |kind| level.upgrades_of(kind)) {
        let message = format!("the upgrades of {} lead back to it", quote(level.kinds.name(kind)));
        let span = if link(kind).is_in_level() { link(kind) } else { actors.nth(kind).span };
        report.error(span, message).help("the last upgrade needs `\"upgrades_to\": null` if it extends another");
    }
}

/// What the schema cannot say: that one number is no greater than another.
fn check_bounds(level: &UncheckedLevel, tree: &Node, report: &mut Report) {
    let mut rolls = Vec::new();
    for (weapon, node) in level.weapons.intact(tree.at("weapons")) {
        rolls.push((weapon.damage, node));
        if weapon.ammo.is_some_and(|ammo| ammo.start > ammo.max) {
            report.error(node.at("ammo").at("start").span, "`start` must be at most `max`");
        }
    }
    let actors = level.kinds.intact(tree.at("actors"));
    rolls.extend(actors.filter_map(|(kind, node)| Some((kind.melee.as_ref()?.damage, node.at("melee")))));
    for ([least, most], node) in rolls.into_iter().filter(|([least, most], _)| least > most) {
        report.error(node.at("damage").span, "`damage` must be [least, most]").help(format!("write [{most}, {least}]"));
    }
}

fn check_placements(level: &UncheckedLevel, nodes: &Node, report: &mut Report) {
    let mut has_warden = false;
    for (placement, node) in intact(&level.place, nodes) {
        let Some(kind) = level.kinds.get(placement.kind.index()) else { continue };
        let name = || quote(level.kinds.name(placement.kind.index()));
        if kind.control.is_some() && std::mem::replace(&mut has_warden, true) {
            report.error(
                node.at("actor").span,
                format!("{} has `control`, and a level may place only one such actor", name()),
            );
        }
        if placement.strategy.is_some() && kind.gun.is_none() {
            report.warning(node.at("strategy").span, format!("`strategy` does nothing, since {} has no `gun`", name()));
        }
        if !placement.patrol.is_empty() && kind.mind.as_ref().is_none_or(|mind| mind.idle != Idle::Patrol) {
            let message = format!("`patrol` does nothing, since {} has no `mind` whose `idle` is `patrol`", name());
            report.warning(node.at("patrol").span, message);
        }
    }
}

/// Every kind that can come to exist. Only a placed one may have `control`.
fn kinds_in_use(level: &UncheckedLevel, offers: &Offers, tree: &Node, report: &mut Report) -> Vec<KindId> {
    let actors = tree.at("actors");
    let placed = intact(&level.place, tree.at("place")).map(|(placement, _)| (placement.kind, None));
    let spawned = level.groups(tree).map(|(entry, node)| (entry.group.kind, Some(node.at("actor").span)));
    let built = offers.towers.iter().map(|&id| (id, Some(actors.nth(id.index()).at("build").span)));
    // A level may have an actor of its own by a name that some built-in buff spawns, and never use that buff.
    let offered: BTreeSet<_> =
        offers.boons.iter().filter_map(|&boon| Some(&level.buffs.get(boon.index())?.name)).collect();
    let buffs = level.buffs.intact(tree.at("buffs"));
    let buffs = buffs.filter(|(buff, node)| node.span.is_in_level() || offered.contains(&buff.name));
    let by_triggers = intact(&level.triggers, tree.at("triggers"))
        .flat_map(|(trigger, node)| trigger.actions.iter().copied().zip(node.at("do").items()))
        .chain(buffs.flat_map(|(buff, node)| buff.actions().map(move |it| (it, node))))
        .filter_map(|(action, node)| {
            Some((action.spawned()?, Some(node.get("raise").unwrap_or(node.at("spawn")).span)))
        });
    let mut waiting: Vec<_> = placed.chain(spawned).chain(built).chain(by_triggers).collect();
    let mut in_use = BTreeSet::new();
    while let Some((id, made_at)) = waiting.pop() {
        let Some(kind) = level.kinds.get(id.index()) else { continue };
        if let Some(span) = made_at.filter(|_| kind.control.is_some()) {
            let name = quote(level.kinds.name(id.index()));
            report.error(span, format!("{name} has `control`, so it can be placed but not spawned or built"));
        }
        if in_use.insert(id) {
            let made = kind.actions().filter_map(Action::spawned).chain(kind.upgrades().iter().copied());
            waiting.extend(made.map(|made| (made, Some(actors.nth(id.index()).span))));
            waiting.extend(kind.later_forms().map(|form| (form, None)));
        }
    }
    in_use.into_iter().collect()
}

fn check_phases(kind: &Kind, level: &UncheckedLevel, node: &Node, report: &mut Report) {
    let (name, span) = (quote(&kind.name), node.at("phases").span);
    if !kind.phases.is_empty() && kind.health.is_none() {
        report.warning(span, format!("`phases` does nothing, since {name} has no `health`"));
    }
    for form in kind.later_forms().filter_map(|id| level.kinds.get(id.index())) {
        if form.control.is_some() != kind.control.is_some() {
            report.error(
                span,
                format!("{name} cannot become {}, since only one of them has `control`", quote(&form.name)),
            );
        }
    }
    if kind.health.as_ref().is_some_and(|health| health.recharge.is_some() && health.shield == 0.0) {
        report.warning(node.at("health").at("recharge").span, "`recharge` does nothing without a `shield`");
    }
}

fn warn_of_useless_actions(kind: &Kind, level: &UncheckedLevel, node: &Node, report: &mut Report) {
    let mut switched = kind.disabled;
    // What a phase does may be meant for a later form.
    let forms = kind.later_forms().filter_map(|id| level.kinds.get(id.index()));
    let owned = forms.fold(kind.components, |owned, form| owned | form.components);
    for action in kind.actions() {
        match action {
            Action::Enable(components) | Action::Disable(components) => switched |= components,
            Action::Blast(id) | Action::Burst { weapon: id, .. }
                if level.weapons.get(id.index()).is_some_and(|weapon| weapon.splash == 0.0) =>
            {
                let weapon = quote(level.weapons.name(id.index()));
                report.warning(node.span, format!("this actor's `blast` does nothing, since {weapon} has no `splash`"));
            }
            _ => {}
        }
    }
    for key in component_keys(switched - owned) {
        report.warning(node.span, format!("this actor switches `{key}` on or off, but has none"));
    }
}
