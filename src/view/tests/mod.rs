//! Plays small scenes with no window, and looks at the sprites that would be drawn.

mod knacks;
mod set_pieces;
mod shadows;

use super::assets::{PictureSet, Pictures, find_picture};
use super::camera::Camera;
use super::marks::Marks;
use super::options::Options;
use super::palette::Palette;
use super::render::Sprite;
use super::scene::Scene;
use crate::audio::Audio;
use crate::content::{Area, Level, Look, Pack, Source, load, test_level};
use crate::sim::{Commands, DT, Setup, Sim};
use glam::{Vec2, ivec2, vec2};
use serde_json::{Value, json};
use std::sync::Arc;

struct Stage {
    sim: Sim,
    scene: Scene,
    camera: Camera,
    marks: Marks,
}

/// A level on an open field, with a few kinds to place on it.
fn stage(width: usize, mut level: Value) -> Stage {
    let body = json!({ "radius": 0.3 });
    level["map"] = level.get("map").cloned().unwrap_or(json!(vec![".".repeat(width); 9]));
    level["weapons"] = json!({ "slug": { "damage": 50, "reload": 5, "range": 12, "speed": 5 } });
    level["actors"] = json!({
        "hero": { "faction": "player", "health": { "max": 9 }, "body": body, "control": { "weapons": ["slug"] } },
        "turret": { "faction": "player", "gun": { "weapon": "slug" }, "build": { "cost": 0 } },
        "sniper": { "faction": "enemy", "health": { "max": 9 }, "gun": { "weapon": "slug" } },
        "widow": { "faction": "hostage", "health": { "max": 9 }, "body": body, "hostage": {} },
        "dummy": { "faction": "enemy", "health": { "max": 9 }, "body": body, "corpse": {}, "look": { "sprite": "ghoul" } },
        "tough": { "extends": "dummy", "health": { "max": 900 } },
        "runner": { "extends": "dummy", "move": { "speed": 1 } },
        "shut": { "body": { "size": [1, 1] }, "look": { "sprite": "door" } },
        "ajar": { "extends": "shut", "disabled": ["body"] }
    });
    Stage::of(test_level(level))
}

/// Actors along the middle row.
fn row(actors: &[(&str, f32)]) -> Value {
    json!({ "place": actors.iter().map(|(actor, x)| json!({ "actor": actor, "at": [x, 4.5] })).collect::<Vec<_>>() })
}

impl Stage {
    fn of(level: Level) -> Self {
        let level = Arc::new(level);
        let (sim, scene) = (Sim::new(level.clone(), &Setup::with_seed(1)), Scene::of(&level, Pictures::BAKED));
        let marks = Marks { pointers: true, ..Marks::default() };
        Self { sim, scene, camera: Camera::new(vec2(1280.0, 720.0), 1.0), marks }
    }

    fn run(&mut self, ticks: u32) -> &Self {
        for _ in 0..ticks {
            self.sim.tick(&[Commands::default()], &mut ());
            self.scene.observe(&self.sim, &mut self.camera);
            self.scene.compose(&self.sim, &mut self.camera, 1.0, DT, &Options::default(), &self.marks);
        }
        self
    }

    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.scene.layers.in_order().into_iter().flatten()
    }

    fn places_of(&self, name: &str) -> Vec<Vec2> {
        let picture = find_picture(name).unwrap();
        self.sprites().filter(|sprite| sprite.shows(&picture)).map(|sprite| sprite.at).collect()
    }

    /// How far to the left and right the overlay's sprites of one colour go.
    fn span_of(&self, colour: [u8; 3]) -> Option<(f32, f32)> {
        let xs = self.scene.layers.overlay.iter().filter(|sprite| sprite.is_solid(colour)).map(|sprite| sprite.at.x);
        xs.map(|x| (x, x)).reduce(|(low, high), (x, _)| (low.min(x), high.max(x)))
    }
}

#[test]
fn a_tower_that_holds_fire_draws_an_amber_line_that_ends_at_the_friend() {
    let amber = Palette::of(false).warning;
    let (from, to) =
        stage(20, row(&[("turret", 2.5), ("widow", 6.5), ("dummy", 10.5)])).run(20).span_of(amber).unwrap();
    assert!(from < 3.0 && (5.5..6.5).contains(&to), "from {from} to {to}");
    assert_eq!(stage(20, row(&[("turret", 2.5), ("dummy", 10.5)])).run(20).span_of(amber), None);
}

#[test]
fn the_aim_line_warns_only_of_a_hostage_that_a_bullet_could_reach() {
    let warns = |aim: Vec2, middle_row: &str| {
        let mut level = row(&[("hero", 1.5), ("widow", 7.5)]);
        level["map"] = json!([vec!["........."; 4], vec![middle_row], vec!["........."; 4]].concat());
        let mut stage = stage(9, level);
        stage.marks.cursors[0].get_or_insert_default().aim = Some(aim);
        stage.run(1).span_of(Palette::of(false).bad).is_some()
    };
    assert!(warns(vec2(3.0, 4.5), "........."));
    assert!(!warns(vec2(3.0, 3.5), "........."));
    assert!(!warns(vec2(0.0, 4.5), "........."));
    assert!(!warns(vec2(3.0, 4.5), "....#...."));
}

#[test]
fn an_enemy_is_marked_while_it_is_doomed_and_then_lies_where_it_slid() {
    let mut stage = stage(30, row(&[("turret", 2.5), ("dummy", 8.5), ("dummy", 28.5)]));
    assert_eq!(stage.run(20).places_of("doomed").iter().map(|at| at.x).collect::<Vec<_>>(), [8.5]);
    assert_eq!(stage.run(140).places_of("doomed"), []);
    assert!(stage.places_of("ghoul.face_down")[0].x > 8.6);
}

#[test]
fn the_leader_is_crowned_on_screen_and_pointed_at_off_it() {
    for (start, is_on_screen) in [(5.5, true), (80.5, false)] {
        let mut level = row(&[("hero", 1.5)]);
        level["spawners"] = json!({ "grave": [start, 2.5] });
        level["routes"] = json!({ "road": { "points": [[start, 2.5], [98.5, 2.5]] } });
        level["waves"] =
            json!([{ "delay": 0, "groups": [{ "actor": "runner", "count": 2, "from": "grave", "route": "road" }] }]);
        let mut stage = stage(100, level);
        let [crown] = stage.run(90).places_of("crown")[..] else { panic!("there is one crown") };
        let leader = stage.sim.world().actors.body.at[stage.sim.world().leader_row().unwrap()];
        assert!(stage.camera.visible().contains(crown));
        assert_eq!(crown.x == leader.x, is_on_screen);
    }
}

#[test]
fn the_last_hostiles_and_waiting_hostages_are_pointed_out_when_off_screen() {
    let mut stage = stage(100, row(&[("hero", 1.5), ("widow", 70.5), ("dummy", 90.5)]));
    stage.run(1);
    for emblem in ["icon_skull", "mourner.walk0"] {
        assert!(matches!(stage.places_of(emblem)[..], [at] if stage.camera.visible().contains(at)), "{emblem}");
    }
}

#[test]
fn a_boss_off_screen_is_pointed_out_among_any_number_of_others() {
    let crowd = (80..90).map(|x| ("dummy", x as f32 + 0.5));
    let mut stage = stage(100, row(&Vec::from_iter(crowd.chain([("hero", 1.5)]))));
    assert_eq!(stage.run(1).places_of("icon_skull"), []);
    let actors = &stage.sim.world().actors;
    stage.marks.bosses[0] = actors.body.at.iter().position(|at| at.x > 80.0).map(|row| actors.tags.id[row]);
    assert_eq!(stage.run(1).places_of("icon_skull").len(), 1);
}

#[test]
fn a_hostile_bullet_looks_unlike_ours_though_the_weapon_is_the_same() {
    let mut level = row(&[("turret", 2.5), ("sniper", 12.5)]);
    level["place"].as_array_mut().unwrap().push(json!({ "actor": "hero", "at": [6.5, 0.5] }));
    let mut stage = stage(20, level);
    stage.run(20);
    assert!(matches!(stage.places_of("round_hex")[..], [at] if at.x > 9.0));
    assert!(matches!(stage.places_of("round_bullet")[..], [at] if at.x < 6.0));
}

#[test]
fn one_of_a_crowd_shows_its_health_only_for_a_while_after_it_is_hit() {
    let level = row(&[("turret", 2.5), ("tough", 4.5)]);
    let (mut stage, red) = (stage(9, level), Palette::of(false).bad);
    assert!(stage.run(60).span_of(red).is_some());
    assert_eq!(stage.run(150).span_of(red), None);
}

#[test]
fn only_hostiles_get_a_grave_and_a_gate() {
    for (faction, landmarks) in [("enemy", 1), ("hostage", 0)] {
        let mut level = json!({ "spawners": { "west": [1.5, 4.5] } });
        level["routes"] = json!({ "road": { "points": [[1.5, 4.5], [18.5, 4.5]] } });
        let group = json!({ "actor": "runner", "count": 1, "from": "west", "route": "road", "faction": faction });
        level["waves"] = json!([{ "groups": [group] }]);
        let mut stage = stage(20, level);
        stage.run(1);
        assert_eq!([stage.places_of("grave").len(), stage.places_of("gate").len()], [landmarks; 2]);
    }
}

#[test]
fn a_door_is_drawn_open_while_its_body_is_off() {
    let mut stage = stage(9, row(&[("shut", 2.5), ("ajar", 5.5)]));
    stage.run(1);
    assert_eq!([stage.places_of("door"), stage.places_of("door_open")], [[vec2(2.5, 4.5)], [vec2(5.5, 4.5)]]);
}

#[test]
fn a_build_preview_is_good_where_a_tower_fits_and_bad_where_it_does_not() {
    let palette = Palette::of(true);
    for (tile, colour) in [(ivec2(6, 2), palette.good), (ivec2(-3, 2), palette.bad)] {
        let mut stage = stage(20, row(&[("hero", 1.5), ("dummy", 19.5)]));
        let turret = stage.sim.level().kinds.iter().position(|kind| kind.name == "turret").unwrap();
        stage.marks.cursors[0].get_or_insert_default().build = Some((crate::content::KindId(turret as u16), tile));
        let options = Options { colour_blind: true, ..Options::default() };
        stage.scene.compose(&stage.sim, &mut stage.camera, 1.0, DT, &options, &stage.marks);
        let (left, right) = stage.span_of(colour).unwrap();
        assert!((left.midpoint(right) - tile.x as f32 - 0.5).abs() < 0.01);
    }
}

#[test]
fn the_largest_map_costs_what_is_in_view_near_and_far() {
    let mut level = row(&[("hero", 500.5), ("dummy", 1.5)]);
    level["map"] = json!(vec![".".repeat(1024); 1024]);
    let mut stage = stage(0, level);
    assert!((500..4_000).contains(&stage.run(1).sprites().count()));
    stage.camera.frame(Area { min: Vec2::ZERO, max: Vec2::splat(1024.0) });
    assert!((256..4_000).contains(&stage.run(1).sprites().count()));
}

fn built_in_levels() -> impl Iterator<Item = Level> {
    let names = Vec::from_iter(Pack::campaign().manifest.levels().map(str::to_owned)).into_iter();
    names.map(|name| load(&Source::built_in(&name).unwrap()).unwrap_or_else(|errors| panic!("{errors}")).level)
}

#[test]
fn every_picture_and_sound_that_a_built_in_level_names_exists() {
    let mut missing = Vec::new();
    for level in built_in_levels() {
        let looks = level.kinds.iter().map(|kind| &kind.look);
        let looks = looks.chain(level.weapons.iter().flat_map(|weapon| [&weapon.look, &weapon.round]));
        let looks = looks.chain(level.pickups.iter().map(|pickup| &pickup.look));
        let looks: Vec<&Look> = looks.chain(level.buffs.iter().map(|buff| &buff.look)).collect();
        missing.extend(
            looks
                .iter()
                .filter_map(|look| look.sprite.clone())
                .filter(|name| PictureSet::find(Pictures::BAKED, name, 1).is_none()),
        );
        missing.extend(level.sounds.iter().filter(|name| !Audio::has(name)).cloned());
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_built_in_level_is_drawn_with_every_sprite_in_a_real_place() {
    for level in built_in_levels() {
        let mut stage = Stage::of(level);
        stage.marks.cursors[0].get_or_insert_default().aim = Some(Vec2::ONE);
        assert!(stage.run(5).sprites().count() > 500);
        assert!(stage.sprites().all(|sprite| sprite.at.is_finite()));
    }
}

#[test]
fn the_gate_stands_where_runners_leave_though_the_other_end_is_farther_as_the_crow_flies() {
    let mut level = json!({ "spawners": { "west": [6.5, 2.5] } });
    level["routes"] = json!({ "road": { "points": [[1.5, 2.5], [18.5, 2.5], [18.5, 4.5], [6.5, 4.5]] } });
    level["waves"] = json!([{ "groups": [{ "actor": "runner", "from": "west", "route": "road" }] }]);
    let mut stage = stage(20, level);
    let gates = stage.run(1).places_of("gate");
    assert!(gates.len() == 1 && gates[0].distance(vec2(6.5, 4.5)) < 1.0, "{gates:?}");
}
