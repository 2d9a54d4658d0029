//! The map as the gates now leave it. It follows from the state, and is brought into step between ticks.

use super::state::GateState;
use crate::content::{Area, GateId, Level};
use crate::map::Map;

#[derive(Default)]
pub struct Ground {
    /// `None` while no gate is shut, when the level's own map serves.
    walled: Option<Map>,
    is_shut: Vec<bool>,
    shut_areas: Vec<Area>,
}

impl Ground {
    /// Returns whether a gate has moved.
    pub fn follow(&mut self, level: &Level, gates: &[GateState]) -> bool {
        let is_shut = gates.iter().map(|gate| !gate.is_open);
        if is_shut.clone().eq(self.is_shut.iter().copied()) {
            return false;
        }
        self.is_shut = is_shut.collect();
        let shut = level.gates.iter().zip(&self.is_shut).filter(|&(_, &is_shut)| is_shut);
        self.shut_areas = shut.map(|(gate, _)| gate.area).collect();
        self.walled = (!self.shut_areas.is_empty()).then(|| level.map_with_gates(|index| self.is_shut[index]));
        true
    }

    pub fn map<'a>(&'a self, level: &'a Level) -> &'a Map {
        self.walled.as_ref().unwrap_or(&level.map)
    }

    #[inline]
    pub fn is_shut(&self, gate: GateId) -> bool {
        self.is_shut[gate.index()]
    }

    pub fn shut_areas(&self) -> &[Area] {
        &self.shut_areas
    }
}
