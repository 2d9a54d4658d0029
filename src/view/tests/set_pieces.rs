//! Gates, plates, shields, flyers, lightning, timed waves and themes.

use super::Stage;
use crate::content::Theme::{Abbey, Ashes, Cemetery, Marsh, Winter};
use crate::content::{Area, test_level};
use crate::view::assets::find_picture;
use crate::view::palette::SHIELD;
use crate::view::shield::Shield;
use crate::view::theme::ThemeLook;
use glam::{Vec2, vec2};
use serde_json::{Value, json};

/// An open field, with these keys changed. One who cannot be reached keeps the night from being won.
fn field(changes: Value, placed: &[(&str, f32, f32)]) -> Stage {
    let place =
        placed.iter().chain(&[("bystander", 0.5, 0.5)]).map(|(actor, x, y)| json!({ "actor": actor, "at": [x, y] }));
    let mut level = json!({
        "map": vec![".".repeat(24); 14],
        "place": place.collect::<Vec<_>>(),
        "weapons": { "arc": { "damage": 5, "reload": 9, "range": 4, "speed": 30, "chain": { "jumps": 1, "range": 4 } } },
        "actors": {
            "coil": { "faction": "player", "gun": { "weapon": "arc" } },
            "bystander": { "faction": "enemy", "health": { "max": 99 }, "body": { "radius": 0.3 } },
            "dummy": { "extends": "bystander", "move": { "speed": 0.01 }, "look": { "sprite": "ghoul" } },
            "warded": { "extends": "dummy", "health": { "shield": 20, "recharge": 3 } },
            "flyer": { "extends": "dummy", "move": { "flies": true } }
        }
    });
    level.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let mut stage = Stage::of(test_level(level));
    stage.camera.frame(Area { min: Vec2::ZERO, max: vec2(24.0, 14.0) });
    stage
}

#[test]
fn a_gate_of_any_shape_fills_its_rectangle_and_swings_clear_of_its_middle() {
    for [x, y, w, h] in [[8, 5, 3, 1], [8, 5, 1, 3], [8, 5, 1, 1], [4, 5, 12, 2], [8, 2, 3, 9]] {
        let triggers = json!([{ "when": { "time": 0.1 }, "do": [{ "open": "door" }] }]);
        let mut stage = field(json!({ "gates": { "door": { "rect": [x, y, w, h] } }, "triggers": triggers }), &[]);
        let area = stage.sim.level().gates[0].area;
        let way = if w >= h { Vec2::X } else { Vec2::Y };
        let nearest = |stage: &Stage| {
            let stakes = stage.places_of("gate_stake").into_iter();
            stakes.map(|at| (at - vec2(0.0, 0.25) - area.centre()).dot(way).abs()).fold(f32::MAX, f32::min)
        };
        let shut = stage.run(1).places_of("gate_stake");
        assert_eq!(shut.len(), w * h * 4);
        assert!(shut.iter().all(|&at| at.distance(at.clamp(area.min, area.max)) < 0.3));
        let [shut, ajar, open] = [1, 12, 50].map(|ticks| nearest(stage.run(ticks)));
        assert!(shut < 0.15 && ajar < open && open >= w.max(h) as f32 / 2.0, "{w} by {h}: {shut}, {ajar}, {open}");
    }
}

#[test]
fn only_a_rectangle_that_moves_a_gate_or_wins_is_marked() {
    let enter = |x: u32, action: Value| json!({ "when": { "enter": [x, 4, 2, 2] }, "do": [action] });
    let triggers =
        [enter(4, json!({ "open": "door" })), enter(8, json!({ "say": "Boo" })), enter(12, json!({ "win": "Out" }))];
    let mut stage = field(json!({ "gates": { "door": { "rect": [20, 5, 1, 3] } }, "triggers": triggers }), &[]);
    stage.run(1);
    assert_eq!([stage.places_of("plate"), stage.places_of("goal_mark")], [[vec2(5.0, 5.0)], [vec2(13.0, 5.0)]]);
}

#[test]
fn the_spawner_of_an_ambush_has_no_grave() {
    let triggers = json!([{ "when": { "time": 9 }, "do": [{ "spawn": "dummy", "at": "pit" }] }]);
    assert_eq!(
        field(json!({ "spawners": { "pit": [12.5, 7.5] }, "triggers": triggers }), &[]).run(1).places_of("grave"),
        []
    );
}

#[test]
fn a_shield_has_a_bar_and_flashes_when_it_is_hit_and_when_it_is_back() {
    let mut stage = field(json!({}), &[("coil", 10.5, 7.5), ("warded", 13.5, 7.5)]);
    let mut seen = Vec::new();
    for _ in 0..300 {
        let sim = &stage.run(1).sim;
        let shield = (0..sim.world().actors.len()).find_map(|row| Shield::of(sim, row)).unwrap();
        let has_bubble = !stage.places_of("bubble").is_empty();
        assert!(!has_bubble || stage.span_of(SHIELD).is_some());
        seen.push((shield.share, has_bubble));
    }
    seen.dedup();
    assert_eq!(seen, [(1.0, false), (0.75, true), (0.75, false), (1.0, true), (1.0, false)]);
}

#[test]
fn a_flyer_is_drawn_on_its_hitbox_with_a_shadow_well_below() {
    let mut stage = field(json!({}), &[("dummy", 8.5, 7.5), ("flyer", 12.5, 7.5)]);
    stage.run(1);
    let bodies: Vec<_> = (0..4).flat_map(|pose| stage.places_of(&format!("ghoul.walk{pose}"))).collect();
    assert!(bodies.len() == 2 && (bodies[0].y - bodies[1].y).abs() < 0.1, "{bodies:?}");
    assert!(matches!(stage.places_of("shadow")[..], [at] if at.x > 12.0 && at.y > bodies[0].y + 0.5));
}

#[test]
fn lightning_crosses_the_gap_between_two_bodies() {
    let mut stage = field(json!({}), &[("coil", 6.5, 7.5), ("dummy", 9.5, 7.5), ("dummy", 9.5, 11.0)]);
    let is_midway = |at: Vec2| at.distance(vec2(9.5, 9.25)) < 0.4;
    let lit: Vec<bool> =
        (0..60).map(|_| stage.run(1).scene.layers.air.iter().filter(|it| is_midway(it.at)).count() > 2).collect();
    assert!(!lit[0] && lit.contains(&true) && !lit[59]);
}

#[test]
fn what_is_left_of_a_timed_wave_sinks_out_of_sight() {
    let wave = json!({ "delay": 0, "lasts": 0.5, "groups": [{ "actor": "dummy", "from": "pit" }] });
    let mut stage = field(json!({ "spawners": { "pit": [12.5, 7.5] }, "waves": [wave] }), &[]);
    let picture = find_picture("ghoul.walk0").unwrap();
    let heights =
        [35, 30, 60].map(|ticks| stage.run(ticks).sprites().find(|it| it.shows(&picture)).map(|it| it.size().y));
    assert_eq!(stage.sim.world().actors.len(), 1);
    assert!(heights[0] > heights[1] && heights[1].is_some() && heights[2].is_none(), "{heights:?}");
}

#[test]
fn each_theme_lays_a_ground_of_its_own_and_has_every_picture_that_it_names() {
    let mut grounds = Vec::new();
    for theme in [Cemetery, Marsh, Abbey, Winter, Ashes] {
        let look = ThemeLook::of(theme);
        let sets = "grass0 moss0 tuft0 flowers0 leaves0 headstone0 tree0 shore_tip_ne water0 wall_top0 wall_edge_n";
        for name in sets.split(' ').map(|name| look.picture_for(name)) {
            assert!(name.starts_with("none") || find_picture(&name).is_some(), "{name}");
        }
        let ground = look.picture_for("grass0");
        let mut stage = field(json!({ "theme": format!("{theme:?}").to_lowercase() }), &[]);
        assert!(stage.run(1).places_of(&ground).len() > 100 && !grounds.contains(&ground), "{ground}");
        grounds.push(ground);
    }
}
