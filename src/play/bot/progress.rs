//! Notices that a night has stopped getting anywhere.

use crate::sim::{Sim, Status, TICKS_PER_SECOND, Tick, WavePhase, ticks};

/// Seconds of nothing before the first stalemate of a wave, and before each further one.
const PATIENCE: [f32; 2] = [30.0, 5.0];

#[derive(Default)]
pub struct Progress {
    /// The ringleaders and the hostages, and the least health that those ringleaders have had.
    left: (usize, usize),
    least_health: f64,
    made_at: Tick,
    is_stalled: bool,
    has_stalled: bool,
}

impl Progress {
    /// Is asked in every tick, and looks once a second.
    pub fn is_stalled(&mut self, sim: &Sim) -> bool {
        let (world, now) = (sim.world(), sim.ticks());
        if !matches!(world.waves.phase, WavePhase::Fighting | WavePhase::Done)
            || world.waves.ends_at(sim.level()).is_some()
        {
            *self = Self { made_at: now, ..Self::default() };
        } else if now.is_multiple_of(TICKS_PER_SECOND) {
            let healths = ringleaders(sim)
                .map(|row| world.actors.health.current[row] + f64::from(world.actors.health.shield[row]));
            let (count, health) = healths.fold((0, 0.0), |(count, sum), health| (count + 1, sum + health));
            let left = (count, world.counts.hostages.len());
            if std::mem::replace(&mut self.left, left) != left || left == (0, 0) {
                (self.made_at, self.least_health, self.is_stalled) = (now, health, false);
            } else if health < self.least_health - 1.0 {
                // Hits that are healed again are no progress.
                (self.made_at, self.least_health) = (now, health);
            } else if now > self.made_at + ticks(PATIENCE[usize::from(self.has_stalled)]) {
                (self.is_stalled, self.has_stalled) = (true, true);
            }
        }
        self.is_stalled
    }
}

/// The hostiles that were neither summoned nor sent in support, since those may never run out; or else all of them.
pub fn ringleaders(sim: &Sim) -> impl Iterator<Item = usize> {
    let (level, actors) = (sim.level(), &sim.world().actors);
    let hostiles = (0..actors.len()).filter(|&row| actors.tags.status[row].contains(Status::HOSTILE));
    let leads = |row: usize| {
        !actors.tags.status[row].contains(Status::SUMMONED)
            && actors.record.wave[row].is_none_or(|it| !level[it.group].support)
    };
    let has_leaders = hostiles.clone().any(leads);
    hostiles.filter(move |&row| !has_leaders || leads(row))
}
