//! A stand-in for a player. It reads the screen a few times a second, and acts only through [`Commands`].

mod arsenal;
mod boons;
mod builder;
mod crossfire;
mod errands;
mod footwork;
mod gunplay;
mod siting;
mod skill;
#[cfg(test)]
mod tests;
mod trigger;
mod watch;
mod way;

pub use skill::Skill;

use fastrand::Rng;
use glam::Vec2;

use crate::content::Level;
use crate::sim::{Commands, Event, Order, Phase, Sim, Tick, ticks};
use builder::Builder;
use errands::Errands;
use gunplay::Gunplay;
use skill::Limits;
use watch::Watch;
use way::Way;

/// Without a brain it stands still.
pub(super) struct Bot(Option<Box<Brain>>);

impl Bot {
    pub fn new(skill: Skill, seed: u64, sim: &Sim) -> Bot {
        let plays = sim.world().warden.is_some();
        Bot(skill.limits().filter(|_| plays).map(|limits| Box::new(Brain::new(limits, seed, sim.level()))))
    }

    pub fn decide(&mut self, sim: &Sim) -> Commands {
        if !sim.world().boosts.offer.is_empty() {
            let choice = self.0.as_mut().and_then(|brain| boons::choose(sim, &brain.limits, &mut brain.rng));
            return Commands { order: Some(Order::Choose(choice)), ..Commands::default() };
        }
        let playing = self.0.as_mut().zip(sim.world().warden_row());
        playing.map(|(brain, row)| brain.decide(sim, row)).unwrap_or_default()
    }
}

/// The game as one decision sees it.
#[derive(Clone, Copy)]
struct Scene<'a> {
    sim: &'a Sim,
    level: &'a Level,
    limits: &'a Limits,
    /// The warden's row, and where it stands.
    row: usize,
    at: Vec2,
    now: Tick,
}

impl Scene<'_> {
    fn is_on_screen(&self, at: Vec2) -> bool {
        (at - self.at).abs().cmple(self.limits.sight.into()).all()
    }
}

struct Brain {
    limits: Limits,
    rng: Rng,
    watch: Watch,
    errands: Errands,
    way: Way,
    gunplay: Gunplay,
    builder: Builder,
    next_glance: Tick,
    /// Held from one glance to the next, while there is something to keep away from.
    evasion: Option<Vec2>,
}

impl Brain {
    fn new(limits: Limits, seed: u64, level: &Level) -> Brain {
        Brain {
            limits,
            rng: Rng::with_seed(seed),
            watch: Watch::default(),
            errands: Errands::default(),
            way: Way::new(level),
            gunplay: Gunplay::default(),
            builder: Builder::default(),
            next_glance: 0,
            evasion: None,
        }
    }

    fn decide(&mut self, sim: &Sim, row: usize) -> Commands {
        let limits = self.limits;
        let at = sim.world().actors.at[row];
        let scene = Scene { sim, level: sim.level(), limits: &limits, row, at, now: sim.ticks() };
        if let [Event::WaveRestart(_), ..] = sim.events() {
            *self = Brain::new(limits, self.rng.u64(..), scene.level);
        }
        let (dash, order) = if scene.now >= self.next_glance { self.glance(scene) } else { (false, None) };
        let walk = self.evasion.unwrap_or_else(|| self.way.heading(scene));
        let (aim, fire) = self.gunplay.track(scene, &self.watch);
        Commands { fire, dash, order, ..Commands::steering(self.way.shun_restart_zones(scene, walk), aim) }
    }

    /// Looks at the screen and makes up its mind. Returns whether to dash, and the order to give.
    fn glance(&mut self, scene: Scene) -> (bool, Option<Order>) {
        self.next_glance = scene.now + ticks(self.limits.glance);
        self.watch.look(scene);
        let draw = self.gunplay.choose(scene, &self.watch, self.errands.quarry(), &mut self.rng);
        let purchase = draw.or_else(|| self.builder.shop(scene, &self.watch, &mut self.rng));
        let goal = self.errands.pursue(scene, &self.watch, &self.way, &self.gunplay, self.builder.wanted_site());
        self.way.head_for(scene, &self.watch, goal);
        let step = footwork::evade(scene, &self.watch, &self.way, &mut self.rng);
        self.evasion = step.map(|step| step.walk);
        (step.is_some_and(|step| step.dash), purchase.or_else(|| self.calls_wave(scene).then_some(Order::CallWave)))
    }

    fn calls_wave(&self, scene: Scene) -> bool {
        let is_ready = self.errands.is_ready_for_wave(scene) && self.builder.is_content();
        match scene.sim.world().waves.phase {
            Phase::AwaitingCall => is_ready || self.errands.has_lost_patience(scene),
            Phase::Countdown(_) => is_ready && self.limits.calls_early && scene.sim.early_bonus() > 0,
            Phase::Fighting | Phase::Done => false,
        }
    }
}
