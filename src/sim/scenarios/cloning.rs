//! The state is whole: a clone needs nothing else to go on alike, and the checksum sees all of it.

use super::random::RandomNight;
use super::scene::scene;
use crate::content::BuffId;
use crate::sim::{Commands, DT, PlayerId, State};
use fastrand::Rng;
use glam::Vec2;
use proptest::prelude::{ProptestConfig, Strategy as _, any, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::sync::Arc;

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_random_night_cloned_at_a_random_tick_goes_on_alike(seed in any::<u64>().no_shrink()) {
        let mut rng = Rng::with_seed(seed);
        let mut night = RandomNight::new(&mut rng);
        (0..rng.u32(..600)).for_each(|_| _ = night.step(&mut rng));
        let (mut clone, snapshot) = (night.sim().clone(), night.sim().state().clone());
        let mut played = Vec::new();
        for _ in 0..200 {
            let commands = night.step(&mut rng);
            clone.tick(&commands, &mut ());
            prop_assert_eq!(clone.events(), night.sim().events());
            prop_assert_eq!(clone.checksum(), night.sim().checksum());
            played.push(commands);
        }

        // Wound back, it has the scratch of a later time.
        clone.restore(snapshot);
        played.iter().for_each(|commands| clone.tick(commands, &mut ()));
        prop_assert_eq!(clone.checksum(), night.sim().checksum());
    }
}

#[test]
fn a_clone_taken_while_corpses_slide_into_walls_lays_them_in_the_same_places() {
    let mut night = scene("T..>...# T......# T......#")
        .weapon(json!({ "reload": 0.05 }))
        .actor("d", json!({ "corpse": { "slide": 4 } }))
        .wave(json!([{ "actor": "d", "count": 999, "every": 0.05 }]))
        .run_for(1.0);
    for _ in 0..20 {
        assert!(night.sim.physics().sliding_corpses() > 1);
        let mut clone = night.sim.clone();
        (0..7).for_each(|_| clone.tick(&[Commands::default()], &mut ()));
        night.wait(7.0 * DT);
        assert_eq!(clone.world().corpses.at, night.world().corpses.at);
    }
}

#[test]
fn a_clone_taken_in_the_middle_of_a_sort_finishes_it() {
    let mut night = scene(&format!("{}\n", ".".repeat(200)).repeat(200))
        .with(json!({ "spawners": { "gate": { "rect": [0, 0, 200, 200] } } }))
        .wave(json!([{ "actor": "d", "count": 26_000, "every": 0 }]))
        .actor("d", json!({ "move": { "speed": 3 }, "mind": { "idle": "wander" } }))
        .run_for(51.0 * DT);
    assert!(!night.sim.state().pending_swaps.actors.is_empty());
    let mut clone = night.sim.clone();
    clone.tick(&[Commands::default()], &mut ());
    night.wait(DT);
    assert_eq!(clone.checksum(), night.sim.checksum());
}

#[test]
fn the_checksum_sees_what_is_still_to_come_and_what_is_held() {
    let to_come = |count: u32| scene("@#>.<").wave(json!([{ "count": count, "after": 9 }])).run_for(1.0);
    let night = to_come(5);
    assert_ne!(night.sim.checksum(), to_come(50).sim.checksum());

    let changes: [fn(&mut State); 8] = [
        |state| state.generations_used += 1,
        |state| state.world.players[PlayerId::FIRST].boons.push(BuffId(0)),
        |state| state.world.players[PlayerId::FIRST].power_ups.push((BuffId(0), 99)),
        |state| state.world.players.tower_boost.rate = 2.0,
        |state| state.world.stats.melee.dealt = 1.0,
        |state| Arc::make_mut(&mut state.checkpoint).economy.money += 1,
        |state| state.flow_fields.obstacles[0] = true,
        |state| state.rigid_bodies.throw(0, Vec2::splat(0.5), Vec2::X, 1),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut state = night.sim.state().clone();
        assert_eq!(state.checksum(), night.sim.checksum());
        change(&mut state);
        assert_ne!(state.checksum(), night.sim.checksum(), "change {index}");
    }
}
