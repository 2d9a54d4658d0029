//! A run's statistics that its last tick does not show: how it began, how often it restarted, who ended it, and
//! what was met and done in it.

use super::deeds::Deeds;
use super::local_player;
use super::sightings::Sightings;
use crate::app::save::Score;
use crate::app::ui::format::counted;
use crate::content::Components;
use crate::sim::{Event, Loss, Outcome, Sim};
use crate::view::Livery;

pub struct RunStats {
    pub restarts: u32,
    pub cause_of_loss: String,
    pub deeds: Deeds,
    pub sightings: Sightings,
    starting_lives: u32,
}

impl RunStats {
    pub fn new(sim: &Sim) -> Self {
        let (deeds, sightings) = (Deeds::default(), Sightings::new(sim));
        Self { restarts: 0, cause_of_loss: String::new(), deeds, sightings, starting_lives: sim.world().economy.lives }
    }

    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim) {
        self.deeds.observe(sim);
        self.sightings.observe(sim);
        self.restarts += u32::from(sim.events().iter().any(|event| matches!(event, Event::WaveRestart(_))));
        if let Some(Outcome::Lost(loss)) = sim.world().outcome {
            self.cause_of_loss = explain(sim, loss);
        }
    }

    pub fn score(&self, sim: &Sim) -> Score {
        let world = sim.world();
        let stars = sim.level().rules.stars(world.economy.lives, self.starting_lives);
        Score {
            stars: if world.outcome == Some(Outcome::Won) { stars } else { 0 },
            waves: world.stats.waves.iter().filter(|wave| wave.over).count() as u32,
            kills: world.stats.waves.iter().fold(0, |kills, wave| wave.killed.saturating_add(kills)),
        }
    }
}

fn explain(sim: &Sim, loss: Loss) -> String {
    let (world, wave) = (sim.world(), sim.world().waves.number.max(1));
    match loss {
        Loss::WardenDied if world.players.len() > 1 => {
            format!("The last warden fell{} in wave {wave}.", culprit(sim, Components::CONTROL))
        }
        Loss::WardenDied => format!("The warden fell{} in wave {wave}.", culprit(sim, Components::CONTROL)),
        Loss::HostageDied => {
            format!("A mourner fell{} in wave {wave}. Every bullet can hit anyone.", culprit(sim, Components::HOSTAGE))
        }
        Loss::Objective => world.script.ending.map(|ending| sim.level()[ending.line].clone()).unwrap_or_default(),
        Loss::OutOfLives => {
            let escaped = world.stats.waves.iter().fold(0, |escaped, wave| wave.escaped.saturating_add(escaped));
            format!("{} reached the gate, and the town fell in wave {wave}.", counted(escaped, "runner"))
        }
    }
}

/// " to …", if whoever struck down an actor with this component in the last tick is still there to be named.
fn culprit(sim: &Sim, victim: Components) -> String {
    let (level, world) = (sim.level(), sim.world());
    let striker = sim.events().iter().rev().find_map(|event| match event {
        Event::Hit { who, by, .. }
            if level[who.kind].components.contains(victim) && world.actors.row(who.id).is_none() =>
        {
            Some(*by)
        }
        _ => None,
    });
    if let Some(player) = striker.and_then(|id| world.players.friend_with(id)) {
        return format!(" to {}'s shot", Livery::of(player).name);
    }
    if striker.is_some() && striker == local_player::warden_id(sim, local_player::OWNER) {
        return " to your own shot".into();
    }
    let Some(row) = striker.and_then(|id| world.actors.row(id)) else { return String::new() };
    let title = &level[world.actors.tags.kind[row]].look.title;
    match title.to_lowercase() {
        _ if sim.is_tower(row) => format!(" to your {title}"),
        lower if lower.starts_with("the ") => format!(" to {title}"),
        _ => format!(" to the {title}"),
    }
}

#[cfg(test)]
mod tests {
    use super::RunStats;
    use crate::content::test_level;
    use crate::sim::{Commands, Setup, Sim};
    use serde_json::{Value, json};
    use std::sync::Arc;

    /// Plays a corridor to its outcome, with the trigger held or not.
    fn played(mut level: Value, fire: bool) -> (RunStats, Sim) {
        level["map"] = json!(["............"]);
        level["spawners"] = json!({ "west": [0.5, 0.5] });
        level["routes"] = json!({ "road": { "points": [[0.5, 0.5], [11.5, 0.5]] } });
        level["actors"] = json!({
            "walker": { "faction": "enemy", "health": { "max": 5 }, "move": { "speed": 6 } },
            "visitor": { "faction": "hostage", "health": { "max": 1 }, "body": { "radius": 0.4 }, "hostage": {} }
        });
        let mut sim = Sim::new(Arc::new(test_level(level)), &Setup::with_seed(1));
        let mut stats = RunStats::new(&sim);
        while sim.world().outcome.is_none() && sim.ticks() < 2000 {
            sim.tick(&[Commands { fire, ..Commands::default() }], &mut ());
            stats.observe(&sim);
        }
        (stats, sim)
    }

    fn three_escape(lives: u32) -> (RunStats, Sim) {
        let group = json!({ "actor": "walker", "count": 3, "from": "west", "route": "road" });
        played(json!({ "lives": lives, "waves": [{ "delay": 0, "groups": [group] }] }), false)
    }

    #[test]
    fn stars_follow_the_lives_kept() {
        let stars = [3, 5, 6].map(three_escape).map(|(stats, sim)| stats.score(&sim).stars);
        assert_eq!(stars, [0, 1, 2]);
        let (stats, sim) = played(json!({ "lives": 3, "waves": [{ "delay": 0 }] }), false);
        assert_eq!(stats.score(&sim).stars, 3);
    }

    #[test]
    fn a_loss_says_what_caused_it() {
        assert_eq!(three_escape(3).0.cause_of_loss, "3 runners reached the gate, and the town fell in wave 1.");
        let place = json!([{ "actor": "warden", "at": [1.5, 0.5] }, { "actor": "visitor", "at": [5.5, 0.5] }]);
        let (stats, _) = played(json!({ "place": place }), true);
        assert!(stats.cause_of_loss.starts_with("A mourner fell to your own shot"), "{}", stats.cause_of_loss);
    }
}
