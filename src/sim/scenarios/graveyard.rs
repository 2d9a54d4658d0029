//! The pool, drops and corpses.

use super::scene::{Night, scene, when};
use crate::content::{Factions, KindId};
use crate::sim::state::{Corpses, Graveyard};
use crate::sim::{Commands, CorpsePose, DT, Event};
use glam::Vec2;
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[test]
fn the_dead_leave_the_table_and_every_query_in_the_tick_that_kills_them() {
    let mut night = scene("T..d..#d").begin();
    let (victim, slot) = (night.id("d"), night.id("d").slot);
    let found = |night: &Night| {
        let (query, mut near) = (night.sim.physics().query(), 0);
        query.each_in_range(Factions::ALL, Vec2::new(3.5, 0.5), 1.0, |_, _| near += 1);
        let blocks_a_ray =
            query.sweep(Vec2::new(1.0, 0.5), Vec2::X, 9.0, |_| Vec2::ZERO, |_, _| false).unwrap().row().is_some();
        (night.world().actors.row(victim).is_some(), near, blocks_a_ray, night.world().counts.hostiles)
    };
    assert_eq!(found(&night), (true, 1, true, 2));
    night.wait_for(|event| matches!(event, Event::Death { .. }));
    assert_eq!(found(&night), (false, 0, false, 1));
    let mut graveyard = night.world().graveyard.clone();
    assert_eq!([(); 2].map(|()| graveyard.take(night.kind("d"))), [Some(slot), None]);
}

#[test]
fn every_parked_slot_has_a_plot_of_its_own_and_none_spills_onto_the_map() {
    let mut graveyard = Graveyard::default();
    (0..250_000).for_each(|slot| graveyard.park(KindId(0), slot));
    let plots: BTreeSet<[i32; 2]> = graveyard.parked().map(|(_, plot)| plot.as_ivec2().into()).collect();
    assert_eq!(plots.len(), 250_000);
    assert!(plots.iter().flatten().all(|axis| (-600..0).contains(axis)));
}

#[test]
fn the_tables_grow_only_to_the_most_alive_at_once_of_each_kind() {
    let other = json!({ "extends": "g" });
    let night = scene(">.<")
        .actor("x", other)
        .wave(json!([{ "count": 20, "every": 0.4 }]))
        .wave(json!([{ "actor": "x" }]))
        .run_for(15.0);
    let stats = &night.world().stats;
    assert_eq!((stats.created, stats.revived, night.world().graveyard.len()), (4, 17, 4));
}

#[test]
fn a_revived_actor_is_as_new_and_old_handles_do_not_find_it() {
    let nasty =
        json!({ "damage": 4, "slow": { "to": 0.1, "seconds": 99 }, "burn": { "per_second": 1, "seconds": 99 } });
    let mut night = scene(">......< T.......").weapon(nasty).wave(json!([{ "count": 2, "every": 4 }])).run_for(0.1);
    let first = night.id("g");
    while when!(night, Event::Spawn { revived: true, .. }).is_empty() {
        night.wait(DT);
    }
    let (actors, row) = (&night.world().actors, night.rows("g")[0]);
    assert_eq!((actors.tags.id[row].slot, night.world().actors.row(first)), (first.slot, None));
    assert_eq!(
        (
            actors.health.current[row],
            actors.health.claimed[row],
            actors.effects.slow_until[row],
            actors.effects.burn[row]
        ),
        (10.0, 0.0, 0, None)
    );
}

#[test]
fn an_actor_dies_once_however_many_rounds_land_and_drops_where_it_fell() {
    let laden = json!({ "bounty": 7, "corpse": {}, "drops": [{ "pickup": "health", "chance": 1 }] });
    let night =
        scene("T..d").with(json!({ "money": 0 })).weapon(json!({ "pellets": 5 })).actor("d", laden).run_for(1.0);
    let world = night.world();
    assert_eq!(
        (night.deaths("d"), world.corpses.len(), world.economy.money, night.figures().overkill),
        (1, 1, 7, 40.0)
    );
    assert_eq!(world.pickups.at, [Vec2::new(3.5, 0.5)]);
}

#[test]
fn a_groups_drops_replace_its_actors_own() {
    let own = json!({ "drops": [{ "pickup": "health", "chance": 1 }] });
    let night =
        scene("T..>").actor("g", own).wave(json!([{ "drops": [{ "pickup": "ammo", "chance": 1 }] }])).run_for(1.0);
    assert_eq!(
        night.world().pickups.kind.iter().map(|&kind| &night.sim.level()[kind].name).collect::<Vec<_>>(),
        ["ammo"]
    );
}

fn felled(drawing: &str, facing: f32, slide: f32) -> Corpses {
    let place = json!([{ "actor": "T", "at": [0.5, 0.5] }, { "actor": "d", "at": [3.5, 0.5], "facing": facing }, { "actor": "m", "at": [0.5, 2.5] }]);
    let night = scene(&format!("{drawing} ########## .........."))
        .with(json!({ "place": place }))
        .actor("d", json!({ "corpse": { "slide": slide } }))
        .run_for(3.0);
    assert_eq!(night.sim.physics().sliding_corpses(), 0);
    night.world().corpses.clone()
}

#[test]
fn a_corpse_lies_face_up_when_hit_in_front_and_face_down_when_hit_behind() {
    assert_eq!(felled("..........", 120.0, 1.0).pose, [CorpsePose::FaceUp]);
    assert_eq!(felled("..........", 60.0, 1.0).pose, [CorpsePose::FaceDown]);
}

#[test]
fn a_corpse_slides_the_way_the_round_went_and_stops_at_a_wall() {
    assert!(felled("..........", 0.0, 2.0).at[0].distance(Vec2::new(5.5, 0.5)) < 0.25);
    for slide in [3.0, 15.0] {
        let at = felled(".....#....", 0.0, slide).at[0];
        assert!((4.6..5.0).contains(&at.x), "{at}");
    }
}

#[test]
fn corpses_block_nothing_and_the_oldest_are_recycled() {
    let night = scene("T.ddddd....")
        .with(json!({ "rules": { "corpses": 3 } }))
        .actor("d", json!({ "corpse": {} }))
        .run_for(4.0);
    assert_eq!((night.shots(), night.world().corpses.number.clone()), (5, vec![3, 4, 2]));
}

#[test]
fn a_flood_of_drops_and_of_actions_is_cut_short() {
    let (drops, sounds) = (vec![json!({ "pickup": "ammo" }); 64], vec![json!({ "sound": "hit" }); 64]);
    let most_in_a_tick = |changes: Value, counts: fn(&Event) -> bool| {
        let mut sim =
            scene(">.").actor("d", changes).wave(json!([{ "actor": "d", "count": 16_000, "every": 0 }])).begin().sim;
        let tick = |_| {
            sim.tick(&[Commands::default()], &mut ());
            sim.events().iter().filter(|event| counts(event)).count()
        };
        (0..5).map(tick).max()
    };
    let at_once = |actions: Value| json!([{ "after": 0, "windup": 0, "do": actions }]);
    let laden = json!({ "abilities": at_once(json!([{ "die": true }])), "drops": drops });
    assert_eq!(most_in_a_tick(laden, |event| matches!(event, Event::Drop { .. })), Some(100_000));
    let noisy = json!({ "abilities": at_once(sounds.into()) });
    assert_eq!(most_in_a_tick(noisy, |event| matches!(event, Event::Sound { .. })), Some(1_000_000));
}
