//! What each kind of actor and each weapon costs.
//!
//! A stage takes its rows in any mix, and a timer round each row would cost more than the row. So a stage's time is
//! shared out by count among those that it works on.

use crate::content::{Components, Level};
use crate::sim::{Event, Sim, Status};

/// What a stage works on.
#[derive(Clone, Copy, PartialEq)]
enum Load {
    Actors,
    Thinkers,
    Hunters,
    Bodies,
    Movers,
    Brawlers,
    Spawns,
    Deaths,
    Guns,
    Bullets,
    Hits,
}

const LOADS: usize = Load::Hits as usize + 1;
/// The part of `guns, crowd` for which the first thread worked the guns. The crowd is charged for the rest.
const GUNS_ALONE: &str = "guns alone";

fn load_of(stage: &str) -> Option<Load> {
    Some(match stage {
        "effects" | "index" => Load::Actors,
        "minds" => Load::Thinkers,
        "fields" => Load::Hunters,
        "crowd" | "guns, crowd" => Load::Bodies,
        "movement" => Load::Movers,
        "melee" => Load::Brawlers,
        "waves" => Load::Spawns,
        "graveyard" | "corpses" => Load::Deaths,
        "guns" | GUNS_ALONE => Load::Guns,
        "bullets" | "claims" | "claims, corpses" => Load::Bullets,
        "damage" => Load::Hits,
        _ => return None,
    })
}

/// How much of each load each kind and each weapon has been, summed over some ticks of one level.
#[derive(Default)]
pub struct Census {
    ticks: u32,
    kinds: Vec<[f64; LOADS]>,
    weapons: Vec<[f64; LOADS]>,
}

pub struct Cost {
    pub name: String,
    /// The mean number of a kind that are alive, or of a weapon's bullets in the air.
    pub rows: f64,
    pub ms: f64,
}

/// Dearest first.
pub struct Costs {
    pub kinds: Vec<Cost>,
    pub weapons: Vec<Cost>,
}

impl Census {
    /// Counts the tick that has just run.
    pub fn count(&mut self, sim: &Sim) {
        let (level, world, tags) = (sim.level(), sim.world(), &sim.world().actors.tags);
        self.ticks += 1;
        self.kinds.resize(level.kinds.len(), [0.0; LOADS]);
        self.weapons.resize(level.weapons.len(), [0.0; LOADS]);
        for ((kind, components), status) in tags.kind.iter().zip(&tags.components).zip(&tags.status) {
            let loads = [
                (Load::Actors, true),
                (Load::Thinkers, components.intersects(Components::THINKING)),
                (Load::Hunters, status.contains(Status::HUNTING)),
                (Load::Bodies, components.contains(Components::BODY)),
                (Load::Movers, components.contains(Components::MOVE)),
                (Load::Brawlers, status.contains(Status::IN_MELEE) || components.contains(Components::ABILITIES)),
            ];
            loads.into_iter().for_each(|(load, is)| self.kinds[kind.index()][load as usize] += f64::from(is));
        }
        let gunners = world.guns.owner.iter().filter_map(|&owner| tags.row(owner));
        for gun in gunners.filter_map(|row| level[tags.kind[row]].gun.as_ref()) {
            self.weapons[gun.weapon.index()][Load::Guns as usize] += 1.0;
        }
        world.bullets.weapon.iter().for_each(|weapon| self.weapons[weapon.index()][Load::Bullets as usize] += 1.0);
        for event in sim.events() {
            match *event {
                Event::Spawn { who, .. } => self.kinds[who.kind.index()][Load::Spawns as usize] += 1.0,
                Event::Death { who, .. } => self.kinds[who.kind.index()][Load::Deaths as usize] += 1.0,
                Event::Hit { weapon: Some(weapon), .. } => self.weapons[weapon.index()][Load::Hits as usize] += 1.0,
                _ => {}
            }
        }
    }

    pub fn share_out<'a>(&self, level: &Level, stages_ms: impl Iterator<Item = (&'a str, f64)>) -> Costs {
        let total = |load: Load| self.kinds.iter().chain(&self.weapons).map(|it| it[load as usize]).sum::<f64>();
        let mut prices = [0.0; LOADS];
        let mut charge = |load: Load, ms: f64| prices[load as usize] += ms / total(load).max(1.0);
        for (stage, ms) in stages_ms {
            load_of(stage).into_iter().for_each(|load| charge(load, ms));
            if stage == GUNS_ALONE {
                charge(Load::Bodies, -ms);
            }
        }
        let list = |loads: &[[f64; LOADS]], names: &mut dyn Iterator<Item = &String>, shown: Load| {
            let cost = |(loads, name): (&[f64; LOADS], &String)| Cost {
                name: name.clone(),
                rows: loads[shown as usize] / f64::from(self.ticks),
                ms: loads.iter().zip(prices).map(|(load, price)| load * price).sum(),
            };
            let is_in_play = |(loads, _): &(&[f64; LOADS], _)| loads.iter().any(|&load| load > 0.0);
            let mut costs: Vec<Cost> = loads.iter().zip(names).filter(is_in_play).map(cost).collect();
            costs.sort_by(|a, b| b.ms.total_cmp(&a.ms));
            costs
        };
        Costs {
            kinds: list(&self.kinds, &mut level.kinds.iter().map(|kind| &kind.name), Load::Actors),
            weapons: list(&self.weapons, &mut level.weapons.iter().map(|weapon| &weapon.name), Load::Bullets),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Census, Cost};
    use crate::content::test_level;
    use crate::sim::{Commands, Setup, Sim};
    use serde_json::json;

    #[test]
    fn each_stage_is_shared_among_those_that_it_works_on() {
        let place = [("walker", 1), ("walker", 2), ("walker", 3), ("post", 4), ("turret", 12)];
        let level = test_level(json!({
            "map": [".".repeat(20)],
            "place": place.map(|(actor, x)| json!({ "actor": actor, "at": [f64::from(x) + 0.5, 0.5] })),
            "weapons": { "sling": { "damage": 1, "reload": 9, "range": 20, "speed": 1 } },
            "actors": {
                "walker": { "faction": "enemy", "health": { "max": 9 }, "body": { "radius": 0.3 }, "move": { "speed": 1 }, "mind": {} },
                "post": { "body": { "radius": 0.3 } },
                "turret": { "faction": "player", "gun": { "weapon": "sling" } },
            },
        }));
        let (mut sim, mut census) = (Sim::new(level.into(), &Setup::with_seed(1)), Census::default());
        (0..10).for_each(|_| sim.tick(&[Commands::default()], &mut ()));
        (0..2).for_each(|_| census.count(&sim));

        let stages = [
            ("movement", 30.0),
            ("index", 5.0),
            ("guns, crowd", 11.0),
            ("guns alone", 3.0),
            ("bullets", 2.0),
            ("outcome", 99.0),
        ];
        let costs = census.share_out(sim.level(), stages.into_iter());
        let figures =
            |costs: &[Cost]| Vec::from_iter(costs.iter().map(|it| format!("{} {} {}", it.name, it.rows, it.ms)));
        assert_eq!(figures(&costs.kinds), ["walker 3 39", "post 1 3", "turret 1 1"]);
        assert_eq!(figures(&costs.weapons), ["sling 1 5"]);
    }
}
