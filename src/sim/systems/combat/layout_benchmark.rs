//! Times two real systems over columns, and the same arithmetic over an array of structs:
//! `cargo test --release --lib layout_cost -- --ignored --nocapture`

use super::effects::health::{changed, heal, regenerate};
use crate::content::{Components, test_level};
use crate::platform::now;
use crate::profile::Spread;
use crate::sim::state::{ActorRow, Actors, Status};
use crate::sim::{Commands, DT, Edition, Setup, Sim};
use serde_json::json;
use std::hint::black_box;

const HORDES: [usize; 3] = [1000, 10_000, 100_000];
const PASSES: usize = 301;

/// [`regenerate`], line for line.
fn regenerate_structs(actors: &mut [ActorRow]) {
    for ActorRow { health, .. } in actors {
        health.current = changed(Edition::LATEST, health.current, health.regen * DT, health.max);
    }
}

/// [`heal`], line for line.
fn heal_struct(ActorRow { tags, health, .. }: &mut ActorRow, amount: f32) {
    if tags.components.contains(Components::HEALTH) && !tags.status.contains(Status::DESPAWNING) {
        health.current = changed(Edition::LATEST, health.current, amount, health.max);
    }
}

fn wounded_horde(count: usize) -> Actors {
    let level = test_level(json!({
        "map": vec![".".repeat(500); 500],
        "spawners": { "field": { "rect": [0, 0, 500, 500] } },
        "waves": [{ "delay": 0, "groups": [{ "actor": "troll", "count": count, "every": 0, "from": "field" }] }],
        "actors": { "troll": { "faction": "enemy", "health": { "max": 5000, "regen": 3 } } },
    }));
    let mut sim = Sim::new(level.into(), &Setup::with_seed(1));
    sim.tick(&[Commands::default()], &mut ());
    let mut actors = sim.world().actors.clone();
    actors.health.current.iter_mut().zip(0..).for_each(|(health, row)| *health = f64::from(1 + row % 5000));
    actors
}

fn median_microseconds(mut pass: impl FnMut(usize)) -> f64 {
    let time = |number| {
        let start = now();
        pass(number);
        (now() - start).as_secs_f64() * 1e6
    };
    Spread::of(&mut (0..PASSES).map(time).collect::<Vec<_>>()).median
}

#[test]
#[ignore = "a benchmark"]
fn layout_cost() {
    println!("\nAn actor is {} bytes as a struct. Median of {PASSES} passes, in microseconds:", size_of::<ActorRow>());
    for count in HORDES {
        let mut columns = wounded_horde(count);
        let mut structs: Vec<ActorRow> = (0..count).map(|row| columns.copy_row(row)).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let picked: Vec<Vec<usize>> = (0..PASSES).map(|_| (0..1000).map(|_| rng.usize(..count)).collect()).collect();

        let every_row = [
            median_microseconds(|_| regenerate(Edition::LATEST, black_box(&mut columns.health))),
            median_microseconds(|_| regenerate_structs(black_box(&mut structs))),
        ];
        let random_rows = [
            median_microseconds(|pass| {
                picked[pass].iter().for_each(|&row| heal(Edition::LATEST, &columns.tags, &mut columns.health, row, 1.0))
            }),
            median_microseconds(|pass| picked[pass].iter().for_each(|&row| heal_struct(&mut structs[row], 1.0))),
        ];
        assert!(structs.iter().map(|actor| actor.health.current).eq(columns.health.current), "they did different work");
        for (work, [columns, structs]) in [("regenerate all", every_row), ("heal 1,000 at random", random_rows)] {
            println!(
                "{count:>7} actors, {work:<20}: columns {columns:>7.2}, structs {structs:>7.2}, {:.1} x",
                structs / columns
            );
        }
    }
}
