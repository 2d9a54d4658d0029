//! The buffs that change a rule, and the actions that use corpses or reach many.

use super::buffs::{blessed, shoot};
use crate::sim::scenarios::scene::{Night, Scene, firing, scene, tough, when};
use crate::sim::{Event, GunStatus};
use glam::Vec2;
use serde_json::{Value, json};

/// An actor is born with the buff.
fn gifted(scene: Scene, actor: &str, buff: Value) -> Scene {
    scene.with(json!({ "buffs": { "gift": buff } })).actor(actor, json!({ "traits": ["gift"] }))
}

fn one_shot(scene: Scene, damage: u32) -> Night {
    shoot(scene.weapon(json!({ "damage": damage, "reload": 99 })), 2.0)
}

#[test]
fn overkill_leaps_from_foe_to_foe_until_it_is_spent_and_never_to_a_friend() {
    let night = one_shot(blessed("@..d.d.d.d ...b......", json!({ "overkill": {} })), 35);
    assert_eq!((night.deaths("d"), night.health("d"), night.hits("b")), (3, 5.0, 0));
    assert_eq!(night.figures().overkill, 0.0);
}

#[test]
fn only_the_first_leap_of_overkill_is_multiplied() {
    let night = one_shot(blessed("@..dddddddd", json!({ "overkill": { "share": 3 } })), 20);
    assert_eq!(night.deaths("d"), 4);
}

#[test]
fn overkill_does_not_leap_through_a_wall() {
    assert_eq!(one_shot(blessed("@..d#d", json!({ "overkill": {} })), 35).deaths("d"), 1);
}

#[test]
fn a_corpse_bowls_over_the_foe_in_its_way_and_slides_past_a_friend() {
    let bowl = json!({ "weapons": { "body": { "extends": "w", "damage": 4, "range": 4 } } });
    let scene = |buff| blessed("@..dbd...", buff).with(bowl.clone()).actor("d", json!({ "corpse": {} }));
    let night = one_shot(scene(json!({ "bowls": "body" })), 10);
    assert_eq!((night.health("d"), night.hits("b")), (6.0, 0));
    assert_eq!(one_shot(scene(json!({})), 10).health("d"), 10.0);
}

#[test]
fn a_bonus_counts_only_against_its_plight() {
    let lost = |against| {
        let scene =
            blessed("@..d", json!({ "against": against, "bonus": 3 })).actor("d", json!({ "health": { "max": 100 } }));
        100.0 - shoot(scene.weapon(json!({ "slow": { "to": 0.5, "seconds": 9 } })), 1.4).health("d")
    };
    assert_eq!(["unhurt", "slowed", "burning", "wounded"].map(lost), [50.0, 70.0, 30.0, 30.0]);
}

#[test]
fn a_towers_claim_counts_its_bonus() {
    let scene = scene("T........d").actor("d", json!({ "health": { "max": 30 } })).weapon(json!({ "reload": 0.05 }));
    let night = gifted(scene, "T", json!({ "bonus": 3 })).run_for(2.0);
    assert_eq!((night.shots(), night.deaths("d")), (1, 1));
}

#[test]
fn a_gun_that_has_waited_fires_what_it_saved_in_a_rush_and_no_more() {
    let scene = scene("T....>").actor("d", tough()).wave(json!([{ "actor": "d", "after": 10 }]));
    let shots = |banks| gifted(scene.clone(), "T", json!({ "banks": banks })).run_for(15.0).shots();
    assert_eq!(shots(2) - shots(0), 4);

    let mut night = blessed("@..", json!({ "banks": 2 })).run_for(9.0);
    night.hold(firing(Vec2::X), 0.55);
    assert_eq!(night.shots(), 6);
}

#[test]
fn a_trait_grows_with_what_it_counts_up_to_its_most() {
    let damage = |with, each| {
        let scene =
            scene("@dddd.T").endless().with(json!({ "money": 100 })).actor("d", json!({ "corpse": { "slide": 0 } }));
        let scene = scene.actor("T", json!({ "build": { "cost": 1 } }));
        gifted(scene, "@", json!({ "damage": 1.5, "grows": { "with": with, "each": each, "most": 6 } }))
            .run_for(4.0)
            .player()
            .boon_boost
            .damage
    };
    let found =
        [damage("graveyard", 2), damage("corpses", 1), damage("towers", 1), damage("money", 1), damage("mourners", 1)];
    assert_eq!(found, [2.0, 2.5, 1.5, 4.0, 1.0]);
}

#[test]
fn a_cap_limits_each_hit_and_harm_multiplies_it() {
    let scene = scene("@..d").endless().actor("d", json!({ "health": { "max": 100, "cap": 6 } }));
    assert_eq!(one_shot(scene.clone(), 50).health("d"), 94.0);
    assert_eq!(one_shot(gifted(scene, "d", json!({ "harm": 2 })), 50).health("d"), 88.0);
}

#[test]
fn a_towers_stray_round_only_stings_a_friend_with_a_tower_cap() {
    let fierce = json!({ "damage": 50, "pierce": 1, "reload": 99, "burn": { "per_second": 10, "seconds": 1 } });
    let lost = |map, health| {
        let scene = scene(map).endless().weapon(fierce.clone()).actor("T", json!({ "gun": { "ally_check": false } }));
        let scene = scene.actor("T", json!({ "build": { "cost": 1 } }));
        let night = shoot(scene.actor("b", json!({ "health": health })).actor("d", json!({ "health": health })), 3.0);
        ["b", "d"].map(|name| 100.0 - night.health(name))
    };
    let (plain, capped) = (json!({ "max": 100 }), json!({ "max": 100, "tower_cap": 12 }));
    assert_eq!(lost("T.b.d", &capped), [12.0, 60.0]);
    assert_eq!(lost("T.b.d", &plain), [60.0, 60.0]);
    assert_eq!(lost("@.b.d", &capped), [60.0, 60.0]);
}

#[test]
fn an_elite_has_the_speed_and_the_reactions_of_its_traits() {
    let scene = gifted(scene(">.......<"), "g", json!({ "speed": 2 })).wave(json!([{}]));
    assert!((118..=124).contains(&scene.run_for(3.0).escapes()[0]));
    let scene = gifted(self::scene("T..d"), "d", json!({ "on_death": [{ "say": "ah" }] }));
    assert_eq!(scene.run_for(1.0).lines(), ["ah"]);
}

#[test]
fn an_affliction_silences_the_towers_in_its_circle_for_its_seconds() {
    let douse = json!([{ "afflict": "out", "radius": 3, "seconds": 2 }]);
    let snuffer = json!({ "abilities": [{ "after": 0, "windup": 0, "do": douse }, { "after": 99, "do": [] }] });
    let scene = scene("T.d....T").with(json!({ "buffs": { "out": { "forbids": ["firing"] } } }));
    let mut night = scene.actor("d", tough()).actor("d", snuffer).run_for(1.0);
    let silenced = |night: &Night| night.world().guns.status.iter().filter(|&&it| it == GunStatus::Silenced).count();
    assert_eq!(silenced(&night), 1);
    night.wait(1.5);
    assert_eq!(silenced(&night), 0);
}

#[test]
fn silence_stops_an_aura_and_passes_a_warden_by() {
    let scene =
        scene("@A.....b").endless().actor("A", json!({ "faction": "player", "aura": { "buff": "peal", "radius": 9 } }));
    let night = scene.trigger(json!({ "time": 0 }), json!([{ "buff": "doused", "radius": 2 }])).run_for(1.0);
    assert_eq!((night.player().power_ups.len(), night.world().actors.effects.buff[night.rows("b")[0]]), (0, None));
}

#[test]
fn an_affliction_with_no_radius_reaches_the_victim_alone() {
    let scene = blessed("@..dd", json!({ "on_hit": [{ "afflict": "gift" }] })).actor("d", tough());
    let night = one_shot(scene, 1);
    assert_eq!(night.world().actors.effects.buff.iter().flatten().count(), 1);
}

#[test]
fn a_corpse_is_raised_or_burst_once() {
    let count = |action: Value| {
        let scene = scene("T.ddd.@").endless().actor("d", json!({ "corpse": { "slide": 0 } }));
        let scene = scene.with(json!({ "weapons": { "bang": { "extends": "w", "splash": 0.1 } } }));
        let night = scene.trigger(json!({ "time": 3 }), json!([action, action])).run_for(4.0);
        (night.rows("b").len(), when!(night, Event::Blast { .. }).len())
    };
    assert_eq!(count(json!({ "raise": "b", "count": 2, "radius": 9 })), (3, 0));
    assert_eq!(count(json!({ "burst": "bang", "count": 9, "radius": 3.5 })), (0, 2));
}

#[test]
fn a_splash_for_foes_only_spares_a_friend_and_does_not_hold_fire() {
    let night = scene("T...d ....b").weapon(json!({ "splash": 2, "foes_only": true })).run_for(1.0);
    assert_eq!((night.deaths("d"), night.hits("b")), (1, 0));
}

#[test]
fn a_warden_reacts_to_a_wave_a_rescue_and_an_escape() {
    let buff = json!({ "on_wave": [{ "say": "wave" }], "on_rescue": [{ "say": "rescue" }], "on_escape": [{ "say": "escape" }] });
    let scene = gifted(scene(">..< @..."), "@", buff).wave(json!([{}, { "actor": "m", "after": 1 }]));
    assert_eq!(scene.run_for(4.0).lines(), ["wave", "escape", "rescue"]);
}

#[test]
fn a_tower_reacts_once_as_it_begins_to_hold_fire() {
    let scene = scene("T.b.d").actor("T", json!({ "build": { "cost": 1 } }));
    assert_eq!(gifted(scene, "T", json!({ "on_hold": [{ "say": "mind" }] })).run_for(2.0).lines(), ["mind"]);
}
