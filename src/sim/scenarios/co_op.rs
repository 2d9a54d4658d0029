//! The rules that only several wardens have: friendly fire, raising, votes, and whom a hostage follows.

use super::players::{PLAYERS, for_two, hold, order, places};
use super::scene::{Night, firing, scene, when};
use crate::sim::{Commands, DT, Event, Order, Outcome, PlayerId, Setup, WavePhase, ticks};
use glam::Vec2;
use serde_json::{Value, json};

const STILL: Commands = Commands { away: false, ..Commands::AWAY };

fn health(night: &Night, player: usize) -> Option<f32> {
    night.world().warden_row(PLAYERS[player]).map(|row| night.world().actors.health.left(row))
}

fn walking(way: Vec2) -> Commands {
    Commands::steering(way, way)
}

/// The first shoots the second dead, and steps back out of reach.
fn with_one_fallen(waves: Value) -> Night {
    let rules = json!({ "rules": { "friendly_fire": 1, "raise_time": 1 }, "waves": waves });
    let mut night = for_two(scene("......@......").with(rules));
    hold(&mut night, [firing(Vec2::X), STILL], 0.1);
    hold(&mut night, [walking(Vec2::NEG_X), STILL], 1.0);
    assert_eq!((health(&night, 1), night.outcome()), (None, None));
    night
}

fn awaiting_a_call() -> Night {
    let waves = json!({ "rules": { "vote_time": 2 }, "waves": [{ "delay": "call", "lasts": 99 }] });
    for_two(scene("@...").with(waves))
}

#[test]
fn a_friends_hit_does_its_share_and_is_counted_against_whoever_fired() {
    let sturdy = json!({ "health": { "max": 1000 } });
    let harm = [0.25, 1.0].map(|share| {
        let mut night = for_two(
            scene("@....").actor("@", sturdy.clone()).with(json!({ "rules": { "friendly_fire": share } })).endless(),
        );
        hold(&mut night, [firing(Vec2::X), STILL], DT);
        hold(&mut night, [STILL; 2], 0.3);
        let tally = PLAYERS.map(|player| night.world().players[player].tally.harm_to_friends);
        assert_eq!(tally, [1000.0 - health(&night, 1).unwrap(), 0.0]);
        tally[0]
    });
    assert!(harm[0] > 0.0 && harm[0] * 4.0 == harm[1], "{harm:?}");
}

#[test]
fn hostiles_are_sturdier_for_each_further_warden() {
    let health = [1, 2, 4].map(|players| {
        let level = scene("..@.. ..... ....d")
            .actor("d", json!({ "health": { "max": 100 } }))
            .with(json!({ "rules": { "coop_health": 0.5 } }));
        level.begin_with(Setup { players, ..Setup::with_seed(1) }).health("d")
    });
    assert_eq!(health, [100.0, 150.0, 250.0]);
}

#[test]
fn a_friend_who_stands_by_raises_the_fallen_with_half_his_health() {
    let mut night = with_one_fallen(json!([{ "delay": 0, "lasts": 99 }]));
    hold(&mut night, [STILL; 2], 3.0);
    assert_eq!(night.sim.fallen(PLAYERS[1]).map(|(_, raised)| raised), Some(0.0));
    hold(&mut night, [walking(Vec2::X), STILL], 1.0);
    hold(&mut night, [STILL; 2], 1.0);
    assert_eq!(health(&night, 1), health(&night, 0).map(|whole| whole / 2.0));
    assert_eq!((night.world().players[PLAYERS[0]].tally.raises, night.sim.fallen(PLAYERS[1])), (1, None));
}

#[test]
fn the_end_of_a_wave_raises_everyone() {
    let mut night = with_one_fallen(json!([{ "delay": 0, "lasts": 3 }, { "delay": "call" }]));
    hold(&mut night, [STILL; 2], 2.0);
    assert!(health(&night, 1).is_some() && night.world().waves.number == 2);
}

#[test]
fn a_call_needs_everyone_who_is_there_unless_it_goes_unanswered() {
    let phase_after = |answer: Commands, seconds: f32| {
        let mut night = awaiting_a_call();
        order(&mut night, [Some(Order::CallWave), None]);
        night.step(&[STILL, answer]);
        hold(&mut night, [STILL; 2], seconds);
        night.world().waves.phase == WavePhase::Fighting
    };
    let saying = |order| Commands { order: Some(order), ..STILL };
    assert!(phase_after(saying(Order::CallWave), 0.0) && phase_after(Commands::AWAY, 0.0));
    assert!(!phase_after(STILL, 1.9) && phase_after(STILL, 2.0));
    assert!(!phase_after(saying(Order::Object), 5.0));
}

#[test]
fn a_lost_night_is_restarted_by_a_vote_although_time_stands_still() {
    let mut night = for_two(scene("@.d").actor("d", json!({ "melee": { "damage": 99, "reach": 5 } })));
    hold(&mut night, [STILL; 2], 10.0);
    assert!(matches!(night.outcome(), Some(Outcome::Lost(_))) && night.sim.is_idle());
    order(&mut night, [None, Some(Order::RestartWave)]);
    assert!(night.outcome().is_some() && !night.sim.is_idle());
    let vote_time = night.sim.level().rules.coop.vote_time;
    hold(&mut night, [STILL; 2], vote_time);
    assert_eq!((when!(night, Event::WaveRestart(_)).len(), night.outcome()), (1, None));
}

#[test]
fn a_boon_that_keeps_a_friend_waiting_is_chosen_after_the_countdown() {
    let boons_after = |second: Commands, steps: u32| {
        let boon = json!({ "boons": ["might"], "buffs": { "might": { "damage": 3, "boon": {} } }, "rules": { "boon_every": 1, "boon_time": 2 } });
        let mut night =
            for_two(scene("@..").with(boon).with(json!({ "waves": [{ "delay": 0 }, { "delay": "call" }] })));
        while !night.world().is_waiting() {
            night.step(&[STILL; 2]);
        }
        (0..steps).for_each(|_| night.step(&[STILL, second]));
        PLAYERS.map(|player| night.world().players[player].boons.len())
    };
    assert_eq!([boons_after(STILL, ticks(2.0) - 1), boons_after(STILL, ticks(2.0))], [[0, 0], [1, 1]]);
    assert_eq!(boons_after(Commands::AWAY, ticks(9.0)), [0, 0], "one person alone may take their time");
}

#[test]
fn a_hostage_goes_with_whoever_reached_her_until_he_stands_idle() {
    let open = ".".repeat(24);
    let mut night = for_two(
        scene(&format!("{open} ....@..m................ {open}"))
            .with(json!({ "rules": { "vote_time": 3 } }))
            .endless(),
    );
    hold(&mut night, [STILL, walking(Vec2::new(1.0, 0.3))], 0.5);
    // The first passes nearer to her than her leader is.
    hold(&mut night, [walking(Vec2::new(1.0, -0.5)), walking(Vec2::X)], 1.0);
    hold(&mut night, [STILL, walking(Vec2::X)], 2.0);
    hold(&mut night, [STILL; 2], 6.0);
    let leader = |night: &Night| night.sim.leader_of(night.rows("m")[0]);
    assert_eq!(leader(&night), Some(PlayerId(1)));
    assert!(night.at("m").distance(places(&night)[1]) < 2.5 && night.at("m").distance(places(&night)[0]) > 5.0);
    let way = night.at("m") - places(&night)[0];
    hold(&mut night, [walking(way), STILL], way.length() / 4.0);
    assert_eq!(leader(&night), Some(PlayerId(0)));
}
