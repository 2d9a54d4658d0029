//! One run of a level: the simulation, the bots if they are playing, and the recording if one is kept.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bot::{Bot, Skill};
use super::replay::{Recorder, Replay};
use crate::content::{Level, Source};
use crate::sim::{CommandList, Commands, Order, PlayerId, Probe, Setup, Sim};

pub struct Session {
    sim: Sim,
    setup: Setup,
    /// One for each player.
    seats: Vec<Seat>,
    recorder: Option<Recorder>,
    queued_orders: VecDeque<Order>,
}

enum Seat {
    Person,
    /// A person's, with a bot that plays while they are away. It is made when it is first needed.
    Covered(Option<Bot>),
    Bot(Bot),
}

impl Session {
    pub fn new(level: Arc<Level>, setup: &Setup, bot: Option<Skill>) -> Session {
        let sim = Sim::new(level, setup);
        let seat = |player| bot.map_or(Seat::Person, |skill| Seat::Bot(Bot::new(skill, player, &sim)));
        let seats = sim.world().players.ids().map(seat).collect();
        Session { sim, setup: setup.clone(), seats, recorder: None, queued_orders: VecDeque::new() }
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

    /// Gives every seat to a person. `covered` has a bit for each in which a bot stands in while they are away.
    pub fn cover_seats(&mut self, covered: u8) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            *seat = if covered >> player & 1 == 1 { Seat::Covered(None) } else { Seat::Person };
        }
    }

    pub fn is_bot(&self, player: PlayerId) -> bool {
        matches!(self.seats[player.index()], Seat::Bot(_) | Seat::Covered(Some(_)))
    }

    /// The commands of the next tick: the bots' or else these people's. A player with neither stands still.
    pub fn commands_for(&mut self, people: &[Commands]) -> CommandList {
        let Self { sim, seats, .. } = self;
        let decide = |(player, seat): (PlayerId, &mut Seat)| {
            let given = people.get(player.index()).copied().unwrap_or_default();
            match seat {
                Seat::Person => given,
                Seat::Covered(bot) if given.away => {
                    Commands { away: true, ..bot.get_or_insert_with(|| Bot::stand_in(player, sim)).decide(sim) }
                }
                Seat::Covered(bot) => {
                    *bot = None;
                    given
                }
                Seat::Bot(bot) => bot.decide(sim),
            }
        };
        let mut list: CommandList = sim.world().players.ids().zip(seats).map(decide).collect();
        if !self.sim.world().is_waiting() {
            list[0].order = list[0].order.or_else(|| self.queued_orders.pop_front());
        }
        list
    }

    /// Has the first player give an order in their next tick without one that moves time on, whoever is playing.
    pub fn queue_order(&mut self, order: Order) {
        self.queued_orders.push_back(order);
    }

    /// One tick with no person playing. Says whether time moved on.
    pub fn tick_alone(&mut self, probe: &mut impl Probe) -> bool {
        self.tick_with(&[], probe)
    }

    /// The same with these people's commands, beside the bots'.
    pub fn tick_with(&mut self, people: &[Commands], probe: &mut impl Probe) -> bool {
        let commands = self.commands_for(people);
        self.apply(&commands, probe)
    }

    /// One tick under these commands, one for each player. Says whether time moved on.
    pub fn apply(&mut self, commands: &[Commands], probe: &mut impl Probe) -> bool {
        let (before, has_order) = (self.sim.ticks(), commands.iter().any(|commands| commands.order.is_some()));
        let recorder = self.recorder.as_ref().filter(|_| has_order || !self.sim.is_idle());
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

    /// Its steps from the start of this piece on.
    pub fn replay_piece(&self, piece: u32) -> Option<Replay> {
        self.recorder.as_ref().map(|recorder| recorder.piece(&self.sim, piece))
    }

    pub fn recorded_steps(&self) -> u32 {
        self.recorder.as_ref().map_or(0, Recorder::steps)
    }

    /// The run so far after a panic in mid-tick, when the simulation can no longer be read.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn unfinished_replay(&self) -> Option<Replay> {
        self.recorder.as_ref().map(Recorder::unfinished)
    }
}
