//! A stand-in for a player. It reads the screen a few times a second, and acts only through [`Commands`].

mod aiming;
mod bullet_threats;
mod chance;
mod context;
mod dashing;
mod dodging;
mod friends;
mod goals;
mod loot;
mod navigation;
mod objectives;
mod perception;
mod planning;
mod progress;
mod restraint;
mod shot_safety;
mod siege;
mod skill;
mod stalemate;
mod station;
#[cfg(test)]
mod tests;
mod weapon_value;

pub use skill::Skill;

use fastrand::Rng;
use glam::Vec2;

use crate::sim::{Commands, Event, Order, PlayerId, Sim, Tick, WavePhase, ticks};
use aiming::Aiming;
use context::BotContext;
use goals::Goals;
use navigation::Navigator;
use perception::Perception;
use planning::{Builder, choose_boon};
use skill::Limits;
use stalemate::Stalemate;

pub struct Bot {
    player: PlayerId,
    /// Without one it stands still.
    brain: Option<Box<Brain>>,
}

impl Bot {
    pub fn new(skill: Skill, player: PlayerId, sim: &Sim) -> Bot {
        let limits = skill.limits();
        // Or two bots would make the same slips.
        let seed = sim.seed() ^ u64::from(player.0).rotate_right(8);
        Bot { player, brain: limits.map(|limits| Box::new(Brain::new(limits, seed, sim))) }
    }

    /// One that fills a seat among people, and so leaves the purse and the calling of waves to them.
    pub fn stand_in(player: PlayerId, sim: &Sim) -> Bot {
        let mut bot = Bot::new(Skill::Expert, player, sim);
        bot.brain.iter_mut().for_each(|brain| brain.is_stand_in = true);
        bot
    }

    pub fn decide(&mut self, sim: &Sim) -> Commands {
        let mut commands = self.decide_alone(sim);
        if self.brain.as_ref().is_some_and(|brain| brain.is_stand_in) {
            commands.order.take_if(|order| !matches!(order, Order::SelectGun(_) | Order::ChooseBoon(_)));
        }
        commands
    }

    fn decide_alone(&mut self, sim: &Sim) -> Commands {
        let player = &sim.world().players[self.player];
        if !player.boon_offer.is_empty() {
            let choice = self.brain.as_mut().and_then(|brain| choose_boon(sim, player, &brain.limits, &mut brain.rng));
            return Commands { order: Some(Order::ChooseBoon(choice)), ..Commands::default() };
        }
        match (&mut self.brain, sim.world().warden_row(self.player)) {
            (Some(brain), Some(row)) => brain.decide(sim, self.player, row),
            (Some(brain), None) if player.warden.is_none() => {
                Commands { order: brain.stalemate.decide_without_warden(sim, &mut brain.rng), ..Commands::default() }
            }
            _ => Commands::default(),
        }
    }
}

struct Brain {
    limits: Limits,
    rng: Rng,
    perception: Perception,
    goals: Goals,
    navigator: Navigator,
    aiming: Aiming,
    builder: Builder,
    stalemate: Stalemate,
    next_glance: Tick,
    /// Held from one glance to the next, while there is something to keep away from.
    evasion: Option<Vec2>,
    is_stand_in: bool,
}

impl Brain {
    fn new(limits: Limits, seed: u64, sim: &Sim) -> Brain {
        Brain {
            limits,
            rng: Rng::with_seed(seed),
            perception: Perception::default(),
            goals: Goals::default(),
            navigator: Navigator::new(sim),
            aiming: Aiming::default(),
            builder: Builder::default(),
            stalemate: Stalemate::default(),
            next_glance: 0,
            evasion: None,
            is_stand_in: false,
        }
    }

    fn decide(&mut self, sim: &Sim, id: PlayerId, row: usize) -> Commands {
        let (limits, player) = (self.limits, &sim.world().players[id]);
        let at = sim.world().actors.body.at[row];
        let ctx = BotContext { sim, level: sim.level(), limits: &limits, id, player, row, at, now: sim.ticks() };
        if let [Event::WaveRestart(_), ..] = sim.events() {
            *self = Brain { is_stand_in: self.is_stand_in, ..Brain::new(limits, self.rng.u64(..), sim) };
        }
        if sim.world().script.gates.iter().any(|gate| gate.moved_at > self.navigator.mapped_at) {
            (self.navigator, self.stalemate) = (Navigator::new(sim), Stalemate::default());
        }
        // Breaking a stalemate is reckless, and a person may only be taking their time.
        if !self.is_stand_in
            && self.stalemate.progress.is_stalled(sim)
            && objectives::errand(ctx, &self.navigator).is_none()
        {
            let (walk, commands) = self.stalemate.decide(ctx, self.navigator.ground(ctx), &mut self.rng);
            let walk = Commands::steering(self.navigator.shun_restart_zones(ctx, walk), Vec2::X).walk;
            return Commands { walk, ..commands };
        }
        let (dash, order) = if ctx.now >= self.next_glance { self.glance(ctx) } else { (false, None) };
        let walk = self.evasion.unwrap_or_else(|| self.navigator.heading(ctx));
        let (aim, fire) = self.aiming.track(ctx, &self.perception);
        Commands { fire, dash, order, ..Commands::steering(self.navigator.shun_restart_zones(ctx, walk), aim) }
    }

    /// Looks at the screen and makes up its mind. Returns whether to dash, and the order to give.
    fn glance(&mut self, ctx: BotContext) -> (bool, Option<Order>) {
        self.next_glance = ctx.now + ticks(self.limits.glance);
        self.perception.look(ctx);
        let draw = self.aiming.choose(ctx, &self.perception, self.goals.chased(), &mut self.rng);
        let shops = !self.is_stand_in && friends::holds_the_purse(ctx);
        if !shops {
            self.builder = Builder::default();
        }
        let purchase = draw.or_else(|| shops.then(|| self.builder.shop(ctx, &self.perception, &mut self.rng))?);
        let goal = self.goals.pursue(ctx, &self.perception, &self.navigator, &self.aiming, self.builder.wanted_site());
        self.navigator.head_for(ctx, &self.perception, goal);
        let step = dodging::evade(ctx, &self.perception, &self.navigator, self.aiming.target, &mut self.rng);
        self.evasion = step.map(|step| step.walk);
        (step.is_some_and(|step| step.dash), purchase.or_else(|| self.calls_wave(ctx).then_some(Order::CallWave)))
    }

    fn calls_wave(&self, ctx: BotContext) -> bool {
        if !friends::holds_the_purse(ctx) {
            return friends::is_asked_to_call(ctx) && self.goals.is_ready_for_wave(ctx);
        }
        let is_ready = self.goals.is_ready_for_wave(ctx) && self.builder.is_content();
        match ctx.sim.world().waves.phase {
            WavePhase::AwaitingCall => is_ready || self.goals.has_lost_patience(ctx),
            WavePhase::Countdown(_) => is_ready && self.limits.calls_early && ctx.sim.early_bonus() > 0,
            WavePhase::Fighting | WavePhase::Done => false,
        }
    }
}
