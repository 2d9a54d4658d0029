//! A session running against the clock.

use super::{Seats, Ticker, Timestep, WorldView};
use crate::platform::now;
use crate::play::Session;
use crate::sim::{Commands, DT, Sim};
use crate::view::Marks;

pub struct LiveSession {
    pub session: Session,
    timestep: Timestep,
    /// Game seconds since the world was last drawn.
    undrawn: f32,
}

impl LiveSession {
    pub fn begin(mut session: Session, ticker: &mut Ticker<impl WorldView>) -> Self {
        session.sim_mut().set_workers(ticker.workers.clone());
        ticker.view.enter(session.sim());
        Self { session, timestep: Timestep::default(), undrawn: 0.0 }
    }

    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub fn is_over(&self) -> bool {
        self.sim().world().outcome.is_some()
    }

    /// Runs the ticks that are due in this frame. `after` sees the game after each, with the commands that it took.
    pub fn advance(
        &mut self,
        ticker: &mut Ticker<impl WorldView>,
        dt: f32,
        speed: f32,
        seats: &mut Seats,
        mut after: impl FnMut(&Seats, &Sim, &[Commands]),
    ) {
        self.undrawn += self.timestep.run(dt, speed, || {
            let (start, commands) = (now(), seats.take());
            if ticker.tick(&mut self.session, &commands) {
                after(seats, self.session.sim(), &commands);
            }
            (now() - start).as_secs_f32()
        });
        self.timestep.hold(ticker.view.take_hit_stop());
    }

    /// One tick, whatever the clock says. Returns whether time advanced.
    pub fn step(&mut self, ticker: &mut Ticker<impl WorldView>, commands: &[Commands]) -> bool {
        self.undrawn += DT;
        ticker.tick(&mut self.session, commands)
    }

    /// The same, with nothing shown to the view.
    pub fn step_unseen(&mut self, people: &[Commands]) -> bool {
        self.session.tick_with(people, &mut ())
    }

    /// For a night whose steps come from a relay: the view goes by the real clock, and no great blow holds it.
    pub fn draw_between(&mut self, ticker: &mut Ticker<impl WorldView>, blend: f32, dt: f32, marks: &Marks) {
        self.undrawn = 0.0;
        ticker.view.take_hit_stop();
        ticker.draw(self.session.sim(), if self.sim().world().is_waiting() { 1.0 } else { blend }, dt, marks);
    }

    pub fn draw(&mut self, ticker: &mut Ticker<impl WorldView>, marks: &Marks) {
        // A game that is waiting repeats no tick, so there is nothing to blend from.
        let blend = if self.sim().world().is_waiting() { 1.0 } else { self.timestep.blend() };
        ticker.draw(self.session.sim(), blend, std::mem::take(&mut self.undrawn), marks);
    }
}
