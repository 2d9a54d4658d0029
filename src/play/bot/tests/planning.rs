//! The bot's slow choices: the same offer, and another answer for another night.

use super::{play, road};
use crate::content::test_level;
use crate::play::Skill;
use crate::sim::{Event, Setup};
use serde_json::{Value, json};

/// Three towers at one price: one that is quick, one that is heavy, and one whose rounds are of another type.
fn armoury(foe: Value) -> Value {
    let mut level = road(json!("call"), json!({ "money": 50, "towers": ["quick", "heavy", "holy"] }));
    let guns = [
        ("quick", json!({ "extends": "pistol", "damage": 10, "reload": 0.1 })),
        ("heavy", json!({ "extends": "pistol", "damage": 80, "reload": 1 })),
        ("holy", json!({ "extends": "pistol", "damage": 10, "reload": 0.15, "type": "holy" })),
    ];
    for (name, weapon) in guns {
        level["weapons"][name] = weapon;
        level["actors"][name] = json!({ "faction": "player", "gun": { "weapon": name }, "build": { "cost": 50 } });
    }
    level["actors"]["r"]["health"] = foe;
    level
}

/// The name of the first tower that the expert builds, or upgrades to.
fn first_bought(level: &Value) -> String {
    let bought = play(level, Skill::Expert, 1).1.into_iter().find_map(|event| match event {
        Event::Build { kind, .. } | Event::Upgrade { kind, .. } => Some(kind),
        _ => None,
    });
    test_level(level.clone())[bought.expect("it should buy something")].name.clone()
}

#[test]
fn it_buys_the_tower_that_answers_the_wave() {
    assert_eq!(first_bought(&armoury(json!({ "max": 400, "armor": 8 }))), "heavy");
    assert_eq!(first_bought(&armoury(json!({ "max": 400, "cap": 10 }))), "quick");
    assert_eq!(first_bought(&armoury(json!({ "max": 400, "resist": { "kinetic": 0.7 } }))), "holy");
}

#[test]
fn it_takes_the_branch_that_answers_the_wave() {
    for (foe, branch) in [(json!({ "max": 400, "armor": 8 }), "heavy"), (json!({ "max": 400, "cap": 10 }), "quick")] {
        let mut level = armoury(foe);
        level["towers"] = json!([]);
        level["actors"]["t"]["build"]["upgrades_to"] = json!(["quick", "heavy"]);
        level["place"].as_array_mut().unwrap().push(json!({ "actor": "t", "at": [12.5, 0.5] }));
        assert_eq!(first_bought(&level), branch);
    }
}

#[test]
fn it_builds_under_the_way_that_flyers_take() {
    let (wall, open) = ("........#...............", "........................");
    let mut level = road(json!("call"), json!({ "money": 50, "towers": ["t"] }));
    level["map"] = json!([vec![wall; 18], vec![open; 2]].concat());
    level["weapons"]["pistol"]["range"] = 4.into();
    level["actors"]["r"]["move"]["flies"] = true.into();
    let built = play(&level, Skill::Expert, 1).1.into_iter().find_map(|event| match event {
        Event::Build { at, .. } => Some(at),
        _ => None,
    });
    assert!(built.is_some_and(|at| (at.y - 2.5).abs() < 3.0), "{built:?}");
}

fn first_boon(foe: Value, buffs: Value) -> String {
    let mut level = road(json!(1), json!({ "rules": { "boon_every": 1 } }));
    level["boons"] = buffs.as_object().unwrap().keys().cloned().collect();
    (level["buffs"], level["actors"]["r"]["health"]) = (buffs, foe);
    let taken = play(&level, Skill::Expert, 1).1.into_iter().find_map(|event| match event {
        Event::Boon { boon, .. } => Some(boon),
        _ => None,
    });
    test_level(level)[taken.expect("it should take a boon")].name.clone()
}

#[test]
fn it_takes_the_boon_that_suits_the_night() {
    let buffs = json!({ "harder": { "damage": 1.3, "boon": {} }, "faster": { "rate": 1.4, "boon": {} } });
    assert_eq!(first_boon(json!({ "max": 40, "armor": 6 }), buffs.clone()), "harder");
    assert_eq!(first_boon(json!({ "max": 40, "cap": 10 }), buffs), "faster");
}

#[test]
fn it_takes_a_lesser_boon_for_what_that_leads_to() {
    let buffs = |needs: &str| {
        json!({
            "plain": { "rate": 1.2, "boon": {} },
            "seed": { "rate": 1.1, "boon": {} },
            "flower": { "rate": 2, "boon": { "needs": needs } },
        })
    };
    assert_eq!(first_boon(json!({ "max": 30 }), buffs("seed")), "seed");
    assert_eq!(first_boon(json!({ "max": 30 }), buffs("plain")), "plain");
}

#[test]
fn of_the_nights_on_offer_it_takes_the_safer_or_the_richer() {
    let night = |health: u32, prize: u32| {
        let mut level = armoury(json!({ "max": health }));
        level["triggers"] = json!([{ "when": { "wave_end": 2 }, "do": [{ "give": { "money": prize } }] }]);
        test_level(level)
    };
    let choice = |offered: [_; 2]| Skill::Expert.choose_night(&offered.each_ref(), &Setup::with_seed(1));
    assert_eq!(choice([night(300, 10), night(30, 10)]), 1);
    assert_eq!(choice([night(30, 10), night(300, 10)]), 0);
    assert_eq!(choice([night(30, 10), night(33, 300)]), 1);
}
