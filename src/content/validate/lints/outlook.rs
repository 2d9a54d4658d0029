//! What the triggers can bring about, and from which wave on, taking every doubt in their favour.

use super::arrivals::Arrivals;
use crate::content::diagnostics::quote;
use crate::content::level::{Action, Area, Condition, FactionId};
use crate::content::validate::places::floor_under;
use crate::map::{Map, centre_of};
use std::cell::Cell;

/// A wave's number, or the one past the last for what comes only after them all.
pub type Stage = u32;
pub const NEVER: Stage = u32::MAX;

/// Chains of gates that each open the way to the next are followed this far, and past it all are taken to open.
const DOORS_DEEP: usize = 12;
/// Tiles looked at for a way into the triggers' rectangles, past which there is taken to be one.
const BUDGET: usize = 4_000_000;

pub struct Outlook {
    /// For each, the first stage at which it may be open, be set or fire.
    pub gates: Vec<Stage>,
    flags: Vec<Stage>,
    pub triggers: Vec<Stage>,
    /// Whether an action can win the night, whatever is still alive.
    pub may_be_won: bool,
    /// The map with the gates that never open, if there are any.
    walled: Option<Map>,
    /// By group, its wave; the first for one that recurs.
    waves: Vec<Stage>,
    has_faction: Vec<bool>,
    has_deadly_trigger: bool,
    tiles_left: Cell<usize>,
}

impl Outlook {
    pub fn of(arrivals: &Arrivals) -> Self {
        let level = arrivals.level;
        let mut outlook = Self {
            gates: level.gates.iter().map(|gate| if gate.starts_open { 1 } else { NEVER }).collect(),
            flags: vec![NEVER; level.flags.len()],
            triggers: vec![NEVER; level.triggers.len()],
            may_be_won: false,
            walled: None,
            waves: level.waves_of_groups(),
            has_faction: vec![false; level.factions.len()],
            has_deadly_trigger: level.trigger_actions().any(|action| matches!(action, Action::Die)),
            tiles_left: BUDGET.into(),
        };
        arrivals.list.iter().for_each(|it| outlook.has_faction[it.faction.index()] = true);
        outlook.has_faction[FactionId::PLAYER.index()] |= !level.towers.is_empty();
        let towers = level.towers.iter().flat_map(|&first| level.upgrade_tree(first)).map(|(tier, _)| &level[tier]);
        let kinds = arrivals.kinds().chain(towers).flat_map(|kind| kind.actions());
        kinds.chain(level.buff_actions()).for_each(|action| outlook.allow(action, 1));

        for depth in 0.. {
            let is_walled = depth < DOORS_DEEP && outlook.gates.contains(&NEVER);
            outlook.walled = is_walled.then(|| level.map_with_gates(|gate| outlook.gates[gate] == NEVER));
            let before = outlook.gates.clone();
            outlook.settle(arrivals);
            if outlook.gates == before {
                break;
            }
        }
        outlook
    }

    /// Until no trigger can fire any sooner. Only flags pass from one trigger to another, so the rest is asked once.
    fn settle(&mut self, arrivals: &Arrivals) {
        let triggers = &arrivals.level.triggers;
        let is_flag = |condition: &&Condition| matches!(condition, Condition::Flag(_));
        let latest = |outlook: &Self, when: &mut dyn Iterator<Item = &Condition>| {
            when.map(|condition| outlook.first_true(arrivals, condition).unwrap_or(NEVER)).fold(1, Stage::max)
        };
        let fixed: Vec<_> =
            triggers.iter().map(|it| latest(self, &mut it.when.iter().filter(|it| !is_flag(it)))).collect();
        for _ in 0..=triggers.len() {
            let before = self.triggers.clone();
            for (index, trigger) in triggers.iter().enumerate() {
                let stage = latest(self, &mut trigger.when.iter().filter(is_flag)).max(fixed[index]);
                if stage < self.triggers[index] {
                    self.triggers[index] = stage;
                    trigger.actions.iter().for_each(|&action| self.allow(action, stage));
                }
            }
            if self.triggers == before {
                break;
            }
        }
    }

    fn allow(&mut self, action: Action, stage: Stage) {
        let first = match action {
            Action::Gate { gate, opens: true } => &mut self.gates[gate.index()],
            Action::Flag { flag, sets: true } => &mut self.flags[flag.index()],
            Action::End { wins: true, .. } => return self.may_be_won = true,
            _ => return,
        };
        *first = stage.min(*first);
    }

    /// The first stage at which a condition may be true, or why it never is.
    pub fn first_true(&self, arrivals: &Arrivals, condition: &Condition) -> Result<Stage, String> {
        let level = arrivals.level;
        match *condition {
            Condition::Time(_) => Ok(1),
            Condition::WaveStart(wave) | Condition::WaveEnd(wave) if !level.has_wave(wave) => {
                Err(format!("there is no wave {wave}"))
            }
            Condition::WaveStart(wave) => Ok(wave),
            Condition::WaveEnd(wave) => Ok(wave + 1),
            Condition::Enter(area, faction) => self.why_nobody_enters(arrivals, area, faction).map_or(Ok(1), Err),
            Condition::Dead(placed) => {
                let kind = &level[level.place[placed as usize].kind];
                let is_mortal = kind.health.is_some()
                    || self.has_deadly_trigger
                    || kind.actions().any(|action| matches!(action, Action::Die));
                if is_mortal { Ok(1) } else { Err(format!("{} has no `health`, so it cannot die", quote(&kind.name))) }
            }
            Condition::Cleared(ref groups) => {
                let first = self.waves[groups[0].index()];
                if level.has_wave(first) {
                    Ok(first)
                } else {
                    Err(format!("its group is in wave {first}, which is not played"))
                }
            }
            Condition::Flag(flag) if self.flags[flag.index()] == NEVER => {
                Err(format!("nothing that can happen sets the flag {}", quote(&level[flag])))
            }
            Condition::Flag(flag) => Ok(self.flags[flag.index()]),
        }
    }

    fn why_nobody_enters(&self, arrivals: &Arrivals, area: Area, faction: Option<FactionId>) -> Option<String> {
        let (level, map) = (arrivals.level, self.walled.as_ref().unwrap_or(&arrivals.level.map));
        if area.max.min_element() <= 0.0 || area.min.cmpge(map.size().as_vec2()).any() {
            return Some("its rectangle is outside the map".into());
        } else if let Some(faction) = faction {
            let is_missing = !self.has_faction[faction.index()];
            return is_missing.then(|| format!("nobody is of the faction {}", quote(&level[faction].name)));
        }
        let Some(warden) = arrivals.warden() else { return Some("there is no warden to enter".into()) };
        let tiles = (area.max - area.min + 1.0).min(map.size().as_vec2()).element_product() as usize;
        self.tiles_left.set(self.tiles_left.get().checked_sub(tiles)?);
        let has_way = arrivals.warden_passes_walls
            || floor_under(map, area).any(|tile| map.connected(warden.at, centre_of(tile)));
        (!has_way).then(|| "the warden cannot walk into its rectangle".into())
    }
}
