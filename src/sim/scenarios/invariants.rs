//! Random levels under random commands: what must hold after every tick, whatever happens.

use super::*;
use crate::content::Components;
use crate::map::Tile;
use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn one_of(rng: &mut Rng, options: Value) -> Value {
    options[rng.usize(..options.as_array().unwrap().len())].clone()
}

/// Each key with an even chance.
fn some_of(rng: &mut Rng, options: Value) -> Value {
    options.as_object().unwrap().clone().into_iter().filter(|_| rng.bool()).collect()
}

fn random_scene(rng: &mut Rng) -> Scene {
    // Only odd tiles of odd rows are walls, so all the floor is connected.
    let mut mark = |x: u32, y: u32| match (x, y) {
        (0, 0) => '>',
        (16, 10) => '<',
        (8, 4) => '@',
        _ if x % 2 == 1 && y % 2 == 1 => rng.choice("#~..".chars().collect::<Vec<_>>()).unwrap(),
        _ => rng.choice(format!("TTTccgxy{}", ".".repeat(70)).chars().collect::<Vec<_>>()).unwrap(),
    };
    let drawing: Vec<String> = (0..11).map(|y| (0..17).map(|x| mark(x, y)).collect()).collect();
    let mut scene = scene(&drawing.join(" ")).seed(rng.u64(..)).actor("@", tough()).with(json!({
        "money": 500,
        "towers": ["T"],
        "boons": ["zeal"],
        "buffs": { "zeal": { "damage": 1.5, "speed": 2, "armor": 2, "regen": 1, "boon": {} } },
        "rules": { "corpses": 20, "sliding_corpses": 5, "stall": 1 },
        "zones": [{ "rect": [10, 4, 1, 1], "does": "restart_wave" }],
        "actors": { "T": { "build": { "cost": 9, "upgrades_to": "U" } }, "U": { "extends": "T", "body": { "radius": 0.4 }, "build": { "upgrades_to": null } } },
    }));
    let effects = json!({
        "damage": [2, 30], "pellets": 4, "spread": 30, "pierce": 2, "splash": 1.5, "knockback": 2, "convert": 0.2, "reload": 0.1,
        "speed": one_of(rng, json!([2, 300])), "homing": { "turn": 300, "fuel": 2 },
        "slow": { "to": 0.3, "seconds": 1 }, "burn": { "per_second": 5, "seconds": 1 },
    });
    scene = scene.weapon(some_of(rng, effects));
    for name in ["x", "y"] {
        let action = json!([
            { "spawn": "g", "count": 3 }, { "heal": 9, "radius": 3 }, { "volley": "w" }, { "charge": 30 }, { "die": true },
            { "call": 5 }, { "disable": "body" }, { "disable": "health" }, { "disable": "move" }, { "disable": "mind" },
        ]);
        let components = json!({
            "health": { "max": 40, "armor": 3, "regen": 4 }, "body": { "radius": one_of(rng, json!([0.1, 1.2])) },
            "move": { "speed": one_of(rng, json!([0.5, 25])) }, "gun": { "weapon": "w" }, "melee": { "damage": 3 }, "corpse": { "slide": 4 },
            "mind": { "idle": one_of(rng, json!(["wander", "patrol", "follow"])), "on_spot": [one_of(rng, action.clone())] },
            "abilities": [{ "after": 1, "do": [one_of(rng, action.clone())] }], "on_death": [one_of(rng, action)],
            "aura": { "buff": "zeal", "radius": 3 }, "drops": [{ "pickup": "health", "chance": 0.5 }],
        });
        scene = scene.actor(name, json!({ "extends": "g" })).actor(name, some_of(rng, components));
    }
    for _ in 0..3 {
        scene = scene.wave(json!([
            { "actor": "x", "count": rng.u32(..20), "every": 0.1, "max_alive": 8 },
            { "actor": "y", "count": rng.u32(..9), "every": 0.3, "support": rng.bool() },
        ]));
        scene.level["waves"].as_array_mut().unwrap().last_mut().unwrap()["groups"][1]
            .as_object_mut()
            .unwrap()
            .remove("route");
    }
    scene
}

fn random_commands(rng: &mut Rng, night: &Night, ever_seen: &[ActorId]) -> Commands {
    let someone = *rng.choice(ever_seen).unwrap();
    let order = match rng.u32(..400) {
        0 => Some(Order::RestartWave),
        1..5 => Some(Order::Build { kind: night.kind("T"), tile: IVec2::new(rng.i32(-1..18), rng.i32(-1..12)) }),
        5..25 => Some(Order::Upgrade(someone)),
        25..30 => Some(Order::Sell(someone)),
        30..50 => Some(Order::SetStrategy(someone, rng.choice(crate::content::Strategy::ALL).unwrap())),
        50..99 => Some(Order::Choose(Some(rng.u8(..2)))),
        99 => Some(Order::Draw(rng.u8(..))),
        100 => Some(Order::Stress(5)),
        _ => None,
    };
    let walk = Rng::with_seed(u64::from(night.sim.ticks() / 30) + night.sim.seed % 999)
        .u16(..)
        .to_le_bytes()
        .map(|axis| axis as i8);
    Commands { walk, aim: rng.u16(..), fire: rng.bool(), dash: rng.u8(..) < 5, order }
}

fn check(night: &Night) {
    let (world, level) = (night.world(), &night.sim.level);
    let World { actors, bullets, tally, .. } = world;
    let rows = || 0..actors.len();
    for row in rows() {
        assert_eq!(level.map.tile_at(actors.at[row]), Tile::Floor, "someone is in a wall");
        assert!(actors.velocity[row].is_finite() && actors.facing[row].is_normalized() && actors.way[row].is_finite());
        assert!(
            actors.health[row] <= actors.max_health[row] && (actors.health[row] > 0.0 || actors.max_health[row] == 0.0)
        );
        assert_eq!(world.directory.row(actors.id[row]), Some(row));
        assert!(actors.burn[row].is_none_or(|burn| world.burns.victim[burn as usize] == actors.id[row]));

        // Nobody is doomed without rounds on their way that are enough to kill it.
        let coming = (0..bullets.len())
            .filter(|&it| bullets.target[it] == Some(actors.id[row]) && bullets.round[it].contains(Round::SAVING));
        let worth =
            |it: usize| if bullets.round[it].contains(Round::CONVERTS) { f32::INFINITY } else { bullets.damage[it] };
        assert!(!actors.is_doomed(row) || coming.clone().map(worth).sum::<f32>() >= actors.health[row] - 0.01);
        assert!(
            coming
                .into_iter()
                .all(|it| world.clock < bullets.overdue_at[it] && actors.has[row].contains(Components::HEALTH))
        );
    }
    assert!(bullets.at.iter().chain(&world.pickups.at).all(|at| at.is_finite()));
    assert!(world.corpses.at.iter().all(|&at| level.map.tile_at(at) != Tile::Wall));
    assert!(
        bullets.target.iter().flatten().all(|&id| world.directory.row(id).is_some()),
        "a round holds a stale handle"
    );

    let hostiles = || rows().filter(|&row| actors.status[row].contains(Status::HOSTILE));
    assert_eq!(world.census.hostiles as usize, hostiles().count());
    assert_eq!(tally.created + tally.revived, actors.len() as u64 + tally.buried);
    assert_eq!(tally.created as usize, actors.len() + world.graveyard.parked().count());
    for wave in &tally.waves {
        let alive = actors.member.iter().flatten().filter(|member| member.wave.get() == wave.number).count();
        assert_eq!(wave.spawned, alive as u32 + wave.killed + wave.escaped + wave.converted + wave.saved);
    }
    assert!(world.leaders.is_in_order());
    let least_way = hostiles().filter_map(|row| actors.way_left(row)).reduce(f32::min);
    assert_eq!(world.leader_row().map(|row| actors.way[row]), least_way);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_tick_of_a_random_night_keeps_the_books(seed in any::<u64>().no_shrink()) {
        let mut rng = Rng::with_seed(seed);
        let mut night = random_scene(&mut rng).begin();
        let (mut ever_seen, mut gone) = (night.world().actors.id.clone(), Vec::new());
        for _ in 0..900 {
            night.step(random_commands(&mut rng, &night, &ever_seen));
            check(&night);
            for event in night.sim.events() {
                match *event {
                    Event::Spawn { who, .. } => ever_seen.push(who.id),
                    Event::Death { who, .. } | Event::Escape { who, .. } => gone.push(who.id),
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
    (0..600).for_each(|_| sim.tick(&Commands::default(), &mut ()));
    assert_eq!((crate::platform::allocations_on_this_thread() - before, sim.world().outcome), (0, None));
}

#[test]
fn a_large_horde_is_sorted_by_the_map_and_every_handle_still_finds_its_actor() {
    let wave = json!({ "delay": 0, "groups": [{ "actor": "d", "from": "gate", "count": 30_000, "every": 0 }] });
    let mut night = horde().with(json!({ "waves": [wave] })).actor("T", json!({ "faction": "enemy" })).begin();
    for _ in 0..20 {
        night.wait(DT);
        let World { actors, directory, .. } = night.world();
        assert!((0..actors.len()).all(|row| directory.row(actors.id[row]) == Some(row)));
    }
    let World { actors, directory, guns, .. } = night.world();
    assert!(actors.len() > 30_000 && actors.at.is_sorted_by_key(|at| at.y as u32));
    assert!(guns.owner.is_sorted_by_key(|&owner| actors.at[directory.row(owner).unwrap()].y as u32));
}
