//! Composes one level's frames as layers of sprites. It needs no window, so tests can look at what would be drawn.

use super::actors::{
    ActorBatch, Animations, draw_bullets, draw_corpses, draw_graveyard, draw_pickups, draw_plain_bullets,
    first_plain_bullet,
};
use super::assets::{Atlas, Pictures, SpriteSets};
use super::camera::Camera;
use super::effects::{Emitter, EventEffects, Particles};
use super::following::{follow_target, resting_at};
use super::frame::{CULL_MARGIN, Frame};
use super::ground::{Scenery, draw_lanterns};
use super::indicators::{
    draw_aim_line, draw_gun_lines, draw_gun_states, draw_pointers, draw_route_preview, draw_status, draw_tower_range,
    draw_wardens,
};
use super::marks::Marks;
use super::options::Options;
use super::palette::Palette;
use super::render::{Layers, NightLight, Sprite};
use super::theme::ThemeLook;
use crate::audio::EventSounds;
use crate::content::{Area, Level};
use crate::sim::{DT, Setup, Sim};
use glam::Vec2;
use std::mem::{replace, take};
use std::sync::Arc;

/// The view's clock starts again after this many seconds, before an `f32` grows too coarse to animate with.
const CLOCK_PERIOD: f32 = 3_600.0;

/// Multiplies the moonlight where the camera follows no lantern, as in the editor.
const FULL_MOON: f32 = 1.3;

pub struct Scene {
    pub level: Arc<Level>,
    pub theme: &'static ThemeLook,
    pub layers: Layers,
    pub scenery: Scenery,
    pub particles: Particles,
    pub sounds: EventSounds,
    pub seconds: f32,
    pub hit_stop: f32,
    atlas: Atlas,
    sprite_sets: SpriteSets,
    batch: ActorBatch,
    /// The rest of the air, while another thread fills that layer with a hail of bullets.
    spare_air: Vec<Sprite>,
    animations: Animations,
    /// For particles. It is not the simulation's generator, which drawing must not disturb.
    random: fastrand::Rng,
    /// As of the last frame.
    options: Options,
    /// Where the player last was, so that the camera stays there when it dies.
    last_player_at: Option<Vec2>,
    /// As of the last frame, those whose blows the camera does not feel, since they play at another window.
    distant: [bool; Setup::MAX_PLAYERS as usize],
}

impl Scene {
    pub fn of(level: &Arc<Level>, pictures: &Pictures) -> Self {
        let theme = ThemeLook::of(level.theme);
        Self {
            level: level.clone(),
            theme,
            layers: Layers::default(),
            scenery: Scenery::of(level, theme),
            particles: Particles::default(),
            sounds: EventSounds::default(),
            seconds: 0.0,
            hit_stop: 0.0,
            atlas: Atlas::load(|name| pictures.find(&theme.picture_for(name))),
            sprite_sets: SpriteSets::of(level, pictures),
            batch: ActorBatch::default(),
            spare_air: Vec::new(),
            animations: Animations::default(),
            random: fastrand::Rng::with_seed(0),
            options: Options::default(),
            last_player_at: None,
            distant: Default::default(),
        }
    }

    pub fn reset(&mut self) {
        self.particles.clear();
        self.animations.clear();
        self.sounds.clear();
        (self.hit_stop, self.last_player_at) = (0.0, None);
    }

    pub fn light(&self, camera: &Camera) -> NightLight {
        let (light, follows_lantern) = (self.theme.light, self.last_player_at.is_some() && !camera.is_free());
        if follows_lantern { light } else { NightLight { ambient: light.ambient.map(|it| it * FULL_MOON), ..light } }
    }

    pub fn observe(&mut self, sim: &Sim, camera: &mut Camera) {
        self.animations.observe(sim.world(), sim.events());
        self.sounds.observe(sim, camera.visible());
        let Self { particles, atlas, random, sprite_sets, hit_stop, options, .. } = self;
        let emitter = Emitter { particles, atlas, random, flashes: options.flashes };
        let palette = Palette::of(options.colour_blind);
        let (distant, cull_area) = (self.distant, cull_area_of(camera));
        EventEffects { sim, distant, sprite_sets, palette, cull_area, emitter, camera, hit_stop }.emit_for_tick();
    }

    pub fn compose(&mut self, sim: &Sim, camera: &mut Camera, blend: f32, dt: f32, options: &Options, marks: &Marks) {
        let (world, lag) = (sim.world(), (1.0 - blend.clamp(0.0, 1.0)) * DT);
        let lag = if world.outcome.is_some() { 0.0 } else { lag };
        self.options = *options;
        self.seconds = (self.seconds + dt) % CLOCK_PERIOD;
        self.distant = marks.cursors.map(|cursor| cursor.is_none() && marks.each_cursor().next().is_some());
        let target = follow_target(world, marks, lag).or(self.last_player_at.map(|at| resting_at(at, marks)));
        self.last_player_at = target.map(|target| target.at);
        camera.distance = (!marks.whole_map).then_some(self.level.rules.camera_distance);
        camera.track(target, self.level.map.size().as_vec2(), dt);
        camera.update_shake(options.shake, dt);

        let frame = &Frame {
            sim,
            level: &self.level,
            world,
            predicted: marks.predicted.and_then(|it| Some((world.actors.row(it.warden)?, it))),
            atlas: &self.atlas,
            sprite_sets: &self.sprite_sets,
            camera,
            options,
            marks,
            palette: Palette::of(options.colour_blind),
            cull_area: cull_area_of(camera),
            lag,
            seconds: self.seconds,
        };
        let layers = &mut self.layers;
        layers.clear(frame.cull_area);
        let (plain_from, mut air) = (first_plain_bullet(frame), replace(&mut layers.air, take(&mut self.spare_air)));
        let all_else = || {
            self.particles.draw_decals(frame, layers);
            self.scenery.draw(frame, layers);
            draw_corpses(frame, layers);
            draw_pickups(frame, layers);
            draw_graveyard(frame, layers);
            if marks.pointers {
                draw_route_preview(frame, layers);
            }
            self.batch.draw(frame, &self.animations, layers);
            draw_lanterns(frame, &self.scenery.styles, self.theme.lantern, &self.batch.shut_doors, layers);
            self.particles.draw(layers);
            draw_bullets(frame, plain_from, layers);
            draw_status(frame, &self.batch.detailed, layers);
            draw_wardens(frame, layers);
            draw_tower_range(frame, layers);
            draw_gun_lines(frame, layers);
            draw_gun_states(frame, layers);
            draw_aim_line(frame, layers);
            if marks.pointers {
                draw_pointers(frame, &self.scenery.landmarks.plates, layers);
            }
        };
        let hail = || draw_plain_bullets(frame, plain_from, &mut air);
        sim.workers().join_over(world.bullets.len() - plain_from, all_else, hail);
        air.append(&mut layers.air);
        self.spare_air = replace(&mut layers.air, air);
        // Stepped last, so that even the briefest flash is seen once on a slow machine.
        self.particles.step(dt);
    }
}

fn cull_area_of(camera: &Camera) -> Area {
    let Area { min, max } = camera.visible();
    Area { min: min - CULL_MARGIN, max: max + CULL_MARGIN }
}
