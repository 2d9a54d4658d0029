//! What a setup chooses beside the level: the warden, and the rung of the ladder of curses.

use crate::sim::scenarios::scene::{Night, Scene, scene, tough, when};
use crate::sim::{Event, Order, Refusal, Setup};
use serde_json::{Value, json};

/// Under one curse of its own, which takes the place of the lowest built-in one.
fn cursed(scene: Scene, holder: &str, mut curse: Value, seconds: f32) -> Night {
    curse["curse"] = json!({ "rung": 1, "for": holder });
    let scene = scene.actor("T", json!({ "build": { "cost": 1 } })).with(json!({ "buffs": { "mortmain": curse } }));
    let mut night = scene.begin_with(Setup { curse: 1, ..Setup::with_seed(1) });
    night.wait(seconds);
    night
}

#[test]
fn a_rung_brings_every_curse_below_it() {
    let count = |curse| scene("@").begin_with(Setup { curse, ..Setup::with_seed(1) }).world().players.curses.len();
    assert_eq!([0, 1, 10, 200].map(count), [0, 1, 10, 10]);
}

#[test]
fn a_tower_may_be_barred_from_sale() {
    let mut night = cursed(scene("T@").endless(), "towers", json!({ "forbids": ["selling"] }), 0.0);
    night.order(Order::Sell(night.id("T")));
    assert_eq!(when!(night, Event::Refuse { refusal: Refusal::NotForSale, .. }).len(), night.rows("T").len());
}

#[test]
fn towers_without_claims_fire_at_the_doomed() {
    let shots = |curse| cursed(scene("T........d").weapon(json!({ "reload": 0.1 })), "towers", curse, 2.0).shots();
    assert_eq!([shots(json!({})), shots(json!({ "forbids": ["claims"] }))], [1, 5]);
}

#[test]
fn towers_that_give_no_quarter_still_hold_fire_for_a_mourner() {
    let fires = |drawing| cursed(scene(drawing), "towers", json!({ "forbids": ["holding_fire"] }), 0.3).shots() > 0;
    assert_eq!(["T.@.d", "T.m.d"].map(fires), [true, false]);
}

#[test]
fn a_tethered_tower_sleeps_with_no_warden_near() {
    let fires = |drawing| cursed(scene(drawing), "towers", json!({ "tether": 3 }), 0.3).shots() > 0;
    assert_eq!(["@.T.d", "@....T.d"].map(fires), [true, false]);
}

#[test]
fn a_ban_on_regen_stops_a_wardens_own() {
    let scene = scene("@d")
        .actor("@", json!({ "health": { "regen": 50 } }))
        .actor("d", json!({ "melee": { "damage": 4, "reload": 99, "reach": 1 } }));
    let health = |curse| cursed(scene.clone(), "warden", curse, 3.0).health("@");
    assert_eq!([health(json!({})), health(json!({ "forbids": ["regen"] }))], [10.0, 6.0]);
}

#[test]
fn a_curse_for_hostiles_reaches_them_and_no_crate() {
    let scene = scene("@..c...d...")
        .actor("@", tough())
        .endless()
        .with(json!({ "weapons": { "bang": { "extends": "w", "splash": 20 } } }));
    let scene = scene.trigger(json!({ "time": 0 }), json!([{ "blast": "bang" }]));
    let night = cursed(scene, "hostiles", json!({ "on_death": [{ "say": "" }] }), 1.0);
    assert_eq!((night.deaths("c") + night.deaths("d"), night.lines().len()), (2, 1));
}

#[test]
fn a_chosen_warden_brings_its_own_gun_and_is_lent_the_levels_others() {
    let scene = scene("@").actor("@", json!({ "control": { "weapons": ["w", "rifle"] } }));
    let guns = |name: &str| {
        let night = scene.clone().begin_with(Setup { wardens: vec![name.into()], ..Setup::with_seed(1) });
        night.player().guns.iter().map(|gun| night.sim.level()[gun.weapon].name.clone()).collect::<Vec<_>>()
    };
    assert_eq!([guns("poacher"), guns("ghoul")], [["crossbow", "rifle"], ["w", "rifle"]]);
}

#[test]
fn a_setup_names_the_warden_or_the_rung_that_its_level_lacks() {
    let level = scene("@").begin().sim.level().clone();
    let check = |name: &str, curse| Setup { wardens: vec![name.into()], curse, ..Setup::with_seed(1) }.check(&level);
    assert_eq!(check("digger", 10), Ok(()));
    assert!(check("ghoul", 0).unwrap_err().contains("choose from warden, watchman"));
    assert!(check("digger", 11).unwrap_err().contains("ends at 10"));
}
