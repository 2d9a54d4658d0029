//! Warns of a trigger that can never fire, a gate that never opens, and what a trigger does to no effect.

use super::arrivals::Arrivals;
use super::outlook::{NEVER, Outlook};
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Action, Condition, Trigger};

pub fn warn(arrivals: &Arrivals, outlook: &Outlook, tree: &Node, report: &mut Report) {
    let (level, has_warden) = (arrivals.level, arrivals.warden().is_some());
    let mut is_awaited = vec![false; level.flags.len()];
    for condition in level.triggers.iter().flat_map(|trigger| &trigger.when) {
        if let Condition::Flag(flag) = condition {
            is_awaited[flag.index()] = true;
        }
    }
    for ((trigger, node), &stage) in level.triggers.iter().zip(tree.at("triggers").items()).zip(&outlook.triggers) {
        for (condition, node) in trigger.when.iter().zip(node.at("when").listed_in("all")).filter(|_| stage == NEVER) {
            if let Err(cause) = outlook.first_true(arrivals, condition) {
                report.warning(node.span, format!("this trigger can never fire: {cause}"));
            }
        }
        if trigger.repeats && !may_repeat(trigger) {
            let warning =
                report.warning(node.at("repeat").span, "`repeat` does nothing, since this comes true only once");
            warning.help("to do something every so often, place an actor with `abilities`");
        }
        let has_actor = has_warden || trigger.when.iter().any(|it| matches!(it, Condition::Enter(_, Some(_))));
        for (&action, node) in trigger.actions.iter().zip(node.at("do").items()) {
            match action {
                Action::Flag { flag, .. } if !is_awaited[flag.index()] => {
                    report.warning(node.span, format!("no trigger waits for the flag {}", quote(&level[flag])));
                }
                _ if action.needs_actor() && !has_actor => {
                    report.warning(node.span, "this action does nothing, since there is no warden to take it");
                }
                _ => {}
            }
        }
    }
    for (index, gate) in level.gates.iter().enumerate().filter(|&(index, _)| outlook.gates[index] == NEVER) {
        let warning = report.warning(
            tree.at("gates").nth(index).span,
            format!("nothing that can happen opens the gate {}", quote(&gate.name)),
        );
        warning.help("`open` it in a trigger, or draw it as wall");
    }
    for (id, needs) in level.boons.iter().filter_map(|&id| Some((id, &level[id].boon.as_ref()?.needs))) {
        if let Some(&need) = needs.iter().find(|&&need| need == id || level[need].boon.is_none()) {
            let span = tree.at("buffs").nth(id.index()).at("boon").at("needs").span;
            let (name, need) = (quote(&level[id].name), quote(&level[need].name));
            report.warning(span, format!("{name} is never offered, since {need} cannot be chosen before it"));
        }
    }
}

fn may_repeat(trigger: &Trigger) -> bool {
    trigger.when.iter().any(|it| matches!(it, Condition::Enter(..) | Condition::Cleared(_) | Condition::Flag(_)))
}
