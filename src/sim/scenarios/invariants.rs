//! Random levels under random commands: what must hold after every tick, whatever happens.

use super::random::RandomNight;
use super::scene::{Scene, scene};
use crate::content::Components;
use crate::map::Tile;
use crate::sim::{ActorId, BulletFlags, Commands, DT, Event, Sim, Status, Workers, World, mix, point_bits};
use fastrand::Rng;
use proptest::prelude::{ProptestConfig, Strategy as _, any, prop_assert, proptest};
use proptest::test_runner::RngSeed;
use serde_json::json;

fn check(sim: &Sim) {
    let (world, level) = (sim.world(), sim.level());
    let World { actors, bullets, stats, .. } = world;
    let rows = || 0..actors.len();
    for row in rows() {
        let ground = if actors.tags.flies(row) { level.sky_map() } else { sim.map() };
        assert_eq!(ground.tile_at(actors.body.at[row]), Tile::Floor, "someone is in a wall or a shut gate");
        assert!((0.0..=actors.health.whole_shield(level, &actors.tags, row)).contains(&actors.health.shield[row]));
        assert!(actors.steering.route[row].is_none_or(|route| level.is_flight(route) == actors.tags.flies(row)));
        let (id, kind) = (actors.tags.id[row], &level[actors.tags.kind[row]]);
        let rows_of = |owners: &[ActorId]| owners.iter().filter(|&&owner| owner == id).count();
        assert_eq!(rows_of(&world.guns.owner), usize::from(kind.gun.is_some()));
        assert_eq!(rows_of(&world.timers.abilities.owner), usize::from(!kind.abilities.is_empty()));
        assert!(
            actors.body.velocity[row].is_finite()
                && actors.body.facing[row].is_normalized()
                && actors.motion.distance_left[row].is_finite()
        );
        assert!(
            actors.health.left(row) <= actors.health.max[row]
                && (actors.health.left(row) > 0.0 || actors.health.max[row] == 0.0)
        );
        assert_eq!(world.actors.row(actors.tags.id[row]), Some(row));
        assert!(world.paths.of(&actors.steering, row).is_none_or(|path| path.walker == Some(actors.tags.id[row])));
        assert!(
            actors.effects.burn[row]
                .is_none_or(|burn| world.ailments.burns.victim[burn as usize] == actors.tags.id[row])
        );

        // Nobody is doomed without bullets on their way that are enough to kill it.
        let coming = (0..bullets.len()).filter(|&it| {
            bullets.target[it] == Some(actors.tags.id[row]) && bullets.flags[it].contains(BulletFlags::SAVING)
        });
        let worth = |it: usize| {
            let most_bonus = if bullets.flags[it].contains(BulletFlags::BUFFED) { 100.0 } else { 1.0 };
            if bullets.flags[it].contains(BulletFlags::CONVERTS) {
                f32::INFINITY
            } else {
                bullets.damage[it] * most_bonus
            }
        };
        assert!(
            !actors.health.is_doomed(row)
                || coming.clone().map(worth).sum::<f32>() >= actors.health.left(row) + actors.health.shield[row] - 0.01
        );
        assert!(coming.into_iter().all(|it| world.clock < bullets.payload[it].overdue_at
            && actors.tags.components[row].contains(Components::HEALTH)));
    }
    let corpses = &world.corpses;
    let sum = |axis: usize| corpses.at.iter().fold(0, |sum: u32, at| sum.wrapping_add(at[axis].to_bits()));
    let rows_mixed = corpses.kind.iter().zip(&corpses.at).map(|(kind, &at)| mix([kind.0.into(), point_bits(at)]));
    assert_eq!((corpses.sums().places, corpses.sums().rows), ([sum(0), sum(1)], rows_mixed.fold(0, u64::wrapping_add)));
    assert!(bullets.at.iter().chain(&world.pickups.at).all(|at| at.is_finite()));
    assert!(world.corpses.at.iter().all(|&at| level.map.tile_at(at) != Tile::Wall));
    assert!(bullets.target.iter().flatten().all(|&id| world.actors.row(id).is_some()), "a bullet holds a stale handle");

    let hostiles = || rows().filter(|&row| actors.tags.status[row].contains(Status::HOSTILE));
    assert_eq!(world.counts.hostiles as usize, hostiles().count());
    assert_eq!(stats.created + stats.revived, actors.len() as u64 + stats.despawned);
    assert_eq!(stats.created as usize, actors.len() + world.graveyard.parked().count());
    for wave in &stats.waves {
        let alive = actors.record.wave.iter().flatten().filter(|member| member.wave.get() == wave.number).count();
        assert_eq!(wave.spawned, alive as u32 + wave.killed + wave.escaped + wave.converted + wave.saved + wave.sunk);
    }
    assert!(world.counts.leaders.is_in_order());
    let least_way = hostiles().filter_map(|row| actors.route_left(row)).reduce(f32::min);
    assert_eq!(world.leader_row().map(|row| actors.motion.distance_left[row]), least_way);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_tick_of_a_random_night_keeps_the_books(seed in any::<u64>().no_shrink()) {
        let mut rng = Rng::with_seed(seed);
        let (mut night, mut gone) = (RandomNight::new(&mut rng), Vec::new());
        for _ in 0..900 {
            night.step(&mut rng);
            check(night.sim());
            for event in night.sim().events() {
                match *event {
                    Event::Death { who, .. } | Event::Escape { who, .. } | Event::Sink { who } => gone.push(who.id),
                    Event::Hit { who, .. } | Event::Fire { who, .. } => prop_assert!(!gone.contains(&who.id), "the dead act"),
                    Event::WaveRestart(_) => gone.clear(),
                    _ => {}
                }
            }
        }
    }
}

fn horde() -> Scene {
    let row = format!("{}\n", "..........T.........".repeat(7));
    scene(&format!("{}{}", row.repeat(6), row.replace('T', "#").repeat(130)))
        .with(json!({ "spawners": { "gate": { "rect": [0, 0, 140, 136] } } }))
        .actor("g", json!({ "mind": { "idle": "wander" } }))
        .weapon(json!({ "pellets": 30, "spread": 90, "reload": 0.05, "speed": 6 }))
        .wave(json!([{ "count": 1_000_000, "every": 0, "max_alive": 9000 }]))
}

#[test]
fn a_seed_decides_the_run_and_threads_change_nothing() {
    let checksum = |seed: u64, threads: usize| {
        let mut night = horde().seed(seed).actor("g", json!({ "corpse": {} })).begin();
        night.sim.set_workers(Workers::new(threads));
        night.wait(0.7);
        night.sim.checksum()
    };
    assert_eq!(checksum(1, 1), checksum(1, 3));
    assert_ne!(checksum(1, 1), checksum(2, 1));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut sim = scene(">..........< T.T.T.T.T.T.").wave(json!([{ "count": 9999, "every": 0.05 }])).run_for(30.0).sim;
    let before = crate::platform::allocations_on_this_thread();
    (0..600).for_each(|_| sim.tick(&[Commands::default()], &mut ()));
    assert_eq!((crate::platform::allocations_on_this_thread() - before, sim.world().outcome), (0, None));
}

#[test]
fn a_large_horde_is_sorted_by_the_map_and_every_handle_still_finds_its_actor() {
    let wave = json!({ "delay": 0, "groups": [{ "actor": "d", "from": "gate", "count": 30_000, "every": 0 }] });
    let mut night = horde().with(json!({ "waves": [wave] })).actor("T", json!({ "faction": "enemy" })).begin();
    for _ in 0..20 {
        night.wait(DT);
        let actors = &night.world().actors;
        assert!((0..actors.len()).all(|row| actors.row(actors.tags.id[row]) == Some(row)));
    }
    let World { actors, guns, .. } = night.world();
    assert!(actors.len() > 30_000 && actors.body.at.is_sorted_by_key(|at| at.y as u32));
    assert!(guns.owner.is_sorted_by_key(|&owner| actors.body.at[actors.row(owner).unwrap()].y as u32));
}
