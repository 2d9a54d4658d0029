//! Elites, afflictions, silenced guns, and what is done with corpses.

use super::Stage;
use crate::content::{Area, test_level};
use crate::view::assets::find_picture;
use crate::view::palette::Palette;
use glam::{Vec2, vec2};
use serde_json::{Value, json};

/// An open field with these actors along its middle. One who cannot be reached keeps the night from being won.
fn field(actors: Value, placed: &[(&str, f32)]) -> Stage {
    let place = placed.iter().chain(&[("bystander", 59.5)]).map(|(actor, x)| json!({ "actor": actor, "at": [x, 7.5] }));
    let mut level = json!({
        "map": vec![".".repeat(60); 14],
        "place": place.collect::<Vec<_>>(),
        "actors": {
            "bystander": { "faction": "enemy", "health": { "max": 999 }, "body": { "radius": 0.3 } },
            "dummy": { "extends": "bystander", "move": { "speed": 0.01 }, "corpse": {}, "look": { "sprite": "ghoul" } }
        }
    });
    level["actors"].as_object_mut().unwrap().extend(actors.as_object().unwrap().clone());
    let mut stage = Stage::of(test_level(level));
    stage.camera.frame(Area { min: Vec2::ZERO, max: vec2(24.0, 14.0) });
    stage
}

fn caster(actions: Value) -> Value {
    json!({ "extends": "dummy", "abilities": [{ "after": 0.2, "windup": 1, "do": actions }] })
}

#[test]
fn an_elite_wears_a_badge_for_each_trait_and_a_warden_wears_none() {
    let actors = json!({
        "elite": { "extends": "dummy", "traits": ["swift", "ironclad"] },
        "hero": { "extends": "warden", "traits": ["mending"] }
    });
    let mut stage = field(actors, &[("hero", 1.5), ("elite", 12.5), ("dummy", 18.5)]);
    stage.run(1);
    let ([swift], [ironclad]) = (&stage.places_of("trait_swift")[..], &stage.places_of("trait_ironclad")[..]) else {
        panic!("there is one of each")
    };
    assert!(swift.x < ironclad.x && (swift.midpoint(*ironclad).x - 12.5).abs() < 0.1);
    assert_eq!(stage.places_of("trait_mending"), []);
}

#[test]
fn an_affliction_shows_its_reach_first_and_then_only_on_the_towers_that_it_put_out() {
    let actors = json!({ "verger": caster(json!([{ "afflict": "doused", "radius": 4, "seconds": 0.5 }])) });
    let mut stage = field(actors, &[("verger", 10.5), ("sentry", 7.5), ("sentry", 20.5)]);
    let disc = find_picture("disc").unwrap();
    let shows_reach = |stage: &Stage| stage.sprites().any(|it| it.shows(&disc) && it.size() == Vec2::splat(8.0));
    assert!(shows_reach(stage.run(40)));
    let doused: Vec<_> =
        stage.run(44).places_of("trait_doused").iter().filter(|at| at.x < 10.0).map(|at| at.x).collect();
    assert_eq!(doused, [7.5]);
    assert!(stage.places_of("trait_doused").iter().all(|at| at.x < 15.0));
    assert!(stage.run(40).places_of("trait_doused").iter().all(|at| at.x > 10.0));
}

#[test]
fn a_marked_foe_is_seen_to_be() {
    let mut stage = field(json!({}), &[("fountain", 7.5), ("dummy", 10.5), ("dummy", 22.5)]);
    assert!(matches!(stage.run(90).places_of("trait_marked")[..], [at] if at.x < 12.0));
}

#[test]
fn a_tower_shows_the_shots_that_it_has_saved_up() {
    let mut stage = field(json!({ "miser": { "extends": "sentry", "traits": ["dry_powder"] } }), &[("miser", 7.5)]);
    stage.marks.pointers = false;
    let gold = Palette::of(false).gold;
    let saved = |stage: &Stage| stage.scene.layers.overlay.iter().filter(|sprite| sprite.is_solid(gold)).count();
    assert_eq!([1, 145, 300].map(|ticks| saved(stage.run(ticks))), [0, 2, 5]);
}

#[test]
fn a_corpse_is_pointed_out_before_it_is_raised_and_is_then_gone() {
    let actors = json!({
        "queen": caster(json!([{ "raise": "rat", "radius": 4 }])),
        "mayfly": { "extends": "dummy", "abilities": [{ "after": 0, "windup": 0, "do": [{ "die": true }] }] }
    });
    let mut stage = field(actors, &[("queen", 10.5), ("mayfly", 8.5), ("mayfly", 20.5)]);
    stage.marks.pointers = false;
    let corpses = |stage: &Stage| stage.places_of("ghoul.face_up").len() + stage.places_of("ghoul.face_down").len();
    assert_eq!(corpses(stage.run(40)), 2);
    assert!(matches!(stage.places_of("arrow")[..], [at] if at.x < 10.0));
    assert_eq!(corpses(stage.run(40)), 1);
}
