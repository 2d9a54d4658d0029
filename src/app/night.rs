//! A session running against the clock: the one place where the window steps the game.

use super::Assignment;
use super::pace::Pace;
use super::shell::Shell;
use crate::platform::now;
use crate::play::Session;
use crate::profile::TICK;
use crate::sim::{Commands, DT, Sim};
use crate::view::Marks;

pub struct Night {
    pub session: Session,
    pace: Pace,
    /// Game seconds since the field was last drawn.
    undrawn: f32,
}

impl Night {
    pub fn begin(mut session: Session, shell: &mut Shell) -> Self {
        session.sim_mut().set_workers(shell.workers.clone());
        shell.view.enter(session.sim());
        Self { session, pace: Pace::default(), undrawn: 0.0 }
    }

    pub fn session_for(assignment: &Assignment) -> Session {
        Session::new(assignment.level.clone(), &assignment.setup, assignment.bot)
    }

    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    /// Runs the ticks that are due in this frame. `after` sees the game after each, with the commands that it took.
    pub fn advance(
        &mut self,
        shell: &mut Shell,
        speed: f32,
        mut commands: impl FnMut() -> Commands,
        mut after: impl FnMut(&Sim, &Commands),
    ) {
        self.undrawn += self.pace.run(shell.dt, speed, || {
            let (start, commands) = (now(), commands());
            if tick(&mut self.session, shell, &commands) {
                after(self.session.sim(), &commands);
            }
            (now() - start).as_secs_f32()
        });
        self.pace.hold(shell.view.take_hit_stop());
    }

    /// One tick, whatever the clock says. Returns whether time advanced.
    pub fn step(&mut self, shell: &mut Shell, commands: &Commands) -> bool {
        self.undrawn += DT;
        tick(&mut self.session, shell, commands)
    }

    pub fn draw(&mut self, shell: &mut Shell, marks: &Marks) {
        let world = self.sim().world();
        // A game that is waiting repeats no tick, so there is nothing to blend from.
        let is_waiting = world.outcome.is_some() || !world.boosts.offer.is_empty();
        let blend = if is_waiting { 1.0 } else { self.pace.blend() };
        shell.draw_field(self.session.sim(), blend, std::mem::take(&mut self.undrawn), marks);
    }
}

fn tick(session: &mut Session, shell: &mut Shell, commands: &Commands) -> bool {
    let commands = shell.timeline.span("bot", |_| session.commands_for(commands));
    let advanced = shell.timeline.span(TICK, |tick| session.apply(&commands, tick));
    if advanced {
        shell.observe(session.sim());
    }
    advanced
}
