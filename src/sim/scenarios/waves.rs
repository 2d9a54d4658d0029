//! The wave manager, restarts, hostages and the outcome.

use super::scene::{Night, Scene, firing, scene, when};
use crate::content::test_level;
use crate::sim::{DT, Event, Loss, Order, Outcome, Setup, Sim, Tick, WavePhase};
use glam::Vec2;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;

fn spawns(night: &Night, name: &str) -> Vec<Tick> {
    when!(night, Event::Spawn { who, .. } if who.kind == night.kind(name))
}

#[test]
fn an_empty_field_between_two_spawns_does_not_end_a_wave() {
    let night = scene(">.<").wave(json!([{ "count": 2, "every": 5 }])).run_for(9.0);
    assert_eq!(when!(night, Event::WaveEnd(1)), [night.escapes()[1]]);
}

#[test]
fn groups_spawn_after_their_wait_in_bursts_at_their_pace() {
    let night = scene(">.....<").wave(json!([{ "count": 5, "after": 1, "every": 0.5, "burst": 2 }])).run_for(3.0);
    assert_eq!(spawns(&night, "g"), [61, 61, 91, 91, 121]);
}

#[test]
fn a_capped_group_waits_and_does_not_catch_up_in_a_rush() {
    let night = scene(">...<").wave(json!([{ "count": 4, "every": 0.1, "max_alive": 2 }])).run_for(6.0);
    assert_eq!(spawns(&night, "g")[2..], night.escapes()[..2]);
}

#[test]
fn groups_wait_for_each_other_and_support_never_holds_a_wave_open() {
    let kin = json!({ "extends": "g" });
    let night = scene(">.<")
        .with(json!({ "actors": { "x": kin, "y": kin, "z": kin } }))
        .wave(json!([
            { "actor": "x", "wait_for": { "spawned": "van" }, "after": 0.5 },
            { "actor": "y", "wait_for": { "cleared": "van" }, "after": 0.5 },
            { "name": "van", "count": 2 },
            { "actor": "z", "count": 999, "every": 0.2, "support": true },
        ]))
        .run_for(9.0);
    let van_gone = when!(night, Event::Escape { who, .. } if who.kind == night.kind("g"))[1];
    assert!(spawns(&night, "x")[0].abs_diff(61 + 30) <= 1 && spawns(&night, "y")[0].abs_diff(van_gone + 30) <= 1);
    assert!(spawns(&night, "z").iter().all(|&tick| tick <= when!(night, Event::WaveEnd(1))[0]));
    assert_eq!(night.outcome(), Some(Outcome::Won));
}

#[test]
fn a_group_scales_health_and_speed_and_scatters_over_an_area() {
    let area = json!({ "spawners": { "gate": { "rect": [0, 0, 6, 1] } } });
    let night = scene("..#...")
        .with(area)
        .wave(json!([{ "count": 50, "every": 0, "health_scale": 3, "speed_scale": 0.5 }]))
        .run_for(DT);
    let actors = &night.world().actors;
    assert_eq!((actors.health.current[0], actors.steering.speed[0]), (30.0, 1.0));
    let tiles: BTreeSet<_> = actors.body.at.iter().map(|at| at.x as u32).collect();
    assert_eq!(Vec::from_iter(tiles), [0, 1, 3, 4, 5]);
}

fn two_waves(delay: Value) -> Scene {
    let mut scene = scene("@#>.<").with(json!({ "money": 0 })).wave(json!([{}])).wave(json!([{}]));
    scene.level["waves"][0]["reward"] = 30.into();
    scene.level["waves"][1]["delay"] = delay;
    scene
}

#[test]
fn the_next_wave_starts_after_its_delay_or_early_for_a_bonus() {
    let night = two_waves(json!(10)).run_for(15.0);
    assert_eq!(when!(night, Event::WaveStart(2))[0], when!(night, Event::WaveEnd(1))[0] + 600);
    let mut night = two_waves(json!(10)).run_for(3.0);
    night.order(Order::CallWave);
    assert_eq!((when!(night, Event::WaveStart(2)), night.world().economy.money), (vec![181], 30 + 16));
}

#[test]
fn a_wave_on_call_waits_for_the_player_where_there_is_one() {
    assert_eq!(two_waves(json!("call")).run_for(30.0).world().waves.phase, WavePhase::AwaitingCall);
    assert_eq!(two_waves(json!("call")).with(json!({ "place": [] })).run_for(30.0).outcome(), Some(Outcome::Won));
}

#[test]
fn starting_at_a_later_wave_grants_the_money_of_those_before_and_waits() {
    let level = test_level(two_waves(json!(1)).actor("g", json!({ "bounty": 4 })).level);
    let sim = Sim::new(Arc::new(level), &Setup { wave: Some(2), ..Setup::with_seed(1) });
    assert_eq!(
        (sim.world().waves.number, sim.world().waves.phase, sim.world().economy.money),
        (2, WavePhase::AwaitingCall, 34)
    );
}

#[test]
fn a_restart_after_a_loss_puts_everyone_back_and_keeps_nothing_but_the_count_of_ticks_and_ids() {
    let mut night = scene("@.d.m.. >.....<")
        .with(json!({ "money": 0 }))
        .actor("d", json!({ "bounty": 9 }))
        .wave(json!([{}]))
        .begin();
    let before = night.world().actors.body.at.clone();
    night.hold(firing(Vec2::X), 2.0);
    let (lost_at, runner) = (night.sim.ticks(), night.id("g"));
    assert_eq!((night.outcome(), night.world().economy.money), (Some(Outcome::Lost(Loss::HostageDied)), 9));
    night.order(Order::RestartWave);
    let world = night.world();
    assert_eq!((&world.actors.body.at, world.economy.money, world.bullets.len(), world.outcome), (&before, 0, 0, None));
    night.wait(0.1);
    assert!(night.sim.ticks() > lost_at && night.id("g").generation > runner.generation);
}

#[test]
fn a_restart_zone_restarts_once_for_each_step_into_it() {
    let zone = json!({ "zones": [{ "rect": [0, 0, 1, 1], "does": "restart_wave" }] });
    let mut night = scene("@...#d").with(zone).run_for(1.0);
    night.walk(Vec2::X, 0.5);
    assert!(when!(night, Event::WaveRestart(_)).is_empty());
    night.walk(Vec2::NEG_X, 2.0);
    assert_eq!(when!(night, Event::WaveRestart(_)).len(), 1);
}

#[test]
fn a_hostage_follows_once_reached_and_the_night_is_won_when_it_is_saved() {
    let zone = json!({ "zones": [{ "rect": [0, 2, 1, 1], "does": "rescue" }] });
    let mut night = scene("@......m ######.# ........").with(zone).run_for(1.0);
    assert_eq!((night.at("m").x, night.outcome()), (7.5, None));
    night.walk(Vec2::X, 1.5);
    night.walk(Vec2::Y, 0.6);
    night.walk(Vec2::NEG_X, 2.0);
    night.wait(5.0);
    assert_eq!((night.world().stats.hostages_saved, night.outcome()), (1, Some(Outcome::Won)));
}

#[test]
fn the_last_life_loses_even_on_the_last_runner() {
    let night = scene(">.<").with(json!({ "lives": 2 })).wave(json!([{ "count": 2 }])).run_for(5.0);
    assert_eq!(night.outcome(), Some(Outcome::Lost(Loss::OutOfLives)));
}

#[test]
fn a_waves_walker_hunts_at_once_without_a_mind_and_after_a_lull_with_one() {
    let maze = scene(">.... ####. b....").wave(json!([{}]));
    assert!(maze.clone().run_for(6.0).at("g").distance(Vec2::new(0.5, 2.5)) < 1.0);
    let mut night = maze.actor("g", json!({ "mind": {} })).run_for(19.0);
    assert_eq!(night.at("g"), Vec2::splat(0.5));
    night.wait(8.0);
    assert!(night.at("g").distance(night.at("b")) < 1.0);
}

#[test]
fn a_hostage_with_a_route_keeps_to_it_and_is_counted_apart_from_the_leaks() {
    let night = scene(">.< .@.").wave(json!([{ "actor": "m" }, { "after": 2 }])).run_for(5.0);
    let wave = &night.world().stats.waves[0];
    assert_eq!((wave.saved, wave.escaped, night.outcome()), (1, 1, Some(Outcome::Won)));
}

#[test]
fn the_stress_order_adds_enemies_that_hunt_and_do_no_harm() {
    let biter = json!({ "melee": { "damage": 99 } });
    let mut night = scene("@........>").actor("g", biter).wave(json!([{ "after": 99 }])).begin();
    night.order(Order::Stress(5));
    night.wait(6.0);
    assert_eq!((night.world().counts.hostiles, night.hits("@")), (5, 0));
    assert!(night.world().actors.body.at.iter().all(|at| at.x < 4.0));
}
