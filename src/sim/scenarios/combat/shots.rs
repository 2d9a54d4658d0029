//! Bullets, the muzzle and ally checks, damage, weapon effects and melee.

use crate::sim::scenarios::scene::{Scene, firing, scene, tough, when};
use crate::sim::{Commands, Event, GunStatus, Loss, Outcome};
use glam::Vec2;
use serde_json::json;

#[test]
fn a_bullet_hits_the_first_thing_on_its_way_whoever_that_is() {
    let mut night = scene("@..m..d").begin();
    night.hold(firing(Vec2::X), 1.0);
    assert_eq!((night.hits("d"), night.outcome()), (0, Some(Outcome::Lost(Loss::HostageDied))));
}

#[test]
fn a_foe_counts_as_a_kill_and_a_crate_does_not() {
    let mut night = scene("@..c..d").begin();
    night.hold(firing(Vec2::X), 2.0);
    assert_eq!(
        (night.deaths("c"), night.deaths("d"), night.world().actors.record.kills[night.rows("@")[0]]),
        (1, 1, 1)
    );
}

#[test]
fn no_speed_carries_a_bullet_through_a_body_or_a_wall() {
    for (drawing, hits) in [("@.......d", 1), ("@...#...d", 0)] {
        let mut night =
            scene(drawing).weapon(json!({ "speed": 900 })).actor("d", json!({ "body": { "radius": 0.05 } })).begin();
        night.hold(firing(Vec2::X), 0.2);
        assert_eq!(night.hits("d"), hits);
    }
}

#[test]
fn nobody_fires_with_the_muzzle_in_a_wall() {
    let mut night = scene("@#d").actor("@", json!({ "control": { "muzzle": 1.8 } })).begin();
    night.hold(firing(Vec2::X), 1.0);
    assert_eq!(night.shots(), 0);
    assert_eq!(scene("Td#").actor("T", json!({ "gun": { "muzzle": 2 } })).run_for(1.0).shots(), 0);
}

#[test]
fn a_body_between_the_centre_and_the_muzzle_is_hit() {
    assert_eq!(scene("Td...").actor("T", json!({ "gun": { "muzzle": 2.5 } })).run_for(1.0).deaths("d"), 1);
}

#[test]
fn a_tower_holds_fire_for_a_mourner_in_the_way_and_says_so() {
    let night = scene("T..m..d").run_for(3.0);
    assert_eq!((night.shots(), night.world().guns.status[0]), (0, GunStatus::Held(night.id("m"))));
    assert!(night.world().actors.health.claimed.iter().all(|&claimed| claimed == 0.0));
}

#[test]
fn a_mourner_behind_the_target_stops_only_a_piercing_shot() {
    assert_eq!(scene("T..d..m").run_for(2.0).shots(), 1);
    assert_eq!(scene("T..d..m").weapon(json!({ "pierce": 1 })).run_for(2.0).shots(), 0);
    assert_eq!(scene("T..d.c.m").weapon(json!({ "pierce": 1 })).run_for(2.0).shots(), 1);
}

#[test]
fn the_ally_check_covers_spread_and_splash() {
    let beside = "......m. T.....d.";
    assert_eq!(scene(beside).run_for(2.0).shots(), 1);
    assert_eq!(scene(beside).weapon(json!({ "spread": 60, "pellets": 5 })).run_for(2.0).shots(), 0);
    assert_eq!(scene(beside).weapon(json!({ "splash": 1.5 })).run_for(2.0).shots(), 0);
}

#[test]
fn a_held_tower_tries_another_target_and_a_held_walker_steps_aside() {
    let night = scene("x.....T.m.d").actor("x", json!({ "extends": "d" })).run_for(2.0);
    assert_eq!((night.deaths("x"), night.hits("d")), (1, 0));
    let walker = json!({ "move": { "speed": 3 } });
    let night = scene("......... ......... T..m....d ......... .........").actor("T", walker).run_for(5.0);
    assert_eq!((night.deaths("d"), night.hits("m")), (1, 0));
}

#[test]
fn armour_and_resistance_are_taken_off_and_everything_is_counted() {
    let health = json!({ "health": { "max": 20, "armor": 5, "resist": { "fire": 0.5 } } });
    let figures =
        scene("T...d").weapon(json!({ "damage": 20, "type": "fire" })).actor("d", health).run_for(3.0).figures();
    assert_eq!([figures.fired, figures.dealt, figures.shrugged, figures.overkill], [60.0, 20.0, 37.5, 2.5]);
}

#[test]
fn damage_is_rolled_between_its_bounds_and_scaled_by_an_aura() {
    let night = scene("AT...d")
        .with(json!({ "buffs": { "zeal": { "damage": 2 } } }))
        .actor("A", json!({ "faction": "player", "aura": { "buff": "zeal", "radius": 2 } }))
        .actor("d", tough())
        .weapon(json!({ "damage": [5, 15], "reload": 0.05 }))
        .run_for(20.0);
    let rolls = night.log.iter().filter_map(|&(tick, event)| match event {
        Event::Hit { dealt, .. } if tick > 60 => Some(dealt),
        _ => None,
    });
    let (least, most) = rolls.fold((f32::MAX, 0.0f32), |(least, most), roll| (least.min(roll), most.max(roll)));
    assert!((10.0..11.0).contains(&least) && (29.0..=30.0).contains(&most), "{least} to {most}");
}

#[test]
fn a_slow_round_is_led_round_a_corner() {
    let corner = json!({ "routes": { "road": { "points": [[0.5, 0.5], [3.5, 0.5], [3.5, 7.5]] } } });
    let field = ".........\n".repeat(6);
    let night = scene(&format!(">.......T\n{field}...<....."))
        .with(corner)
        .weapon(json!({ "speed": 2, "reload": 99 }))
        .wave(json!([{}]))
        .run_for(5.0);
    let fell_at =
        night.log.iter().find_map(|(_, event)| if let Event::Death { who, .. } = event { Some(who.at) } else { None });
    assert!(fell_at.unwrap().y > 1.0);
}

#[test]
fn a_gun_aims_straight_at_what_it_cannot_catch() {
    let night = scene("T>..............<")
        .weapon(json!({ "speed": 1 }))
        .actor("g", json!({ "move": { "speed": 8 } }))
        .wave(json!([{}]))
        .run_for(0.3);
    assert!(night.shots() == 1 && night.world().bullets.heading[0].x > 0.9);
    assert_eq!(night.world().bullets.target, [None]);
}

#[test]
fn a_gun_keeps_a_rate_that_is_not_a_whole_number_of_ticks() {
    for reload in [0.007, 0.07, 0.333] {
        let shots = scene("T..d").actor("d", tough()).weapon(json!({ "reload": reload })).run_for(20.0).shots();
        assert!((shots as f32 - 19.95 / reload).abs() <= 1.0 + 0.05 / reload, "{shots} at {reload}");
    }
}

#[test]
fn a_gun_keeps_its_rate_from_target_to_target_and_banks_nothing() {
    let night = scene(">......< ...T....")
        .weapon(json!({ "reload": 0.11 }))
        .wave(json!([{ "count": 20, "every": 0, "after": 3 }]))
        .run_for(6.0);
    let shots = when!(night, Event::Fire { .. });
    assert!(
        shots.len() >= 20 && shots[..20].windows(2).all(|pair| (6..=7).contains(&(pair[1] - pair[0]))),
        "{shots:?}"
    );
}

#[test]
fn a_gun_with_a_turn_rate_fires_once_it_has_come_round() {
    let night = scene("d...T").actor("T", json!({ "gun": { "turn": 180 } })).run_for(2.0);
    assert!((59..=67).contains(&when!(night, Event::Fire { .. })[0]));
}

#[test]
fn a_piercing_round_hits_each_body_once_up_to_its_count() {
    let night =
        scene("T.d.d.d.d").weapon(json!({ "pierce": 2, "speed": 3, "reload": 99 })).actor("d", tough()).run_for(4.0);
    let lost: Vec<f32> = night.rows("d").iter().map(|&row| 100_000.0 - night.world().actors.health.left(row)).collect();
    assert_eq!(lost, [10.0, 10.0, 10.0, 0.0]);
}

#[test]
fn splash_stops_at_a_wall() {
    let night =
        scene("....c#. T...d#x").actor("x", json!({ "extends": "c" })).weapon(json!({ "splash": 4 })).run_for(1.0);
    assert_eq!([night.hits("d"), night.hits("c"), night.hits("x")], [1, 1, 0]);
}

#[test]
fn a_burn_deals_its_whole_damage_past_armour_and_ends() {
    let burn = json!({ "damage": 1, "reload": 99, "burn": { "per_second": 10, "seconds": 1.1 } });
    let night = scene("T..d").weapon(burn).actor("d", json!({ "health": { "max": 100, "armor": 50 } })).run_for(3.0);
    assert!(
        (night.health("d") - 89.0).abs() < 0.01 && night.world().ailments.burns.len() == 0,
        "{}",
        night.health("d")
    );
}

#[test]
fn only_hostiles_are_converted() {
    let night = scene("T..c..d").weapon(json!({ "convert": 1 })).run_for(3.0);
    assert_eq!((night.deaths("c"), when!(night, Event::Convert { who } if who.kind == night.kind("d")).len()), (1, 1));
}

fn brawl() -> Scene {
    let melee = json!({ "damage": 4, "reach": 0.5, "windup": 0.5, "reload": 1 });
    scene("d@.....").actor("d", json!({ "melee": melee }))
}

#[test]
fn melee_strikes_after_its_windup_and_can_kill_the_warden() {
    let night = brawl().run_for(5.0);
    let warned = when!(night, Event::WindUp { .. })[0];
    assert_eq!(when!(night, Event::Hit { .. }), [warned + 30, warned + 90, warned + 150]);
    assert_eq!(night.outcome(), Some(Outcome::Lost(Loss::WardenDied)));
}

#[test]
fn stepping_back_during_the_windup_dodges_a_strike() {
    let mut night = brawl().run_for(0.3);
    night.walk(Vec2::X, 1.0);
    assert_eq!((when!(night, Event::Strike { .. }).len(), night.hits("@")), (1, 0));
}

#[test]
fn a_dash_passes_through_bodies_and_bullets() {
    let mut night = scene("@.c....d")
        .actor("d", json!({ "gun": { "weapon": "w" } }))
        .actor("c", json!({ "health": { "max": 5 } }))
        .begin();
    night.hold(Commands { dash: true, ..Commands::steering(Vec2::X, Vec2::X) }, 0.3);
    assert!(night.at("@").x > 4.5 && night.shots() == 1 && night.hits("@") == 0);
}

#[test]
fn an_empty_gun_gives_way_to_the_sidearm_until_ammunition_is_found() {
    let mut night = scene("@..d....#d")
        .with(json!({ "weapons": { "rifle": { "damage": 10, "reload": 0.1, "range": 9, "speed": 40, "ammo": { "max": 8, "start": 2, "pickup": 5 } } } }))
        .actor("@", json!({ "control": { "weapons": ["rifle", "w"], "magnet": 0 } }))
        .actor("d", json!({ "drops": [{ "pickup": "ammo", "chance": 1 }] }))
        .begin();
    night.hold(firing(Vec2::X), 1.0);
    let warden = night.player();
    assert_eq!((warden.selected_gun, warden.guns[0].ammo), (1, Some(0)));
    night.walk(Vec2::X, 1.0);
    assert_eq!(night.player().guns[0].ammo, Some(5));
}
