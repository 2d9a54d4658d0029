//! Strategies, claims and homing rounds.

use crate::content::Strategy;
use crate::sim::scenarios::scene::{Night, firing, scene};
use crate::sim::{BulletFlags, Event, Order, Outcome};
use glam::Vec2;
use serde_json::json;

fn first_victim(night: &Night) -> &str {
    let victim =
        night.log.iter().find_map(|(_, event)| if let Event::Hit { who, .. } = event { Some(who.kind) } else { None });
    &night.sim.level()[victim.unwrap()].name
}

#[test]
fn range_is_from_centre_to_centre() {
    assert_eq!(scene("T....d").weapon(json!({ "range": 5.01 })).run_for(1.0).shots(), 1);
    assert_eq!(scene("T....d").weapon(json!({ "range": 4.99 })).run_for(1.0).shots(), 0);
}

#[test]
fn an_order_swaps_a_towers_strategy() {
    let health = |max: u32| json!({ "extends": "d", "health": { "max": max } });
    let choices =
        [(Strategy::Nearest, "n"), (Strategy::Farthest, "f"), (Strategy::Strongest, "s"), (Strategy::Weakest, "k")];
    for (strategy, victim) in choices {
        let actors = json!({ "actors": { "n": health(50), "f": health(60), "s": health(90), "k": health(30) } });
        let mut night = scene("....s. ...... f...Tn ...... ....k.").with(actors).begin();
        night.order(Order::SetStrategy(night.id("T"), strategy));
        night.wait(1.0);
        assert_eq!(first_victim(&night), victim);
    }
}

#[test]
fn first_and_last_go_by_the_way_left_and_pass_over_a_leader_out_of_range() {
    let lane = |y: f32, end: f32| json!({ "points": [[0.5, y], [end, y]] });
    let runner = json!({ "extends": "g", "health": { "max": 999 } });
    let group = |name: &str| json!({ "actor": name, "from": name, "route": name });
    for (strategy, victim) in [("first", "short"), ("last", "long")] {
        let night = scene(&format!("..T.................\n{}", "....................\n".repeat(19)))
            .with(json!({
                "routes": { "short": lane(2.5, 9.5), "long": lane(1.5, 19.5), "far": lane(19.5, 6.5) },
                "spawners": { "short": [0.5, 2.5], "long": [0.5, 1.5], "far": [0.5, 19.5] },
                "actors": { "short": runner, "long": runner, "far": runner, "T": { "gun": { "strategy": strategy } } },
                "place": [{ "actor": "T", "at": [8.5, 0.5] }],
            }))
            .wave(json!([group("long"), group("short"), group("far")]))
            .run_for(1.0);
        assert_eq!(first_victim(&night), victim);
        assert_eq!(night.world().leader_row(), Some(night.rows("far")[0]));
    }
}

const BATTERY: &str = "T......... T......... T........d T......... T.........";

#[test]
fn five_towers_spend_one_round_on_one_weak_enemy() {
    assert_eq!(scene(BATTERY).run_for(2.0).shots(), 1);
}

#[test]
fn a_level_can_turn_claims_off() {
    let night = scene(BATTERY).with(json!({ "rules": { "save_shots": false } })).run_for(0.4);
    assert_eq!(night.shots(), 5);
}

#[test]
fn a_claim_counts_armour_resistance_and_the_roll() {
    let armoured = json!({ "health": { "max": 22.5, "armor": 5, "resist": { "kinetic": 0.5 } } });
    assert_eq!(scene(BATTERY).weapon(json!({ "damage": 20 })).actor("d", armoured).run_for(2.0).shots(), 3);
    for seed in 0..20 {
        let rolled = scene(BATTERY).seed(seed).weapon(json!({ "damage": [3, 30], "reload": 0.1, "speed": 5 }));
        let figures = rolled.actor("d", json!({ "health": { "max": 100 } })).run_for(5.0).figures();
        assert!(figures.dealt > 99.9 && figures.fired < 130.0, "{figures:?}");
    }
}

#[test]
fn a_gun_takes_its_next_best_target_when_the_best_is_doomed() {
    let night = scene("T....d T..... .....d").weapon(json!({ "reload": 99 })).run_for(1.0);
    assert_eq!((night.shots(), night.deaths("d")), (2, 2));
}

#[test]
fn a_claim_ends_when_its_round_is_blocked_or_its_target_heals() {
    assert_eq!(scene("T.c.c..d").run_for(5.0).shots(), 3);
    let troll = json!({ "health": { "max": 20, "regen": 2 } });
    let night = scene("T........d").weapon(json!({ "speed": 5 })).actor("d", troll).run_for(8.0);
    assert_eq!((night.shots(), night.outcome()), (3, Some(Outcome::Won)));
}

#[test]
fn a_claim_ends_when_its_round_has_passed_a_target_that_dodged() {
    let mut night = scene("T....@....d ...........")
        .actor("T", json!({ "faction": "enemy" }))
        .weapon(json!({ "speed": 5 }))
        .run_for(0.2);
    assert!(night.world().actors.health.is_doomed(night.rows("@")[0]));
    night.walk(Vec2::Y, 0.2);
    night.wait(0.75);
    assert_eq!((night.shots(), night.hits("@")), (2, 0));
}

#[test]
fn splash_and_stray_pellets_claim_nothing() {
    let night = scene("T.....d ......d").weapon(json!({ "splash": 2, "speed": 2, "reload": 99 })).run_for(0.5);
    assert_eq!(night.world().actors.health.claimed, [0.0, 10.0, 0.0]);
    let fan = json!({ "pellets": 9, "spread": 90, "damage": 1, "speed": 4, "reload": 99 });
    let mut night = scene("...... ...... T..d.. ...... ......").weapon(fan).run_for(0.2);
    let claimed = night.world().actors.health.claimed[1];
    night.wait(2.0);
    assert!(claimed > 0.0 && claimed == 10.0 - night.health("d"));
}

#[test]
fn the_player_can_hit_the_doomed() {
    let slow = json!({ "weapons": { "slow": { "extends": "w", "speed": 1 } }, "actors": { "T": { "gun": { "weapon": "slow" } } } });
    let mut night = scene("@..d.....T").with(slow).run_for(0.2);
    assert!(night.world().actors.health.is_doomed(night.rows("d")[0]));
    night.hold(firing(Vec2::X), 0.3);
    assert_eq!(night.deaths("d"), 1);
}

#[test]
fn a_claiming_round_passes_through_whom_another_has_doomed() {
    let slow = json!({ "weapons": { "slow": { "extends": "w", "speed": 1, "range": 3.5, "reload": 99 } } });
    let tower = json!({ "extends": "T", "gun": { "weapon": "slow" } });
    let fast = json!({ "gun": { "strategy": "farthest" } });
    let night = scene("T......d..x ........... ........... .......S...")
        .with(slow)
        .actor("S", json!({ "faction": "player", "gun": tower["gun"] }))
        .actor("T", fast)
        .actor("x", json!({ "extends": "d" }))
        .run_for(1.0);
    assert_eq!((night.shots(), night.deaths("x"), night.hits("d")), (2, 1, 0));
}

#[test]
fn a_missile_circles_harmlessly_until_a_new_target_comes() {
    let missile = json!({ "reload": 99, "speed": 6, "homing": { "turn": 360, "fuel": 30 } });
    let mut night = scene("T.>......T.... ..cccccc......")
        .with(json!({ "rules": { "save_shots": false } }))
        .weapon(missile)
        .wave(json!([{ "actor": "d", "count": 2, "every": 5 }]))
        .run_for(4.0);
    assert_eq!(night.world().bullets.flags, [BulletFlags::HOMING | BulletFlags::ALOFT]);
    assert_eq!((night.deaths("d"), night.hits("c")), (1, 0));
    night.wait(30.0);
    assert_eq!(night.world().bullets.len(), 0);
}

#[test]
fn a_missile_takes_the_next_target_when_its_own_is_gone() {
    let missile = json!({ "reload": 99, "speed": 6, "homing": { "turn": 360, "fuel": 9 } });
    let field = "..............\n".repeat(3);
    let night = scene(&format!("{field}T.d......T....\n{field}d............."))
        .with(json!({ "rules": { "save_shots": false } }))
        .weapon(missile)
        .run_for(5.0);
    assert_eq!((night.shots(), night.deaths("d")), (2, 2));
}
