//! The one place where the window steps a game: each tick is timed, shared among the workers, and shown to the view.

use super::WorldView;
use crate::platform::now;
use crate::play::{Playback, Session};
use crate::profile::Timeline;
use crate::sim::{Commands, Sim, Workers};
use crate::view::Marks;

pub struct Ticker<V> {
    pub view: V,
    pub timeline: Timeline,
    pub workers: Workers,
    recordings: u32,
}

impl<V: WorldView> Ticker<V> {
    pub fn new(view: V, workers: Workers) -> Self {
        let mut timeline = Timeline::new(now);
        Self { view, workers: timeline.watch(workers), timeline, recordings: 0 }
    }

    /// A number for a night or a replay that is beginning, by which the profiler knows its frames.
    pub fn number_recording(&mut self) -> u32 {
        self.recordings += 1;
        self.recordings
    }

    /// Returns whether time advanced.
    pub fn tick(&mut self, session: &mut Session, people: &[Commands]) -> bool {
        let commands = self.timeline.span("bot", |_| session.commands_for(people));
        let advanced = self.timeline.tick(|tick| session.apply(&commands, tick));
        if advanced {
            self.observe(session.sim());
        }
        advanced
    }

    /// Returns whether time advanced.
    pub fn tick_replay(&mut self, playback: &mut Playback) -> bool {
        let advanced = self.timeline.tick(|tick| playback.tick(tick));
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
