//! One run of a level: the simulation, the bot if one is playing, and the recording if one is kept.

use std::sync::Arc;

use super::bot::{Bot, Skill};
use super::replay::{Recorder, Replay};
use crate::content::{Level, Source};
use crate::sim::{Commands, Order, Probe, Setup, Sim};

pub struct Session {
    sim: Sim,
    setup: Setup,
    bot: Option<Bot>,
    recorder: Option<Recorder>,
    slipped_in: Option<Order>,
}

impl Session {
    pub fn new(level: Arc<Level>, setup: &Setup, bot: Option<Skill>) -> Session {
        let mut session =
            Session { sim: Sim::new(level, setup), setup: setup.clone(), bot: None, recorder: None, slipped_in: None };
        session.set_bot(bot);
        session
    }

    /// Keeps a replay of a session that has not yet ticked. `source` is what its level was loaded from.
    pub fn recorded(mut self, source: &Source) -> Session {
        self.recorder = Some(Recorder::start(source, &self.setup, &self.sim));
        self
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// For what changes nothing in the game, such as threads and tracing. A tick made through it is not recorded.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn set_bot(&mut self, skill: Option<Skill>) {
        self.bot = skill.map(|skill| Bot::new(skill, self.setup.seed, &self.sim));
    }

    /// The commands of the next tick: the bot's or else the person's, with any order that was slipped in.
    pub fn commands_for(&mut self, person: &Commands) -> Commands {
        let commands = if self.has_bot() { self.decide() } else { *person };
        Commands { order: commands.order.or_else(|| self.slipped_in.take()), ..commands }
    }

    /// Gives an order in the next tick that has none, whoever is playing.
    pub fn slip_in(&mut self, order: Order) {
        self.slipped_in = Some(order);
    }

    /// One tick with no person playing. Says whether time moved on.
    pub fn tick_alone(&mut self, probe: &mut impl Probe) -> bool {
        let commands = self.commands_for(&Commands::default());
        self.apply(&commands, probe)
    }

    /// What the bot would have the next tick do.
    pub fn decide(&mut self) -> Commands {
        self.bot.as_mut().map(|bot| bot.decide(&self.sim)).unwrap_or_default()
    }

    /// One tick under these commands. Says whether time moved on.
    pub fn apply(&mut self, commands: &Commands, probe: &mut impl Probe) -> bool {
        let (world, before) = (self.sim.world(), self.sim.ticks());
        let is_waiting = world.outcome.is_some() || !world.boosts.offer.is_empty();
        let recorder = self.recorder.as_ref().filter(|_| !is_waiting || commands.order.is_some());
        // Recorded first, so that the replay of a crash holds the commands that caused it.
        let is_recorded = recorder.is_some_and(|recorder| recorder.before_step(commands));
        self.sim.tick(commands, probe);
        if let Some(recorder) = recorder.filter(|_| is_recorded) {
            recorder.after_step(&self.sim);
        }
        self.sim.ticks() != before
    }

    /// The run so far, if it is being recorded.
    pub fn replay(&self) -> Option<Replay> {
        self.recorder.as_ref().map(|recorder| recorder.replay(&self.sim))
    }

    /// The same after a panic in mid-tick, when the simulation can no longer be read.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn unfinished_replay(&self) -> Option<Replay> {
        self.recorder.as_ref().map(Recorder::unfinished)
    }
}
