//! Times our way of drawing a horde against macroquad's own. It needs a window, so it runs only when asked:
//! `cargo test --release --lib draw_cost -- --ignored --nocapture`
//! A software renderer empties the cache between frames. `docs/profiling.md` says how to turn Mesa's off.

use super::assets::find_picture;
use super::marks::Marks;
use super::options::Options;
use super::{View, scene_for};
use crate::content::{Area, test_level};
use crate::platform::now;
use crate::profile::Spread;
use crate::sim::{Commands, Setup, Sim};
use glam::Vec2;
use macroquad::prelude::{DrawTextureParams, Rect, WHITE, draw_texture_ex, next_frame};
use serde_json::json;
use std::sync::Arc;
use std::time::Duration;

const HORDE: usize = 100_000;
/// The sides of the fields that the horde fills: one seen from far off, and one near enough for ground and indicators.
const FIELDS: [usize; 2] = [300, 40];
const FRAMES: usize = 15;

#[test]
#[ignore = "a benchmark, which needs a display"]
fn draw_cost() {
    macroquad::Window::new("Draw cost", async {
        let mut view = View::new();
        println!("\n{HORDE} sprites in view, median of {FRAMES} frames:");
        for side in FIELDS {
            let sim = horde(side);
            view.camera.frame(Area { min: Vec2::ZERO, max: Vec2::splat(side as f32) });
            // Each way has its frames in a row, as in a game, so that neither starts with the other's data in the cache.
            let [mut composed, mut uploaded, mut theirs] = [[0.0; FRAMES]; 3];
            for frame in 0..FRAMES {
                [composed[frame], uploaded[frame]] = instanced(&mut view, &sim);
                next_frame().await;
            }
            for ms in &mut theirs {
                *ms = one_call_each(&view, &sim);
                next_frame().await;
            }
            let [composed, uploaded, theirs] = [composed, uploaded, theirs].map(|mut ms| Spread::of(&mut ms).median);
            println!(
                "{:.0} pixels a tile: draw_texture_ex {theirs:.2} ms; instanced {composed:.2} ms, {:.1} times less; \
                 with its upload {uploaded:.2} ms, {:.1} times less",
                view.camera.pixels_per_tile(),
                theirs / composed,
                theirs / uploaded,
            );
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
    (0..30).for_each(|_| sim.tick(&[Commands::default()], &mut ()));
    sim
}

/// A whole frame of the field, culled, animated and ordered by depth: until it is composed, and until it is uploaded.
fn instanced(view: &mut View, sim: &Sim) -> [f64; 2] {
    let scene = scene_for(&mut view.scene, &mut view.gpu, view.pictures.in_world(), sim.level());
    let began = now();
    scene.compose(sim, &mut view.camera, 0.5, 1.0 / 60.0, &Options::default(), &Marks::default());
    let composed = ms_since(began);
    view.gpu.upload(&scene.layers);
    let took = [composed, ms_since(began)];
    assert_eq!(scene.layers.standing.sprites().len() - scene.layers.props.len(), HORDE, "the whole horde is in view");
    view.gpu.paint(&view.camera, sim.level().map.size().as_vec2(), 0.0, scene.theme.light);
    took
}

/// Only the calls, with one pose and no order. macroquad uploads what they queue later, and that is not counted.
fn one_call_each(view: &View, sim: &Sim) -> f64 {
    let (atlas, actors) = (view.gpu.atlas(), &sim.world().actors);
    let picture = find_picture("ghoul.walk0").expect("the atlas has a ghoul");
    let [left, top, width, height] = picture.rect.map(f32::from);
    let source = Some(Rect::new(left, top, width, height));
    let dest_size = Some((picture.size * view.camera.pixels_per_tile()).to_array().into());
    let began = now();
    for (&at, facing) in actors.body.at.iter().zip(&actors.body.facing) {
        let at = view.camera.to_screen(at - picture.pivot);
        let params = DrawTextureParams { source, dest_size, flip_x: facing.x < 0.0, ..Default::default() };
        draw_texture_ex(&atlas, at.x, at.y, WHITE, params);
    }
    ms_since(began)
}

fn ms_since(began: Duration) -> f64 {
    (now() - began).as_secs_f64() * 1e3
}
