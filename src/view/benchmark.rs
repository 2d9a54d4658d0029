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
const SIDE: usize = 300;
const FRAMES: usize = 21;

#[test]
#[ignore = "a benchmark, which needs a display"]
fn draw_cost() {
    macroquad::Window::new("Draw cost", async {
        let (sim, mut view) = (horde(), View::new());
        view.camera.frame(Area { min: Vec2::ZERO, max: Vec2::splat(SIDE as f32) });
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            ours.push(instanced(&mut view, &sim));
            next_frame().await;
            theirs.push(one_call_each(&view, &sim));
            next_frame().await;
        }
        let [ours, theirs] =
            [ours, theirs].map(|times| times.iter().map(|time| time.as_secs_f64() * 1e3).fold(f64::MAX, f64::min));
        println!("{HORDE} sprites, best of {FRAMES} frames:");
        println!("instanced {ours:.2} ms, draw_texture_ex {theirs:.2} ms, ratio {:.1}", theirs / ours);
    });
}

fn horde() -> Sim {
    let level = test_level(json!({
        "map": vec![".".repeat(SIDE); SIDE],
        "spawners": { "field": { "rect": [0, 0, SIDE, SIDE] } },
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
    view.gpu.paint(&view.camera, Vec2::splat(SIDE as f32), 0.0);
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
