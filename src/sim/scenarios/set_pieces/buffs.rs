//! Buffs that act or add to rounds, boons that need others, upgrades that branch, and what is carried to the next night.

use crate::sim::scenarios::scene::{Night, Scene, firing, scene, tough, when};
use crate::sim::{Commands, Event, Order, Setup, Sim};
use glam::Vec2;
use serde_json::{Value, json};

/// The warden has the buff from the first tick.
pub fn blessed(drawing: &str, buff: Value) -> Scene {
    let scene = scene(drawing).endless().with(json!({ "buffs": { "gift": buff } }));
    scene.trigger(json!({ "time": 0 }), json!([{ "buff": "gift", "seconds": 99 }]))
}

pub fn shoot(scene: Scene, seconds: f32) -> Night {
    let mut night = scene.run_for(0.05);
    night.hold(firing(Vec2::X), seconds);
    night
}

#[test]
fn each_occasion_has_its_own_actions() {
    let buff = json!({ "on_hit": [{ "say": "hit" }], "on_kill": [{ "say": "kill" }], "on_dash": [{ "say": "dash" }], "on_hurt": [{ "say": "hurt" }] });
    let scene = blessed("@..d...", buff)
        .actor("d", json!({ "health": { "max": 20 }, "on_death": [{ "blast": "bang" }] }))
        .actor("@", tough());
    let mut night = shoot(scene.with(json!({ "weapons": { "bang": { "extends": "w", "splash": 9 } } })), 0.9);
    night.hold(Commands { dash: true, ..Commands::default() }, 0.5);
    assert_eq!(night.lines(), ["hit", "hit", "kill", "hurt", "dash"]);
}

#[test]
fn a_chance_is_a_share_of_the_occasions() {
    let scene = blessed("@..d", json!({ "on_hit": [{ "say": "" }], "chance": 0.25 })).actor("d", tough());
    let night = shoot(scene.weapon(json!({ "pellets": 100 })), 4.9);
    assert!(night.hits("d") == 1000 && (200..300).contains(&night.lines().len()), "{}", night.lines().len());
}

#[test]
fn a_blast_goes_off_at_the_victim_and_sets_off_no_further_hit() {
    let scene = blessed("@.....dd", json!({ "on_hit": [{ "blast": "bang" }] })).actor("d", tough());
    let night = shoot(scene.with(json!({ "weapons": { "bang": { "extends": "w", "splash": 1.5 } } })), 0.45);
    assert_eq!((when!(night, Event::Blast { .. }).len(), night.hits("d")), (1, 3));
}

#[test]
fn what_a_buff_adds_comes_with_each_round() {
    let night = |drawing, adds| {
        shoot(blessed(drawing, json!({ "adds": adds })).actor("d", tough()).weapon(json!({ "reload": 9 })), 2.0)
    };
    assert_eq!(night("@..d", json!({ "burn": { "per_second": 4, "seconds": 1 } })).health("d"), 100_000.0 - 14.0);
    for adds in [
        json!({ "pierce": 1 }),
        json!({ "pellets": 1 }),
        json!({ "splash": 1.5 }),
        json!({ "chain": { "jumps": 1, "range": 2 } }),
    ] {
        assert_eq!(night("@..dd", adds.clone()).hits("d"), 2, "{adds}");
    }
    let hits = |adds| night("@.... ..... ....d", adds).hits("d");
    assert_eq!([hits(json!({})), hits(json!({ "homing": { "turn": 900, "fuel": 1 } }))], [0, 1]);
}

#[test]
fn a_tower_minds_the_splash_that_an_aura_adds() {
    let aura = json!({ "faction": "player", "aura": { "buff": "gift", "radius": 3 } });
    let scene =
        scene("TA..>. ....b.").actor("A", aura).with(json!({ "buffs": { "gift": { "adds": { "splash": 2 } } } }));
    assert_eq!(scene.wave(json!([{ "actor": "d", "after": 1 }])).run_for(3.0).shots(), 0);
}

#[test]
fn an_actions_buff_lasts_its_seconds_and_no_aura_cuts_it_short() {
    let buffs = json!({ "buffs": { "quick": { "speed": 2 }, "plain": {} } });
    let runner = json!({ "abilities": [{ "after": 0, "windup": 0, "do": [{ "buff": "quick", "seconds": 2 }] }, { "after": 99, "do": [] }] });
    let scene = scene(">...........< A............").with(buffs).actor("g", runner);
    let scene = scene.actor("A", json!({ "faction": "enemy", "aura": { "buff": "plain", "radius": 20 } }));
    let trip = scene.wave(json!([{}])).run_for(7.0).escapes()[0];
    assert!((225..=250).contains(&trip), "{trip}");
}

fn boon_night(boons: Value, choices: u8) -> Scene {
    let names: Vec<_> = boons.as_object().unwrap().keys().collect();
    let scene = scene("@").with(json!({ "buffs": boons, "boons": names, "rules": { "boon_choices": choices } }));
    scene.with(json!({ "waves": [{ "delay": 0 }, { "delay": 0 }, { "delay": 0 }] }))
}

fn offer(night: &Night) -> Vec<String> {
    night.player().boon_offer.iter().map(|&boon| night.sim.level()[boon].name.clone()).collect()
}

#[test]
fn a_boon_is_offered_only_to_one_who_holds_what_it_needs() {
    let mut night = boon_night(json!({ "a": { "boon": {} }, "b": { "boon": { "needs": "a" } } }), 3).run_for(0.1);
    assert_eq!(offer(&night), ["a"]);
    night.order(Order::ChooseBoon(Some(0)));
    night.wait(0.1);
    assert_eq!(offer(&night).len(), 2);
}

#[test]
fn a_rare_boon_is_drawn_that_much_less_often() {
    let scene = boon_night(json!({ "a": { "boon": {} }, "b": { "boon": { "rarity": 4 } } }), 1);
    let level = scene.begin().sim.level().clone();
    let is_rare = |&seed: &u64| {
        let mut night = Night { sim: Sim::new(level.clone(), &Setup::with_seed(seed)), log: Vec::new() };
        night.wait(0.1);
        offer(&night) == ["b"]
    };
    let rare = (0..500).filter(is_rare).count();
    assert!((70..130).contains(&rare), "{rare}");
}

#[test]
fn a_boon_is_held_no_more_than_its_most_and_choices_widen_the_offer() {
    let boons = json!({ "a": { "choices": 1, "boon": { "most": 1 } }, "b": { "boon": { "needs": "a" } }, "c": { "extends": "b" } });
    let mut night = boon_night(boons, 1).run_for(0.1);
    night.order(Order::ChooseBoon(Some(0)));
    night.wait(0.1);
    let mut offered = offer(&night);
    offered.sort();
    assert_eq!(offered, ["b", "c"]);
}

#[test]
fn a_gift_of_a_boon_is_held_for_good_even_if_it_gives_itself() {
    let buffs =
        json!({ "buffs": { "a": { "damage": 2, "boon": { "most": 3, "gives": { "money": 5, "boon": "a" } } } } });
    let night = scene("@")
        .endless()
        .with(buffs)
        .trigger(json!({ "time": 0 }), json!([{ "give": { "boon": "a" } }]))
        .run_for(20.0);
    assert_eq!((night.player().boon_boost.damage, night.world().economy.money), (8.0, 15));
}

#[test]
fn the_player_picks_a_branch_and_pays_its_price() {
    let tier = |cost| json!({ "faction": "player", "build": { "cost": cost } });
    let scene = scene("T@").endless().actor("T", json!({ "build": { "cost": 1, "upgrades_to": ["U", "V"] } }));
    let mut night = scene.actor("U", tier(10)).actor("V", tier(30)).with(json!({ "money": 50 })).begin();
    night.order(Order::Upgrade(night.id("T"), 2));
    night.order(Order::Upgrade(night.id("T"), 1));
    assert_eq!(
        (night.rows("V").len(), night.world().economy.money, when!(night, Event::Refuse { .. }).len()),
        (1, 20, 1)
    );
}

#[test]
fn the_next_night_begins_with_what_was_left_and_a_boon_gives_no_second_gift() {
    let scene = boon_night(json!({ "a": { "damage": 2, "boon": { "gives": { "money": 5, "weapon": "rifle" } } } }), 1);
    let mut first = scene.clone().run_for(0.1);
    first.order(Order::ChooseBoon(Some(0)));
    let mut carried = first.sim.leftovers();
    carried.players[0].boons.push("gone".into());
    let next = scene.with(json!({ "money": 10 })).begin_with(Setup { carried, ..Setup::with_seed(1) });
    assert_eq!((next.world().economy.money, next.player().boon_boost.damage, next.player().guns.len()), (15, 2.0, 2));
}
