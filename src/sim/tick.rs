//! The order of a tick. A system that loops over a table is lent only the tables that it names; one that handles
//! rare events, whose effects reach anywhere, is lent the world.

use super::dice::Dice;
use super::world::{Now, Queues};
use super::*;

/// Is told as each stage of a tick begins, so that a profiler can time it and the simulation needs no clock.
pub trait Probe {
    fn stage(&mut self, name: &'static str);
}

impl Probe for () {
    fn stage(&mut self, _: &'static str) {}
}

/// Working memory, kept so that a steady tick allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    due: Vec<usize>,
    thoughts: Vec<minds::Thought>,
    pushes: Vec<physics::Push>,
    contacts: bullets::Contacts,
}

/// Borrows only the fields that no system writes.
macro_rules! now {
    ($sim:ident) => {
        Now {
            level: &$sim.level,
            difficulty: &$sim.difficulty,
            clock: $sim.world.clock,
            dice: Dice::new($sim.seed, $sim.tick),
            workers: &$sim.workers,
        }
    };
}

impl Sim {
    /// Advances one sixtieth of a second. Time stands still once the night is decided, until a restart after a
    /// loss, and while a boon is on offer, until it is chosen.
    pub fn tick(&mut self, commands: &Commands, probe: &mut impl Probe) {
        probe.stage("orders");
        self.queues.events.clear();
        if commands.order == Some(Order::RestartWave) && self.world.outcome != Some(Outcome::Won) {
            self.tick += 1;
            return self.restart_wave();
        }
        let choosing = matches!(commands.order, Some(Order::Choose(_)));
        if self.world.outcome.is_some() || !(self.world.boosts.offer.is_empty() || choosing) {
            return;
        }
        self.tick += 1;
        self.world.clock += 1;
        self.physics.begin_tick();

        let now = now!(self);
        let Self { world, physics, fields, queues, scratch, locality, lives_begun, .. } = self;
        orders::obey(now, commands.order, world, queues);
        let World { actors, directory, guns, bullets, warden, boosts, waves, tally, .. } = world;

        probe.stage("minds");
        let due = minds::list_due(now.clock, actors, &mut scratch.due);
        let warden_row = warden.as_ref().and_then(|warden| directory.row(warden.id));
        let surroundings = minds::Surroundings { physics, waves, warden: warden_row, due };
        minds::think(now, surroundings, actors, fields, &mut scratch.thoughts, queues);
        probe.stage("fields");
        fields.refresh(now, actors);
        probe.stage("effects");
        boosts.refresh(now, physics, due, actors, warden_row);
        effects::regenerate(actors);
        effects::burn(now, directory, actors, &mut world.burns, &mut queues.blows);

        let is_shared = now.workers.shares(actors.len());
        let mut range = guns::Range { physics, directory, boosts, actors, bullets, tally, events: &mut queues.events };
        let fire = || {
            warden::act(now, commands, warden.as_mut(), &mut range);
            guns::fire(now, guns, &world.leaders, &mut range);
        };
        let jostle = || physics.push_apart(now.workers, now.clock, &mut scratch.pushes);
        two_stages(now, is_shared, probe, ["guns", "crowd", "guns, crowd"], fire, jostle);
        probe.stage("melee");
        melee::strike(now, physics, directory, boosts, actors, &mut world.strikes, queues);
        abilities::cast(now, directory, actors, &mut world.casts, queues);
        probe.stage("bullets");
        homing::guide(now, physics, directory, boosts, actors, bullets);
        bullets::fly(now, physics, actors, bullets, &mut scratch.contacts, tally, queues);
        probe.stage("damage");
        damage::apply(now, world, queues);
        actions::perform_queued(now, physics, world, queues);

        probe.stage("movement");
        movement::step(now, physics, fields, &scratch.pushes, &mut world.actors, &mut queues.departures);
        hostages::escort(now, physics, world, queues);
        pickups::collect(now, world, &mut queues.events);

        probe.stage("graveyard");
        let corpses_before = world.tally.corpses;
        graveyard::bury(now, world, queues);
        spawning::spawn_queued(now, world, lives_begun, queues);
        probe.stage("waves");
        let wave_ended = waves::advance(now, world, queues);
        spawning::spawn_queued(now, world, lives_begun, queues);
        let World { actors, directory, guns, bullets, boosts, leaders, .. } = world;
        let slide = || corpses::slide(now, physics, &mut world.corpses, corpses_before..world.tally.corpses);
        let claim = || {
            claims::sum(now, directory, boosts, bullets, actors);
            leaders.rekey(|id| directory.row(id).map_or(f32::MAX, |row| actors.way[row]));
        };
        two_stages(now, is_shared, probe, ["claims", "corpses", "claims, corpses"], claim, slide);
        probe.stage("index");
        locality.tidy(now, actors, directory, guns);
        physics.reindex(now.level, now.workers, actors);

        probe.stage("outcome");
        world.outcome = outcome::judge(world);
        if world.outcome.is_none() && warden::steps_into_restart_zone(now.level, world) {
            self.restart_wave();
        } else if wave_ended && world.outcome.is_none() && world.waves.phase != Phase::Done {
            self.keep_checkpoint();
        }
    }

    pub fn new(level: Arc<Level>, setup: &Setup) -> Self {
        let as_written = Difficulty { name: String::new(), health: 1.0, harm: 1.0, money: 1.0, lives: 1.0 };
        let difficulty = level.difficulties.iter().find(|it| it.name == setup.difficulty).cloned();
        let mut sim = Self {
            physics: Physics::new(&level),
            level,
            seed: setup.seed,
            difficulty: difficulty.unwrap_or(as_written),
            tick: 0,
            lives_begun: 0,
            world: World::default(),
            checkpoint: World::default(),
            fields: fields::Fields::default(),
            queues: Queues::default(),
            scratch: Scratch::default(),
            locality: locality::Locality::default(),
            workers: Workers::default(),
        };
        let now = now!(sim);
        opening::set_the_scene(now, setup, &mut sim.world, &mut sim.lives_begun, &mut sim.queues);
        sim.physics.reindex(now.level, now.workers, &sim.world.actors);
        sim.keep_checkpoint();
        sim
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoint = self.world.clone();
        self.checkpoint.bullets = Bullets::default();
        self.checkpoint.actors.claimed.fill(0.0);
    }

    fn restart_wave(&mut self) {
        self.world = self.checkpoint.clone();
        self.fields = fields::Fields::default();
        self.physics.stop_slides();
        self.physics.reindex(&self.level, &self.workers, &self.world.actors);
        self.queues.events.push(Event::WaveRestart(self.world.waves.number));
    }
}

/// Two stages that write nothing in common. Threads run them side by side, and they are then timed as one.
fn two_stages(
    now: Now,
    is_shared: bool,
    probe: &mut impl Probe,
    [first_name, second_name, both]: [&'static str; 3],
    first: impl FnOnce() + Send,
    second: impl FnOnce() + Send,
) {
    if is_shared {
        probe.stage(both);
        now.workers.both(first, second);
    } else {
        probe.stage(first_name);
        first();
        probe.stage(second_name);
        second();
    }
}
