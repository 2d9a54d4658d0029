//! Timed waves, drawn groups, and the actions that win and lose.

use crate::sim::scenarios::scene::{scene, when};
use crate::sim::{Event, Loss, Order, Outcome};
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn what_is_left_of_a_timed_wave_sinks_unpaid_and_does_not_burst() {
    let mut scene = scene(">..............................<").wave(json!([{ "count": 99 }]));
    scene = scene.actor("g", json!({ "bounty": 5, "corpse": {}, "on_death": [{ "spawn": "d" }] }));
    scene.level["waves"][0]["lasts"] = 3.5.into();
    let night = scene.run_for(5.0);
    assert_eq!(when!(night, Event::Sink { .. }), [211; 4]);
    let world = night.world();
    assert_eq!(
        (night.outcome(), world.economy.money, world.corpses.len(), world.stats.waves[0].sunk),
        (Some(Outcome::Won), 0, 0, 4)
    );
}

#[test]
fn a_timed_wave_lasts_though_it_is_cleared() {
    let mut scene = scene(">.<").wave(json!([{}]));
    scene.level["waves"][0]["lasts"] = 4.into();
    assert_eq!(when!(scene.run_for(5.0), Event::WaveEnd(1)), [241]);
}

#[test]
fn win_ends_the_night_early_and_lose_stands_against_it() {
    let ends = |actions| scene("d").trigger(json!({ "time": 1 }), actions).run_for(2.0).outcome();
    assert_eq!(ends(json!([{ "win": "Dawn." }])), Some(Outcome::Won));
    for actions in [json!([{ "win": "" }, { "lose": "" }]), json!([{ "lose": "" }, { "win": "" }])] {
        assert_eq!(ends(actions), Some(Outcome::Lost(Loss::Objective)));
    }
}

#[test]
fn a_named_tower_is_still_watched_after_its_upgrade() {
    let mut scene = scene("b").endless().actor("b", json!({ "build": { "cost": 0, "upgrades_to": "B" } }));
    scene = scene.actor("B", json!({ "extends": "b", "build": { "upgrades_to": null }, "abilities": [{ "after": 0, "do": [{ "die": true }] }] }));
    scene.level["place"][0]["name"] = "altar".into();
    let mut night = scene.trigger(json!({ "dead": "altar" }), json!([{ "lose": "It fell." }])).begin();
    night.order(Order::Upgrade(night.id("b"), 0));
    assert_eq!(night.outcome(), None);
    night.wait(1.0);
    assert_eq!(night.outcome(), Some(Outcome::Lost(Loss::Objective)));
}

#[test]
fn the_group_that_is_drawn_is_the_one_foretold_is_kept_by_a_restart_and_is_waited_for() {
    let group = |count: u32| json!({ "name": "van", "actor": "g", "count": count, "from": "gate", "route": "road", "every": 0 });
    let follower = json!({ "actor": "d", "from": "gate", "wait_for": { "cleared": "van" } });
    let waves =
        json!({ "waves": [{ "delay": 0, "groups": [{ "one_of": [group(1), group(2), group(3)] }, follower] }] });
    let drawn = (0..20).map(|seed| {
        let mut night = scene(">.....<").with(waves.clone()).seed(seed).run_for(0.5);
        let foretold = night.sim.batches(1).next().unwrap().count as usize;
        night.order(Order::RestartWave);
        night.wait(0.5);
        assert_eq!((night.rows("g").len(), night.rows("d").len()), (foretold, 0));
        night.wait(3.0);
        assert_eq!(night.rows("d").len(), 1);
        foretold
    });
    assert_eq!(drawn.collect::<BTreeSet<_>>(), [1, 2, 3].into());
}
