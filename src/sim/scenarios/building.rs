//! Building, upgrading, selling and boons.

use super::scene::{Scene, firing, scene, tough, when};
use crate::content::{Strategy, test_level};
use crate::sim::{Event, Order, Refusal, Setup, Sim};
use glam::{IVec2, Vec2};
use serde_json::json;
use std::sync::Arc;

fn market(drawing: &str) -> Scene {
    scene(drawing).with(json!({
        "money": 100,
        "towers": ["T"],
        "actors": {
            "T": { "body": { "radius": 0.45 }, "build": { "cost": 40, "upgrades_to": "U" } },
            "U": { "extends": "T", "build": { "cost": 50, "upgrades_to": null } },
        },
    }))
}

#[test]
fn a_tower_is_built_upgraded_and_sold_for_a_share_of_all_it_cost() {
    let mut night = market("...#d ...##").begin();
    night.order(Order::Build { kind: night.kind("T"), tile: IVec2::new(0, 0) });
    night.order(Order::SetStrategy(night.id("T"), Strategy::Last));
    night.order(Order::Upgrade(night.id("T"), 0));
    night.order(Order::Upgrade(night.id("U"), 0));
    assert_eq!(
        (night.world().economy.money, when!(night, Event::Refuse { refusal: Refusal::FullyUpgraded, .. }).len()),
        (10, 1)
    );
    assert_eq!(night.world().guns.strategy, [Strategy::Last]);
    let tower = night.id("U");
    night.order(Order::Sell(tower));
    night.order(Order::Sell(tower));
    assert_eq!((night.world().economy.money, night.rows("U").len()), (55, 0));
}

#[test]
fn a_tower_cannot_block_a_route_or_trap_anyone() {
    let zone = json!({ "zones": [{ "rect": [6, 2, 1, 1], "does": "no_build" }] });
    let night = market(">......< ........ ......c. ##.##### ..@....d").with(zone).begin();
    let refusal = |x, y| night.sim.can_build(night.kind("T"), IVec2::new(x, y)).err();
    assert_eq!(refusal(3, 0), Some(Refusal::OnRoute));
    assert_eq!(refusal(2, 3), Some(Refusal::WouldTrap));
    assert_eq!(refusal(2, 4), Some(Refusal::Occupied));
    assert_eq!(refusal(6, 2), Some(Refusal::Reserved));
    assert_eq!(refusal(0, 3), Some(Refusal::NotFloor));
    assert_eq!(refusal(i32::MAX, i32::MIN), Some(Refusal::NotFloor));
    assert_eq!(refusal(0, 2), None);
}

#[test]
fn towers_carry_over_to_a_changed_level_where_they_still_fit() {
    let mut night = market("...#d ...##").begin();
    for x in [0, 2] {
        night.order(Order::Build { kind: night.kind("T"), tile: IVec2::new(x, 0) });
    }
    let setup = Setup { towers: night.sim.standing_towers(), ..Setup::with_seed(1) };
    let sim = Sim::new(Arc::new(test_level(market("..##d ...##").level)), &setup);
    assert_eq!((sim.standing_towers().len(), sim.world().economy.money), (1, 60));
}

#[test]
fn choosing_a_boon_pauses_the_game_and_the_boon_lasts() {
    let boon = json!({ "boons": ["might"], "buffs": { "might": { "damage": 3, "boon": {} } } });
    let mut night =
        scene("@..d >.<.").with(boon).actor("d", tough()).wave(json!([{}])).wave(json!([{ "after": 9 }])).run_for(5.0);
    assert_eq!(night.sim.ticks(), when!(night, Event::WaveEnd(1))[0]);
    night.order(Order::ChooseBoon(Some(0)));
    night.hold(firing(Vec2::X), 0.4);
    assert_eq!(night.figures().dealt, 30.0);
}
