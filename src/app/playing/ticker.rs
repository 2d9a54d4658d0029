//! The one place where the window steps a game: each tick is timed, shared among the workers, and shown to the view.

use super::WorldView;
use crate::play::{Playback, Session};
use crate::profile::{TICK, Timeline};
use crate::sim::{Commands, Sim, Workers};
use crate::view::Marks;

pub struct Ticker<V> {
    pub view: V,
    pub timeline: Timeline,
    pub workers: Workers,
}

impl<V: WorldView> Ticker<V> {
    /// Returns whether time advanced.
    pub fn tick(&mut self, session: &mut Session, people: &[Commands]) -> bool {
        let commands = self.timeline.span("bot", |_| session.commands_for(people));
        let advanced = self.timeline.span(TICK, |tick| session.apply(&commands, tick));
        if advanced {
            self.observe(session.sim());
        }
        advanced
    }

    /// Returns whether time advanced.
    pub fn tick_replay(&mut self, playback: &mut Playback) -> bool {
        playback.sim_mut().set_workers(self.workers.clone());
        let advanced = self.timeline.span(TICK, |tick| playback.tick(tick));
        if advanced {
            self.observe(playback.sim());
        }
        advanced
    }

    pub fn draw(&mut self, sim: &Sim, blend: f32, passed: f32, marks: &Marks) {
        self.timeline.span("world", |_| self.view.draw(sim, blend, passed, marks));
    }

    fn observe(&mut self, sim: &Sim) {
        self.timeline.span("particles", |_| self.view.observe(sim));
    }
}
