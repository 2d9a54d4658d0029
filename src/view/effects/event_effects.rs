//! Maps each of the simulation's events to particles, decals and screen shake.

use super::emitter::Emitter;
use super::particles::Particle;
use crate::content::{Area, Components, WeaponId};
use crate::sim::{ActorRef, Event, Setup, Sim, Status};
use crate::view::assets::{BulletStyle, SpriteSets};
use crate::view::camera::Camera;
use crate::view::palette::{DUST, EARTH, FROST, GRAVE_LIGHT, HALO, HEX, Palette, SHIELD, WHITE};
use glam::Vec2;

/// Seconds for which the game freezes when a boss dies.
const BOSS_HIT_STOP: f32 = 0.28;

pub struct EventEffects<'a> {
    pub sim: &'a Sim,
    /// For each player, whether they play at another window.
    pub distant: [bool; Setup::MAX_PLAYERS as usize],
    pub sprite_sets: &'a SpriteSets,
    pub palette: Palette,
    pub cull_area: Area,
    pub emitter: Emitter<'a>,
    pub camera: &'a mut Camera,
    pub hit_stop: &'a mut f32,
}

impl EventEffects<'_> {
    pub fn emit_for_tick(&mut self) {
        for event in self.sim.events() {
            match *event {
                Event::WaveRestart(_) => self.emitter.particles.clear(),
                Event::Escape { lives: 1.., .. } => self.camera.shake(0.45),
                Event::WaveStart(number) => self.pulse_spawners(number),
                Event::Gift { player, gift } => self.gift(player, gift),
                _ => {}
            }
            if self.is_in_view(event) {
                self.show(event);
            }
        }
        self.dash_trail();
    }

    fn is_in_view(&self, event: &Event) -> bool {
        let Area { min, max } = self.cull_area;
        match *event {
            Event::Teleport { from, .. } if self.cull_area.contains(from) => true,
            Event::Spread { at, radius, .. } => at.distance(at.clamp(min, max)) <= radius,
            _ => event.position().is_some_and(|at| self.cull_area.contains(at)),
        }
    }

    fn show(&mut self, event: &Event) {
        let (level, palette) = (self.sim.level(), self.palette);
        let has_room = self.emitter.has_room();
        match *event {
            Event::Fire { who, weapon, muzzle, heading, .. } if has_room || level[who.kind].control.is_some() => {
                self.shot(who, weapon, muzzle, heading);
            }
            Event::Hit { who, heading, dealt, shrugged, .. } if heading != Vec2::ZERO => {
                self.hit(who, heading, dealt, shrugged, has_room);
            }
            // One that cannot be hurt has only run out of time.
            Event::Death { who, .. } if level[who.kind].health.is_none() => {
                self.emitter.particles.add(Particle::of(self.figure(who).unlit(1.0), 0.4));
                self.emitter.motes(3, who.at, 0.4, HALO);
            }
            Event::Death { who, heading, .. } => self.death(who, heading, has_room),
            Event::Blast { weapon, at } => self.blast(weapon, at, has_room),
            Event::Spread { buff, at, radius } => self.spread(buff, at, radius),
            Event::Overkill { from, at } if has_room => self.overkill(from, at),
            Event::Bowl { at, heading, .. } if has_room => self.bowl(at, heading),
            Event::Raise { kind, at } if has_room => self.raise(kind, at),
            Event::Spawn { who, .. } if has_room && self.sprite_sets[who.kind].is_spirit => {
                self.emitter.motes(5, who.at, 0.4, palette.friend);
            }
            Event::Spawn { who, .. } if has_room && self.sprite_sets[who.kind].walks => {
                self.emitter.smoke(1, who.at, 0.4, EARTH);
                self.emitter.motes(2, who.at, 0.4, HEX);
            }
            Event::Spot { who, .. } if has_room && self.sprite_sets[who.kind].walks => {
                let sprites = &self.sprite_sets[who.kind];
                let icon =
                    self.emitter.atlas.alert.at(who.at - Vec2::Y * (sprites.height - sprites.feet + 0.1)).unlit(1.0);
                let icon = Particle {
                    velocity: Vec2::NEG_Y * 3.0,
                    drag: 12.0,
                    growth: 1.5,
                    ..Particle::of(icon.scaled(0.6), 0.7)
                };
                self.emitter.particles.add(icon);
            }
            Event::Ricochet { weapon, at, heading } if has_room => {
                self.emitter.sparks(3, at, -heading, 7.0, self.sprite_sets[weapon].colour);
                self.emitter.smoke(1, at, 0.18, DUST);
            }
            Event::WindUp { who, seconds }
                if has_room && level[who.kind].gun.is_some() && level[who.kind].build.is_none() =>
            {
                let radius = self.sprite_sets[who.kind].width / 2.0;
                self.emitter.ring(who.at, [radius + 0.6, radius], palette.hostile, seconds.clamp(0.15, 3.0));
            }
            Event::Strike { who, heading } if has_room => {
                let reach = self.sprite_sets[who.kind].width / 2.0;
                self.emitter.sparks(4, who.at + heading * reach, heading, 6.0, WHITE);
            }
            Event::Escape { who, lives: 1.. } => {
                self.emitter.ring(who.at, [0.4, 2.2], palette.bad, 0.5);
                self.emitter.light(who.at, 5.0, palette.bad, 0.5);
            }
            Event::Follow { who, .. } => self.emitter.pulse(who.at, 0.9, HALO),
            Event::Rescue { who } => self.emitter.pulse(who.at, 2.0, palette.good),
            Event::Convert { who } => self.emitter.pulse(who.at, 1.1, palette.friend),
            // A boon may heal its warden at every kill, and a pulse each time would hide him.
            Event::Heal { who, radius: 0.0 } if level[who.kind].control.is_some() => {
                self.emitter.motes(1, who.at, 0.5, palette.good);
            }
            Event::Heal { who, radius } => self.emitter.pulse(who.at, radius.clamp(0.6, 30.0), palette.good),
            Event::Dash { who } => self.emitter.smoke(4, who.at + Vec2::Y * 0.25, 0.35, DUST),
            Event::Take { pickup, at, .. } => {
                let colour = if level[pickup].gives.health > 0.0 { palette.good } else { palette.gold };
                self.emitter.ring(at, [0.2, 0.7], colour, 0.25);
                self.emitter.motes(4, at, 0.3, colour);
            }
            Event::Build { at, .. } | Event::Upgrade { at, .. } | Event::Sell { at, .. } => {
                self.emitter.smoke(7, at + Vec2::Y * 0.2, 0.55, DUST);
                self.emitter.pulse(at, 1.1, palette.gold);
                self.camera.shake(0.35);
            }
            Event::Chain { weapon, from, at } if has_room || self.emitter.particles.free_share() > 0.5 => {
                self.emitter.lightning(from, at, self.sprite_sets[weapon].colour);
            }
            Event::Teleport { who, from } if has_room && self.sprite_sets[who.kind].burrows => self.burrow(who, from),
            Event::Phase { who } if self.sprite_sets[who.kind].burrows => {}
            Event::Teleport { who, from } if has_room || level[who.kind].look.boss => self.teleport(who, from),
            Event::Phase { who } if has_room || level[who.kind].look.boss => self.phase(who),
            Event::Sink { who } => self.sink(who, has_room),
            Event::Gate { gate, opens, .. } if has_room => self.gate(level[gate].area, opens),
            _ => {}
        }
    }

    fn pulse_spawners(&mut self, wave: u32) {
        let level = self.sim.level();
        let hostiles =
            self.sim.batches(wave).map(|batch| &level[batch.group]).filter(|group| level.is_hostile_group(group));
        for spawner in hostiles.map(|group| level[group.from].at) {
            if self.cull_area.contains(spawner) && self.emitter.has_room() {
                self.emitter.pulse(spawner, 2.2, HEX);
            }
        }
    }

    fn shot(&mut self, who: ActorRef, weapon: WeaponId, muzzle: Vec2, heading: Vec2) {
        let (sprites, look) = (&self.sprite_sets[who.kind], &self.sprite_sets[weapon]);
        if look.style == BulletStyle::Swipe {
            return;
        }
        let part = sprites.head.or(look.gun.filter(|_| sprites.walks));
        let at = part.map_or(muzzle, |part| who.at + sprites.muzzle(&part, heading));
        let emitter = &mut self.emitter;
        emitter.light(at, 2.4 + 2.2 * look.kick, look.colour, 0.08);
        emitter.glow(at, 0.4 + 0.4 * look.kick, look.colour, 0.08);
        if look.style == BulletStyle::Tracer {
            let size = emitter.between(0.8, 1.1) * (0.75 + 0.6 * look.kick);
            let flash = emitter.atlas.muzzle_flash.at(at).scaled(size).facing(heading).unlit(1.0);
            emitter.particles.add(Particle::of(flash.faded(if emitter.flashes { 1.0 } else { 0.4 }), 0.06));
            emitter.casing(who.at + sprites.socket(heading), heading);
        }
        if look.kick > 0.6 && matches!(look.style, BulletStyle::Tracer | BulletStyle::Solid) {
            emitter.smoke(2, at + heading * 0.3, 0.28, DUST);
            emitter.sparks(3, at, heading, 11.0, look.colour);
        }
        if self.is_own_warden(who) {
            self.camera.kick(-heading * 0.13 * look.kick);
        }
    }

    fn hit(&mut self, who: ActorRef, heading: Vec2, dealt: f32, shrugged: f32, has_room: bool) {
        let sprites = &self.sprite_sets[who.kind];
        if self.sim.level()[who.kind].control.is_some() && dealt > 0.0 {
            self.camera.shake(if self.is_own_warden(who) { 0.75 } else { 0.0 });
            self.emitter.light(who.at, 6.0, self.palette.bad, 0.3);
            self.emitter.ring(who.at, [0.4, 1.2], self.palette.bad, 0.25);
        }
        if !has_room {
            return;
        }
        self.emitter.glow(who.at - heading * 0.2, 0.4, HALO, 0.07);
        let actors = &self.sim.world().actors;
        if actors.row(who.id).is_some_and(|row| actors.health.shield[row] > 0.0) {
            self.emitter.sparks(4, who.at - heading * 0.35, -heading, 6.0, SHIELD);
        } else if shrugged > dealt {
            self.emitter.sparks(4, who.at - heading * 0.25, -heading, 8.0, FROST);
        } else {
            self.emitter.spray(3, who.at, heading, sprites.gore, sprites.bleeds);
        }
    }

    fn death(&mut self, who: ActorRef, heading: Vec2, has_room: bool) {
        let (kind, sprites) = (&self.sim.level()[who.kind], &self.sprite_sets[who.kind]);
        let radius = (sprites.width * 0.5).min(1.5);
        if sprites.bleeds {
            self.emitter.decal(who.at + heading * 0.4, radius * 1.15, sprites.gore.map(|channel| channel / 3 * 2), 0.6);
        }
        if has_room {
            self.emitter.spray(4 + (radius * 10.0) as u32, who.at, heading, sprites.gore, sprites.bleeds);
            self.emitter.smoke(2, who.at, radius, sprites.gore);
        }
        if kind.look.boss {
            *self.hit_stop = BOSS_HIT_STOP;
            self.camera.shake(1.0);
            self.emitter.explosion(who.at, 3.0, GRAVE_LIGHT);
            self.emitter.motes(60, who.at, 2.5, GRAVE_LIGHT);
        } else if kind.components.intersects(Components::CONTROL | Components::HOSTAGE) {
            self.camera.shake(1.0);
            self.emitter.pulse(who.at, 3.0, self.palette.bad);
        }
    }

    fn is_own_warden(&self, who: ActorRef) -> bool {
        let is_distant = || self.sim.world().players.friend_with(who.id).is_some_and(|it| self.distant[it.index()]);
        self.sim.level()[who.kind].control.is_some() && !is_distant()
    }

    fn dash_trail(&mut self) {
        let (actors, players) = (&self.sim.world().actors, &self.sim.world().players);
        // Slow afterimages would pile up into a blot.
        let dashes = |&row: &usize| {
            actors.tags.status[row].contains(Status::DASHING)
                && actors.body.velocity[row].length() > actors.steering.speed[row]
        };
        for row in players.living(&actors.tags).map(|(_, row)| row).filter(dashes) {
            let sprites = &self.sprite_sets[actors.tags.kind[row]];
            let afterimage = sprites
                .still()
                .moved_to(actors.body.at[row] + Vec2::Y * sprites.feet)
                .mirrored(actors.body.facing[row].x < 0.0);
            self.emitter.particles.add(Particle::of(afterimage.flat(self.palette.friend, 0.4).glowing(), 0.2));
        }
    }
}
