//! What the wardens' lanterns light, and what they leave in shadow.

use super::{Stage, row, stage};
use crate::sim::{Setup, Sim};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

/// A wall down the middle with a doorway, and a headstone.
fn yard(mut level: Value) -> Stage {
    let mut map = vec!["......#.........".to_owned(); 9];
    map[4] = ".".repeat(16);
    map[2] = "..#...#.........".into();
    level["map"] = json!(map);
    stage(0, level)
}

fn is_lit(stage: &Stage, warden: usize, at: Vec2) -> bool {
    let layers = &stage.scene.layers;
    layers.shadow_map.reaches(warden, at - layers.lanterns[2 * warden].at)
}

const BEYOND: Vec2 = vec2(9.5, 4.5);

#[test]
fn light_falls_on_the_near_face_of_a_wall_and_through_a_doorway_but_not_behind() {
    let mut stage = yard(row(&[("hero", 2.5), ("dummy", 15.5)]));
    stage.run(1);
    let (face, behind_wall, behind_headstone, beside_it) =
        (vec2(6.2, 6.5), vec2(7.3, 6.5), vec2(2.5, 0.5), vec2(3.5, 0.5));
    let lit = [face, BEYOND, beside_it, behind_wall, behind_headstone].map(|at| is_lit(&stage, 0, at));
    assert_eq!(lit, [true, true, true, false, false]);
}

#[test]
fn a_gate_or_a_door_casts_a_shadow_only_while_it_is_shut() {
    let mut level = row(&[("hero", 2.5), ("dummy", 15.5)]);
    level["gates"] = json!({ "door": { "rect": [6, 4, 1, 1] } });
    level["triggers"] = json!([{ "when": { "time": 0.1 }, "do": [{ "open": "door" }] }]);
    let mut stage = yard(level);
    assert_eq!([1, 20].map(|ticks| is_lit(stage.run(ticks), 0, BEYOND)), [false, true]);

    let through = |door| is_lit(yard(row(&[("hero", 2.5), (door, 6.5), ("dummy", 15.5)])).run(1), 0, BEYOND);
    assert_eq!(["shut", "ajar"].map(through), [false, true]);
}

#[test]
fn each_of_four_wardens_has_shadows_of_his_own() {
    let mut stage = yard(row(&[("hero", 5.5), ("dummy", 15.5)]));
    stage.sim = Sim::new(stage.scene.level.clone(), &Setup { players: 4, ..Setup::with_seed(1) });
    stage.scene.compose(&stage.sim, &mut stage.camera, 1.0, 0.0, &Default::default(), &stage.marks);
    // The second stands in the doorway, the third behind the first, and the fourth beside him, facing the wall.
    let lit_by = |at| [0, 1, 2, 3].map(|warden| is_lit(&stage, warden, at));
    assert_eq!([BEYOND, vec2(8.5, 5.7)].map(lit_by), [[true, true, true, false], [false, true, false, false]]);
}
