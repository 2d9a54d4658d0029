//! What each of the simulation's events looks like: particles, stains and jolts of the camera.

use super::bursts::Bursts;
use super::camera::Camera;
use super::palette::{FROST, GRAVE_LIGHT, HALO, HEX, LANTERN, Palette, WHITE};
use super::particles::Particle;
use super::routes::is_hostile;
use super::wardrobe::{Flight, Wardrobe};
use crate::content::{Area, Components, WeaponId};
use crate::sim::{Event, Sim, Status, Who};
use glam::Vec2;

const EARTH: [u8; 3] = [110, 92, 78];
const DUST: [u8; 3] = [170, 176, 190];
/// Seconds for which the game holds when a boss falls.
const BOSS_HIT_STOP: f32 = 0.28;

pub struct Effects<'a> {
    pub sim: &'a Sim,
    pub wardrobe: &'a Wardrobe,
    pub palette: Palette,
    pub seen: Area,
    pub bursts: Bursts<'a>,
    pub camera: &'a mut Camera,
    pub hit_stop: &'a mut f32,
}

/// Where an event happened, if it has a place.
pub fn place_of(event: &Event) -> Option<Vec2> {
    use Event::*;
    match *event {
        Spawn { who, .. } | Spot { who, .. } | Lose { who, .. } | Fire { who, .. } | Hit { who, .. } => Some(who.at),
        Death { who, .. } | Escape { who, .. } | Follow { who } | Rescue { who } | Convert { who } => Some(who.at),
        Heal { who, .. } | WindUp { who, .. } | Strike { who, .. } | Dash { who } => Some(who.at),
        Ricochet { at, .. } | Blast { at, .. } | Drop { at, .. } | Take { at, .. } | Sound { at, .. } => Some(at),
        Build { at, .. } | Upgrade { at, .. } | Sell { at, .. } => Some(at),
        OutOfAmmo | Refuse(_) | Boon(_) | WaveStart(_) | WaveEnd(_) | WaveRestart(_) => None,
    }
}

impl Effects<'_> {
    pub fn show_tick(&mut self) {
        for event in self.sim.events() {
            match *event {
                Event::WaveRestart(_) => self.bursts.particles.clear(),
                Event::Escape { lives: 1.., .. } => self.camera.jolt(0.45),
                Event::WaveStart(number) => self.open_graves(number),
                _ => {}
            }
            if place_of(event).is_some_and(|at| self.seen.contains(at)) {
                self.show(event);
            }
        }
        self.trail_the_dash();
    }

    fn is_warden(&self, who: Who) -> bool {
        self.sim.level()[who.kind].components.contains(Components::CONTROL)
    }

    fn show(&mut self, event: &Event) {
        let (level, palette) = (self.sim.level(), self.palette);
        let has_room = self.bursts.has_room();
        match *event {
            Event::Fire { who, weapon, muzzle, heading, .. } if has_room || self.is_warden(who) => {
                self.shot(who, weapon, muzzle, heading);
            }
            Event::Hit { who, heading, dealt, shrugged, .. } if heading != Vec2::ZERO => {
                self.hit(who, heading, dealt, shrugged, has_room);
            }
            Event::Death { who, heading, .. } => self.death(who, heading, has_room),
            Event::Blast { weapon, at } => self.blast(weapon, at),
            Event::Spawn { who, .. } if has_room && self.wardrobe[who.kind].walks => {
                self.bursts.smoke(1, who.at, 0.4, EARTH);
                self.bursts.motes(2, who.at, 0.4, HEX);
            }
            Event::Spot { who, .. } if has_room && self.wardrobe[who.kind].walks => {
                let costume = &self.wardrobe[who.kind];
                let sign =
                    self.bursts.stock.alert.at(who.at - Vec2::Y * (costume.height - costume.feet + 0.1)).unlit(1.0);
                let sign = Particle {
                    velocity: Vec2::NEG_Y * 3.0,
                    drag: 12.0,
                    growth: 1.5,
                    ..Particle::of(sign.scaled(0.6), 0.7)
                };
                self.bursts.particles.add(sign);
            }
            Event::Ricochet { weapon, at, heading } if has_room => {
                self.bursts.sparks(3, at, -heading, 7.0, self.wardrobe[weapon].colour);
                self.bursts.smoke(1, at, 0.18, DUST);
            }
            Event::WindUp { who, seconds } if has_room && level[who.kind].gun.is_some() => {
                let radius = self.wardrobe[who.kind].width / 2.0;
                self.bursts.ring(who.at, [radius + 0.6, radius], palette.hostile, seconds.clamp(0.15, 3.0));
            }
            Event::Strike { who, heading } if has_room => {
                let reach = self.wardrobe[who.kind].width / 2.0;
                self.bursts.sparks(4, who.at + heading * reach, heading, 6.0, WHITE);
            }
            Event::Escape { who, lives: 1.. } => {
                self.bursts.ring(who.at, [0.4, 2.2], palette.bad, 0.5);
                self.bursts.light(who.at, 5.0, palette.bad, 0.5);
            }
            Event::Follow { who } => self.blessing(who.at, 0.9, HALO),
            Event::Rescue { who } => self.blessing(who.at, 2.0, palette.good),
            Event::Convert { who } => self.blessing(who.at, 1.1, palette.friend),
            Event::Heal { who, radius } => self.blessing(who.at, radius.clamp(0.6, 30.0), palette.good),
            Event::Dash { who } => self.bursts.smoke(4, who.at + Vec2::Y * 0.25, 0.35, DUST),
            Event::Take { pickup, at } => {
                let colour = if level[pickup].gives.health > 0.0 { palette.good } else { palette.gold };
                self.bursts.ring(at, [0.2, 0.7], colour, 0.25);
                self.bursts.motes(4, at, 0.3, colour);
            }
            Event::Build { at, .. } | Event::Upgrade { at, .. } | Event::Sell { at, .. } => {
                self.bursts.smoke(7, at + Vec2::Y * 0.2, 0.55, DUST);
                self.blessing(at, 1.1, palette.gold);
                self.camera.jolt(0.35);
            }
            _ => {}
        }
    }

    fn open_graves(&mut self, wave: u32) {
        let level = self.sim.level();
        let hostiles = level.batches(wave).map(|batch| &level[batch.group]).filter(|group| is_hostile(level, group));
        for grave in hostiles.map(|group| level[group.from].at) {
            if self.seen.contains(grave) && self.bursts.has_room() {
                self.blessing(grave, 2.2, HEX);
            }
        }
    }

    fn blessing(&mut self, at: Vec2, radius: f32, colour: [u8; 3]) {
        self.bursts.ring(at, [radius * 0.25, radius], colour, 0.5);
        self.bursts.motes(12, at, radius * 0.7, colour);
        self.bursts.light(at, radius + 1.5, colour, 0.5);
    }

    fn shot(&mut self, who: Who, weapon: WeaponId, muzzle: Vec2, heading: Vec2) {
        let (costume, arms, is_warden) = (&self.wardrobe[who.kind], &self.wardrobe[weapon], self.is_warden(who));
        let part = costume.head.or(arms.gun.filter(|_| costume.walks));
        let at = part.map_or(muzzle, |part| who.at + costume.muzzle(&part, heading));
        let bursts = &mut self.bursts;
        bursts.light(at, 2.4 + 2.2 * arms.heft, arms.colour, 0.08);
        bursts.glow(at, 0.4 + 0.4 * arms.heft, arms.colour, 0.08);
        if arms.flight == Flight::Lead {
            let size = bursts.between(0.8, 1.1) * (0.75 + 0.6 * arms.heft);
            let flash = bursts.stock.muzzle_flash.at(at).scaled(size).facing(heading).unlit(1.0);
            bursts.particles.add(Particle::of(flash.faded(if bursts.flashes { 1.0 } else { 0.4 }), 0.06));
            bursts.casing(who.at + costume.seat(heading), heading);
        }
        if arms.heft > 0.6 && matches!(arms.flight, Flight::Lead | Flight::Shaft) {
            bursts.smoke(2, at + heading * 0.3, 0.28, DUST);
            bursts.sparks(3, at, heading, 11.0, arms.colour);
        }
        if is_warden {
            self.camera.kick(-heading * 0.13 * arms.heft);
        }
    }

    fn hit(&mut self, who: Who, heading: Vec2, dealt: f32, shrugged: f32, has_room: bool) {
        let costume = &self.wardrobe[who.kind];
        if self.is_warden(who) && dealt > 0.0 {
            self.camera.jolt(0.75);
            self.bursts.light(who.at, 6.0, self.palette.bad, 0.3);
            self.bursts.ring(who.at, [0.4, 1.2], self.palette.bad, 0.25);
        }
        if !has_room {
            return;
        }
        self.bursts.glow(who.at - heading * 0.2, 0.4, HALO, 0.07);
        if shrugged > dealt {
            self.bursts.sparks(4, who.at - heading * 0.25, -heading, 8.0, FROST);
        } else {
            self.bursts.spray(3, who.at, heading, costume.gore, costume.bleeds);
        }
    }

    fn death(&mut self, who: Who, heading: Vec2, has_room: bool) {
        let (kind, costume) = (&self.sim.level()[who.kind], &self.wardrobe[who.kind]);
        let radius = (costume.width * 0.5).min(1.5);
        if costume.bleeds {
            self.bursts.stain(who.at + heading * 0.4, radius * 1.15, costume.gore.map(|channel| channel / 3 * 2), 0.6);
        }
        if has_room {
            self.bursts.spray(4 + (radius * 10.0) as u32, who.at, heading, costume.gore, costume.bleeds);
            self.bursts.smoke(2, who.at, radius, costume.gore);
        }
        if kind.look.boss {
            *self.hit_stop = BOSS_HIT_STOP;
            self.camera.jolt(1.0);
            self.bursts.explosion(who.at, 3.0, GRAVE_LIGHT);
            self.bursts.motes(60, who.at, 2.5, GRAVE_LIGHT);
        } else if kind.components.intersects(Components::CONTROL | Components::HOSTAGE) {
            self.camera.jolt(1.0);
            self.blessing(who.at, 3.0, self.palette.bad);
        }
    }

    fn blast(&mut self, weapon: WeaponId, at: Vec2) {
        let (arms, radius) = (&self.wardrobe[weapon], self.sim.level()[weapon].splash.clamp(0.3, 30.0));
        if arms.flight == Flight::Spell {
            self.bursts.ring(at, [radius * 0.3, radius], arms.colour, 0.35);
            self.bursts.glow(at, radius, arms.colour.map(|channel| channel / 2), 0.2);
            self.bursts.motes(6, at, radius, arms.colour);
        } else if arms.flight == Flight::Flame && radius < 1.0 {
            self.bursts.glow(at, radius, arms.colour, 0.2);
        } else {
            self.bursts.explosion(at, radius, LANTERN);
            let distance = at.distance(self.camera.visible().centre());
            self.camera.jolt((0.35 + 0.15 * radius).min(0.8) - 0.025 * distance);
        }
    }

    fn trail_the_dash(&mut self) {
        let world = self.sim.world();
        let actors = &world.actors;
        if let Some(row) = world.warden_row().filter(|&row| actors.status[row].contains(Status::DASHING)) {
            let costume = &self.wardrobe[actors.kind[row]];
            let ghost =
                costume.still().moved_to(actors.at[row] + Vec2::Y * costume.feet).mirrored(actors.facing[row].x < 0.0);
            self.bursts.particles.add(Particle::of(ghost.inked(self.palette.friend, 0.4).glowing(), 0.2));
        }
    }
}
