//! The tables as they stand, for JSON.

use serde::Serialize;

use crate::content::Components;
use crate::sim::Sim;

#[derive(Serialize)]
pub struct Dump<'a> {
    actors: Vec<Living<'a>>,
    bullets: Vec<Thing>,
    corpses: Vec<Thing>,
    graveyard: Vec<Parked<'a>>,
}

#[derive(Serialize)]
struct Living<'a> {
    id: u32,
    actor: &'a str,
    faction: &'a str,
    at: [f32; 2],
    health: Option<f64>,
}

#[derive(Serialize)]
struct Thing {
    at: [f32; 2],
}

#[derive(Serialize)]
struct Parked<'a> {
    actor: &'a str,
    at: [f32; 2],
}

impl Dump<'_> {
    pub fn of(sim: &Sim) -> Dump<'_> {
        let (level, world, actors) = (sim.level(), sim.world(), &sim.world().actors);
        let living = |row: usize| Living {
            id: actors.tags.id[row].generation.get(),
            actor: &level[actors.tags.kind[row]].name,
            faction: &level[actors.tags.faction[row]].name,
            at: actors.body.at[row].into(),
            health: level[actors.tags.kind[row]]
                .components
                .contains(Components::HEALTH)
                .then(|| actors.health.current[row]),
        };
        let things = |places: &[glam::Vec2]| places.iter().map(|&at| Thing { at: at.into() }).collect();
        let parked = world.graveyard.parked().map(|(kind, at)| Parked { actor: &level[kind].name, at: at.into() });
        let mut actors: Vec<Living> = (0..actors.len()).map(living).collect();
        actors.sort_unstable_by_key(|actor| actor.id);
        Dump {
            actors,
            bullets: things(&world.bullets.at),
            corpses: things(&world.corpses.at),
            graveyard: parked.collect(),
        }
    }
}
