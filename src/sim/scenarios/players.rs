//! Two players in one night, each under their own commands.

use super::scene::{Night, Scene, firing, scene, when};
use crate::sim::{Commands, DT, Event, Loss, Order, Outcome, PlayerId, Refusal, Setup, ticks};
use glam::{IVec2, Vec2};
use serde_json::json;

pub(super) const PLAYERS: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];

pub(super) fn for_two(scene: Scene) -> Night {
    scene.begin_with(Setup { players: 2, ..Setup::with_seed(1) })
}

pub(super) fn hold(night: &mut Night, commands: [Commands; 2], seconds: f32) {
    (0..ticks(seconds)).for_each(|_| night.step(&commands));
}

pub(super) fn order(night: &mut Night, orders: [Option<Order>; 2]) {
    night.step(&orders.map(|order| Commands { order, ..Commands::default() }));
}

pub(super) fn places(night: &Night) -> [Vec2; 2] {
    PLAYERS.map(|player| night.world().actors.body.at[night.world().warden_row(player).unwrap()])
}

#[test]
fn each_warden_walks_and_fires_under_its_own_commands() {
    let mut night = for_two(scene("d........ ......... ...@....d ......... ........."));
    assert_eq!(places(&night), [Vec2::new(3.5, 2.5), Vec2::new(4.3, 2.5)]);
    hold(&mut night, [Commands::steering(Vec2::NEG_Y, Vec2::X), firing(Vec2::X)], 0.25);
    let [first, second] = places(&night);
    assert!(first.distance(Vec2::new(3.5, 1.5)) < 0.01 && second == Vec2::new(4.3, 2.5), "{first} {second}");
    let kills = PLAYERS.map(|player| night.world().actors.record.kills[night.world().warden_row(player).unwrap()]);
    assert_eq!((kills, night.shots()), ([0, 1], 1));
}

#[test]
fn the_second_warden_never_starts_in_a_wall() {
    let night = for_two(scene("@#d"));
    assert!(places(&night)[1].x < 1.0);
}

#[test]
fn wardens_can_shoot_each_other_and_the_night_is_lost_when_both_are_dead() {
    let rules = json!({ "rules": { "friendly_fire": 1, "raise_time": 99 } });
    let mut night = for_two(scene("@......d").actor("d", json!({ "melee": { "damage": 10 } })).with(rules));
    hold(&mut night, [firing(Vec2::X), Commands::default()], 0.2);
    assert_eq!((PLAYERS.map(|it| night.world().warden_row(it).is_some()), night.outcome()), ([true, false], None));
    hold(&mut night, [Commands::steering(Vec2::X, Vec2::X); 2], 5.0);
    assert_eq!(night.outcome(), Some(Outcome::Lost(Loss::WardenDied)));
}

#[test]
fn time_stands_still_until_both_have_chosen_and_each_keeps_their_own_boon() {
    let boon = json!({ "boons": ["might"], "buffs": { "might": { "damage": 3, "boon": {} } } });
    let mut night = for_two(scene("@.. >.<").with(boon).wave(json!([{}])).wave(json!([{ "after": 9 }])));
    hold(&mut night, [Commands::default(); 2], 3.0);
    let paused_at = night.sim.ticks();
    order(&mut night, [Some(Order::CallWave), Some(Order::ChooseBoon(Some(0)))]);
    assert_eq!(when!(night, Event::Boon { player: PlayerId(1), .. }), [paused_at]);
    order(&mut night, [Some(Order::ChooseBoon(None)), None]);
    let damage = PLAYERS.map(|player| night.sim.boost(night.world().warden_row(player).unwrap()).damage);
    assert_eq!((damage, night.sim.ticks()), ([1.0, 3.0], paused_at + 1));
}

#[test]
fn a_pickup_goes_to_the_nearer_warden_and_a_hostage_says_who_reached_it() {
    let laden = json!({ "drops": [{ "pickup": "shotgun" }] });
    let mut night = for_two(scene("@.d....... .......... .........m").actor("d", laden));
    hold(&mut night, [Commands::default(), firing(Vec2::X)], DT);
    hold(&mut night, [Commands::default(); 2], 1.0);
    assert_eq!(PLAYERS.map(|player| night.world().players[player].guns.len()), [1, 2]);
    hold(&mut night, [Commands::default(), Commands::steering(Vec2::new(1.0, 0.2), Vec2::X)], 2.5);
    assert_eq!(
        when!(night, Event::Take { player: PlayerId(1), .. } | Event::Follow { player: PlayerId(1), .. }).len(),
        2
    );
}

#[test]
fn two_orders_in_one_tick_cannot_share_a_tile_sell_a_tower_twice_or_wall_a_way_off() {
    let tower = json!({ "body": { "radius": 0.45 }, "build": { "cost": 40 } });
    let level = scene("@.....#d ......##").with(json!({ "money": 200, "towers": ["T"] })).actor("T", tower);
    let mut night = for_two(level);
    let build = |night: &Night, y: i32| Some(Order::Build { kind: night.kind("T"), tile: IVec2::new(3, y) });
    let orders = [build(&night, 0), build(&night, 0)];
    order(&mut night, orders);
    let orders = [Some(Order::Sell(night.id("T"))); 2];
    order(&mut night, orders);
    let orders = [build(&night, 0), build(&night, 1)];
    order(&mut night, orders);
    let refusals = night.log.iter().filter_map(|&(_, event)| match event {
        Event::Refuse { player: PlayerId(1), refusal } => Some(refusal),
        _ => None,
    });
    assert_eq!(Vec::from_iter(refusals), [Refusal::Occupied, Refusal::NotATower, Refusal::WouldTrap]);
    assert_eq!((night.rows("T").len(), night.world().economy.money), (1, 200 - 40 + 20 - 40));
}
