//! A night being played: its state, the level that it runs on, and what happens between ticks.

use super::commands::{CommandList, Commands, Order};
use super::context::{Probe, Stages, TickContext};
use super::edition::Edition;
use super::events::Event;
use super::ground::Ground;
use super::physics::{Physics, RigidBodies};
use super::rng::TickRng;
use super::scratch::Scratch;
use super::setup::Setup;
use super::state::{Bullets, FlowFields, Outcome, PendingSwaps, Script, State, Votes, World};
use super::storage::Workers;
use super::systems::{gates, index, opening, players};
use super::tick::tick;
use super::time::Tick;
use crate::content::{Difficulty, Level};
use crate::map::Map;
use std::sync::Arc;

pub struct Sim {
    constants: Constants,
    state: State,
    ground: Ground,
    scratch: Scratch,
}

/// What no tick changes.
#[derive(Clone)]
struct Constants {
    level: Arc<Level>,
    difficulty: Difficulty,
    edition: Edition,
    seed: u64,
    workers: Workers,
}

impl Constants {
    fn context<'a>(&'a self, ground: &'a Ground, tick: Tick, clock: Tick) -> TickContext<'a> {
        let Self { level, difficulty, edition, seed, workers } = self;
        TickContext {
            level,
            map: ground.map(level),
            ground,
            seed: *seed,
            difficulty,
            edition: *edition,
            clock,
            rng: TickRng::new(*seed, tick),
            workers,
        }
    }
}

impl Sim {
    pub fn new(level: Arc<Level>, setup: &Setup) -> Self {
        assert!((1..=Setup::MAX_PLAYERS).contains(&setup.players), "a night has from one to four players");
        let (difficulty, workers) = (setup.difficulty_in(&level), Workers::default());
        let constants = Constants { level, difficulty, edition: setup.edition, seed: setup.seed, workers };
        let (mut scratch, mut generations_used) = (Scratch::default(), 0);
        let (script, mut ground) = (Script::new(&constants.level, setup.wave.unwrap_or(1)), Ground::default());
        ground.follow(&constants.level, &script.gates);
        let world = opening::new_world(
            constants.context(&ground, 0, 0),
            setup,
            script,
            &mut generations_used,
            &mut scratch.queues,
        );
        let state = State {
            tick: 0,
            generations_used,
            checkpoint: checkpoint_of(&world),
            world,
            flow_fields: FlowFields::default(),
            rigid_bodies: RigidBodies::new(&constants.level.map),
            pending_swaps: PendingSwaps::default(),
            votes: Votes::default(),
        };
        Self::from_parts(constants, state, ground, scratch)
    }

    fn from_parts(constants: Constants, state: State, ground: Ground, scratch: Scratch) -> Self {
        let mut sim = Self { constants, state, ground, scratch };
        sim.rebuild_derived();
        sim
    }

    /// Advances one sixtieth of a second, under one [`Commands`] for each player. Time stands still once the night is
    /// decided, until a restart after a loss, and while a boon is on offer, until every player has chosen.
    pub fn tick(&mut self, commands: &[Commands], probe: &mut impl Probe) {
        debug_assert_eq!(commands.len(), self.world().players.len());
        debug_assert!(self.scratch.queues.is_drained());
        self.scratch.queues.events.clear();
        let State { world, votes, .. } = &mut self.state;
        let commands = &*players::voting::settle(&self.constants.level.rules, world, votes, commands);
        let restarts = commands.iter().any(|commands| commands.order == Some(Order::RestartWave));
        if restarts && self.world().outcome != Some(Outcome::Won) {
            probe.stage("orders");
            self.state.tick += 1;
            self.restart_wave();
        } else if self.world().outcome.is_some() || !self.all_have_chosen(commands) {
            probe.stage("orders");
            self.take_early_choices(commands);
        } else {
            self.advance(commands, probe);
        }
        players::voting::drop_moot(&self.state.world, &mut self.state.votes);
    }

    fn advance(&mut self, commands: &[Commands], probe: &mut dyn Probe) {
        let Self { constants, state, ground, scratch } = self;
        state.tick += 1;
        state.world.clock += 1;
        scratch.spatial_index.reset_counters();
        tick(
            &mut Stages { ctx: constants.context(ground, state.tick, state.world.clock), probe },
            commands,
            state,
            scratch,
        );
        if ground.follow(&constants.level, &state.world.script.gates) {
            let ctx = constants.context(ground, state.tick, state.world.clock);
            gates::clear_gateways(ctx, &mut state.world, &mut scratch.spatial_index);
        }

        let wants_checkpoint = std::mem::take(&mut scratch.queues.wants_checkpoint);
        if std::mem::take(&mut scratch.queues.wants_restart) {
            self.restart_wave();
        } else if wants_checkpoint && state.world.outcome.is_none() {
            state.checkpoint = checkpoint_of(&state.world);
        }
    }

    fn all_have_chosen(&self, commands: &[Commands]) -> bool {
        let mut players = self.world().players.iter().zip(commands);
        players.all(|(player, commands)| player.boon_offer.is_empty() || is_choice(commands))
    }

    /// Those who choose a boon before the last player does have it at once. Every other order is dropped.
    fn take_early_choices(&mut self, commands: &[Commands]) {
        let State { tick, world, .. } = &mut self.state;
        if world.outcome.is_none() && commands.iter().any(is_choice) {
            let choices: CommandList =
                commands.iter().map(|it| if is_choice(it) { *it } else { Commands::default() }).collect();
            players::obey_orders(
                self.constants.context(&self.ground, *tick, world.clock),
                &choices,
                world,
                &mut self.scratch.queues,
            );
        }
    }

    fn restart_wave(&mut self) {
        self.state.world = World::clone(&self.state.checkpoint);
        self.state.flow_fields = FlowFields::default();
        self.state.rigid_bodies.stop_slides();
        self.rebuild_derived();
        self.scratch.queues.events.push(Event::WaveRestart(self.state.world.waves.number));
    }

    fn rebuild_derived(&mut self) {
        let State { tick, world, .. } = &self.state;
        self.ground.follow(&self.constants.level, &world.script.gates);
        index::rebuild(
            self.constants.context(&self.ground, *tick, world.clock),
            &world.actors,
            &mut self.scratch.spatial_index,
        );
    }

    /// Whether a step with no order in it would change nothing.
    pub fn is_idle(&self) -> bool {
        let World { outcome, players, .. } = self.world();
        let counts_down = self.state.votes.open.is_some() || outcome.is_none() && players.len() > 1;
        self.world().is_waiting() && !counts_down
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Winds to a state that was cloned from this night, earlier or later.
    pub fn restore(&mut self, state: State) {
        self.state = state;
        self.scratch.queues.events.clear();
        self.rebuild_derived();
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.constants.level
    }

    pub fn seed(&self) -> u64 {
        self.constants.seed
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The level's map, with wall for each gate that is shut.
    pub fn map(&self) -> &Map {
        self.ground.map(self.level())
    }

    /// Hitboxes and walls, in step with the world's rows between ticks.
    pub fn physics(&self) -> Physics<'_> {
        Physics::new(self.map(), self.ground.shut_areas(), &self.state.rigid_bodies, &self.scratch.spatial_index)
    }

    /// What happened in the last tick; before the first, the placing of the level's actors.
    pub fn events(&self) -> &[Event] {
        &self.scratch.queues.events
    }

    pub fn ticks(&self) -> Tick {
        self.state.tick
    }

    pub fn checksum(&self) -> u64 {
        self.state.checksum()
    }

    /// Threads change the speed and nothing else.
    pub fn set_workers(&mut self, workers: Workers) {
        self.constants.workers = workers;
    }

    pub fn workers(&self) -> &Workers {
        &self.constants.workers
    }

    /// Has [`Physics::traced_rays`] keep each tick's rays.
    pub fn trace_rays(&mut self, on: bool) {
        self.scratch.spatial_index.trace_rays(on);
    }
}

/// A clone starts with fresh scratch, and so with no events.
impl Clone for Sim {
    fn clone(&self) -> Self {
        Self::from_parts(self.constants.clone(), self.state.clone(), Ground::default(), Scratch::default())
    }
}

fn is_choice(commands: &Commands) -> bool {
    matches!(commands.order, Some(Order::ChooseBoon(_)))
}

/// A wave restarts with no bullet in the air.
fn checkpoint_of(world: &World) -> Arc<World> {
    let mut checkpoint = World { bullets: Bullets::default(), ..world.clone() };
    checkpoint.actors.health.claimed.fill(0.0);
    Arc::new(checkpoint)
}
