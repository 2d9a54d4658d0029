//! Times our way of drawing a horde against macroquad's own. It needs a window, so it runs only when asked:
//! `cargo test --release --lib draw_cost -- --ignored --nocapture`

use super::{Marks, Options, View, scene_for};
use crate::content::{Area, test_level};
use crate::platform::now;
use crate::sim::{Commands, Setup, Sim};
use glam::Vec2;
use macroquad::prelude::{DrawTextureParams, Rect, WHITE, draw_texture_ex, next_frame};
use serde_json::json;
use std::sync::Arc;
use std::time::Duration;

const HORDE: usize = 100_000;
/// The sides of the fields that the horde fills: one seen from far off, and one near enough for ground and signs.
const FIELDS: [usize; 2] = [300, 40];
const FRAMES: usize = 12;

#[test]
#[ignore = "a benchmark, which needs a display"]
fn draw_cost() {
    macroquad::Window::new("Draw cost", async {
        let mut view = View::new();
        println!("\n{HORDE} sprites in view, best of {FRAMES} frames:");
        for side in FIELDS {
            let sim = horde(side);
            view.camera.frame(Area { min: Vec2::ZERO, max: Vec2::splat(side as f32) });
            let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
            for _ in 0..FRAMES {
                ours = ours.min(instanced(&mut view, &sim));
                next_frame().await;
                theirs = theirs.min(one_call_each(&view, &sim));
                next_frame().await;
            }
            let (scale, ratio) = (view.camera.pixels_per_tile(), theirs.div_duration_f32(ours));
            println!("{scale:.0} pixels a tile: instanced {ours:.2?}, draw_texture_ex {theirs:.2?}, ratio {ratio:.1}");
        }
    });
}

fn horde(side: usize) -> Sim {
    let level = test_level(json!({
        "map": vec![".".repeat(side); side],
        "spawners": { "field": { "rect": [0, 0, side, side] } },
        "actors": { "walker": {
            "faction": "enemy", "health": { "max": 1 }, "move": { "speed": 2 }, "mind": { "idle": "wander" },
            "look": { "sprite": "ghoul" }
        } },
        "waves": [{ "delay": 0, "groups": [{ "actor": "walker", "count": HORDE, "from": "field", "every": 0 }] }]
    }));
    let mut sim = Sim::new(Arc::new(level), &Setup::with_seed(1));
    (0..30).for_each(|_| sim.tick(&Commands::default(), &mut ()));
    sim
}

/// A whole frame of the game up to its draw calls: culling, animating, ordering by depth and uploading.
fn instanced(view: &mut View, sim: &Sim) -> Duration {
    let scene = scene_for(&mut view.scene, &mut view.gpu, sim.level());
    let began = now();
    scene.compose(sim, &mut view.camera, 0.5, 1.0 / 60.0, &Options::default(), &Marks::default());
    view.gpu.upload(&scene.layers);
    let took = now() - began;
    assert_eq!(scene.layers.standing.sprites().len(), HORDE);
    view.gpu.paint(&view.camera, sim.level().map.size().as_vec2(), 0.0);
    took
}

/// Only the calls, with one pose and no order. macroquad uploads what they queue later, and that is not counted.
fn one_call_each(view: &View, sim: &Sim) -> Duration {
    let (atlas, actors) = (view.gpu.atlas(), &sim.world().actors);
    let picture = super::atlas::Picture::find("ghoul.walk0").expect("the atlas has a ghoul");
    let [left, top, width, height] = picture.rect.map(f32::from);
    let source = Some(Rect::new(left, top, width, height));
    let dest_size = Some((picture.size * view.camera.pixels_per_tile()).to_array().into());
    let began = now();
    for (&at, facing) in actors.at.iter().zip(&actors.facing) {
        let at = view.camera.to_screen(at - picture.pivot);
        let params = DrawTextureParams { source, dest_size, flip_x: facing.x < 0.0, ..Default::default() };
        draw_texture_ex(&atlas, at.x, at.y, WHITE, params);
    }
    now() - began
}
