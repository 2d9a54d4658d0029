//! The rectangles that move a gate or win the night. Those of other triggers are not shown, for one may be an ambush.

use crate::content::{Action, Area, Condition, Level};
use crate::sim::Sim;

#[derive(Clone, Copy, Debug)]
pub struct Plate {
    pub area: Area,
    /// Otherwise it moves a gate.
    pub wins: bool,
    trigger: usize,
    /// Its place among the trigger's conditions.
    condition: usize,
}

impl Plate {
    pub fn all_of(level: &Level) -> Vec<Self> {
        let mut plates = Vec::new();
        for (index, trigger) in level.triggers.iter().enumerate() {
            let wins = trigger.actions.iter().any(|action| matches!(action, Action::End { wins: true, .. }));
            let moves_a_gate = trigger.actions.iter().any(|action| matches!(action, Action::Gate { .. }));
            for (place, condition) in trigger.when.iter().enumerate().filter(|_| wins || moves_a_gate) {
                if let Condition::Enter(area, faction) = *condition
                    && faction.is_none_or(|faction| !level.hostile_factions().contains(faction))
                {
                    plates.push(Self { area, wins, trigger: index, condition: place });
                }
            }
        }
        plates
    }

    pub fn is_pressed(&self, sim: &Sim) -> bool {
        sim.world().script.triggers[self.trigger].is_true >> self.condition & 1 == 1
    }

    /// Whether stepping on it can do no more.
    pub fn is_spent(&self, sim: &Sim) -> bool {
        let has_been_pressed = sim.world().script.triggers[self.trigger].has_been_true >> self.condition & 1 == 1;
        has_been_pressed && !sim.level().triggers[self.trigger].repeats
    }
}
