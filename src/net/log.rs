//! Every step of a shared night, as a tape for each player. The relay has one, and so has each client.

use super::roster::SEATS;
use crate::play::{Cursor, Tape};
use crate::sim::CommandList;

pub struct Log {
    tapes: Vec<Tape>,
}

/// A place in a log.
#[derive(Clone, Copy, Default)]
pub struct Place {
    cursors: [Cursor; SEATS],
    pub step: u32,
}

impl Log {
    pub fn new(players: u8) -> Self {
        Self { tapes: vec![Tape::default(); players.into()] }
    }

    pub fn players(&self) -> u8 {
        self.tapes.len() as u8
    }

    pub fn steps(&self) -> u32 {
        self.tapes[0].steps()
    }

    pub fn read(&self, place: &mut Place) -> Option<CommandList> {
        let step = self.tapes.iter().zip(&mut place.cursors).map(|(tape, cursor)| tape.read(cursor));
        step.collect::<Option<_>>().inspect(|_| place.step += 1)
    }

    /// Adds what [`Self::excerpt`] gave. Says whether that is whole steps.
    pub fn append(&mut self, excerpt: &Tape) -> bool {
        let (players, mut commands) = (self.tapes.len() as u32, excerpt.commands());
        let is_whole = excerpt.steps() > 0 && excerpt.steps().is_multiple_of(players);
        for tape in self.tapes.iter_mut().filter(|_| is_whole) {
            tape.extend(commands.by_ref().take((excerpt.steps() / players) as usize));
        }
        is_whole
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Log {
    pub fn push(&mut self, step: &CommandList) {
        self.tapes.iter_mut().zip(step.iter()).for_each(|(tape, commands)| tape.push(commands));
    }

    pub fn bytes(&self) -> usize {
        self.tapes.iter().map(|tape| tape.bytes().len()).sum()
    }

    /// The place before this step, or the end.
    pub fn place_at(&self, step: u32) -> Place {
        let mut place = Place { step: step.min(self.steps()), ..Place::default() };
        place.cursors.iter_mut().zip(&self.tapes).for_each(|(cursor, tape)| *cursor = tape.cursor_at(step));
        place
    }

    /// Up to this many steps from a place on, one player's after another's, which packs best.
    pub fn excerpt(&self, place: &mut Place, most: u32) -> Tape {
        let (steps, mut excerpt) = ((self.steps() - place.step).min(most), Tape::default());
        for (tape, cursor) in self.tapes.iter().zip(&mut place.cursors) {
            excerpt.extend((0..steps).filter_map(|_| tape.read(cursor)));
        }
        place.step += steps;
        excerpt
    }
}
