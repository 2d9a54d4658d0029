//! How a pack's pictures are fitted to their uses.

use super::actor_sprites::ActorSprites;
use super::{Atlas, Pictures, SpriteSets, find_picture};
use crate::content::{Pack, PackFiles, Picture, test_level};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

/// Each is opaque, with this name, width and height.
fn pictures(drawn: &[(&str, u32, u32)]) -> Pictures {
    let mut pack = Pack::read(PackFiles::starter()).unwrap();
    let opaque = |&(name, width, height): &(&str, u32, u32)| {
        (name.into(), Picture { width, height, rgba: vec![255; (4 * width * height) as usize] })
    };
    pack.pictures = drawn.iter().map(opaque).collect();
    Pictures::of(&pack).0
}

fn sprites_of(actor: Value, pictures: &Pictures) -> ActorSprites {
    let place = [json!({ "actor": "one", "at": [1.5, 0.5] })];
    let level = test_level(json!({ "map": ["...."], "actors": { "one": actor }, "place": place }));
    let kind = level.kinds.iter().position(|kind| kind.name == "one").unwrap();
    SpriteSets::of(&level, pictures).actors.swap_remove(kind)
}

fn crab(scale: f32) -> Value {
    json!({ "extends": "ghoul", "body": { "radius": 0.25 }, "look": { "sprite": "crab", "scale": scale } })
}

#[test]
fn a_picture_of_any_resolution_is_four_radii_long_times_the_scale() {
    for (width, scale) in [(8, 1.0), (1000, 1.0), (64, 2.0)] {
        let sprites = sprites_of(crab(scale), &pictures(&[("crab", width, width / 2)]));
        assert_eq!(sprites.still().size(), vec2(1.0, 0.5) * scale);
    }
}

#[test]
fn one_still_picture_walks_in_the_batch_and_is_its_own_corpse() {
    let pictures = pictures(&[("crab", 16, 16)]);
    let (sprites, own) = (sprites_of(crab(1.0), &pictures), pictures.own("crab").unwrap());
    let walk: Vec<_> = (0..60).map(|tick| *sprites.pose(tick, 0, Vec2::X, Vec2::X)).collect();
    assert!(sprites.is_single_sprite && walk.iter().any(|pose| *pose != walk[0]));
    assert!(walk.iter().chain(&sprites.corpses).all(|sprite| sprite.shows(&own)));
}

#[test]
fn a_walk_cycle_is_used_whole_and_one_corpse_serves_for_both_sides() {
    let names = ["crab.walk0", "crab.walk1", "crab.face_down"];
    let pictures = pictures(&names.map(|name| (name, 16, 16)));
    let ([first, second, corpse], sprites) =
        (names.map(|name| pictures.own(name).unwrap()), sprites_of(crab(1.0), &pictures));
    let is_shown = |picture| (0..60).any(|tick| sprites.pose(tick, 0, Vec2::X, Vec2::X).shows(picture));
    assert!(is_shown(&first) && is_shown(&second) && sprites.corpses.iter().all(|sprite| sprite.shows(&corpse)));
}

#[test]
fn a_packs_name_wins_over_the_games_own_only_in_that_pack() {
    let (pictures, ghoul) = (pictures(&[("ghoul", 16, 16), ("grass0", 8, 8)]), json!({ "extends": "ghoul" }));
    assert!(sprites_of(ghoul.clone(), &pictures).still().shows(&pictures.own("ghoul").unwrap()));
    assert!(sprites_of(ghoul, Pictures::BAKED).still().shows(&find_picture("ghoul.walk0").unwrap()));
    let grass = Atlas::load(|name| pictures.find(name)).grass[0];
    assert_eq!((grass.rect, grass.size), (pictures.own("grass0").unwrap().rect, find_picture("grass0").unwrap().size));
}

#[test]
fn a_walker_takes_four_poses_that_face_its_way_and_one_who_stands_keeps_the_first() {
    let sprites = sprites_of(json!({ "extends": "ghoul" }), &pictures(&[]));
    for (slot, way) in [(0, Vec2::X), (7, Vec2::NEG_X), (u32::MAX, Vec2::NEG_X)] {
        let pose = |tick, velocity| *sprites.pose(tick, slot, velocity, way);
        let mut walk: Vec<_> = (0..120).map(|tick| pose(tick, way)).collect();
        walk.dedup();
        assert!(walk.iter().all(|pose| pose.size().x.signum() == way.x));
        assert!(walk[0] == walk[4] && !walk[1..4].contains(&walk[0]));
        assert!((0..120).all(|tick| pose(tick, Vec2::ZERO) == sprites.still().mirrored(way.x < 0.0)));
    }
}
