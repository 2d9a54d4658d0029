//! The rounds that might hit the warden, whoever's they are: those in the air, and those that a gun is lining up.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::arsenal::harm_of;
use super::trigger::OVERSHOOT;
use crate::content::WeaponId;
use crate::sim::{DT, Trigger};

/// Nobody keeps track of more than this many of each sort.
const SPAN: usize = 16;
/// A round that passes further off than this, or arrives later, is no concern yet.
const BERTH: f32 = 2.5;
const HORIZON: f32 = 0.9;
/// Beyond touching, the distance over which the fear of a round fades.
const GRAZE: f32 = 0.35;
/// About the chance that a gun fires just as the warden steps into its line.
const BAD_TIMING: f32 = 0.06;
/// What it counts, in health, for keeping a friendly gun from firing.
const IN_THE_WAY: f32 = 1.5;

struct Round {
    at: Vec2,
    velocity: Vec2,
    harm: f32,
}

/// Where a gun points, or with no length, where a shell will burst.
struct Ground {
    from: Vec2,
    heading: Vec2,
    length: f32,
    width: f32,
    harm: f32,
}

#[derive(Default)]
pub(super) struct Crossfire {
    rounds: Vec<Round>,
    swept: Vec<Ground>,
}

impl Crossfire {
    pub fn is_empty(&self) -> bool {
        self.rounds.is_empty() && self.swept.is_empty()
    }

    pub fn look(&mut self, scene: Scene) {
        self.rounds.clear();
        self.swept.clear();
        self.note_rounds(scene);
        self.note_guns(scene);
    }

    /// The health that the warden stands to lose to rounds in the air, if it keeps to this velocity.
    pub fn harm_at_speed(&self, scene: Scene, velocity: Vec2) -> f32 {
        let each = self.rounds.iter().map(|round| {
            let (offset, closing) = (round.at - scene.at, round.velocity - velocity);
            let when = (-offset.dot(closing) / closing.length_squared().max(1e-3)).max(0.0);
            round.harm * fear(scene, (offset + closing * when).length())
        });
        each.sum()
    }

    /// The health that it stands to lose by being at a place.
    pub fn harm_at(&self, scene: Scene, at: Vec2) -> f32 {
        self.swept.iter().map(|ground| ground.harm * fear(scene, ground.gap(at))).sum()
    }

    fn note_rounds(&mut self, scene: Scene) {
        let (world, bullets) = (scene.sim.world(), &scene.sim.world().bullets);
        for index in (0..bullets.len()).filter(|&index| scene.is_on_screen(bullets.at[index])) {
            let (at, heading, speed) = (bullets.at[index], bullets.heading[index], bullets.speed[index]);
            let (ahead, aside) = (heading.dot(scene.at - at), heading.perp_dot(scene.at - at));
            let splash = scene.level[bullets.weapon[index]].splash;
            let life = bullets.expires_at[index].saturating_sub(world.clock) as f32 * DT;
            if aside.abs() > BERTH + splash || !(0.0..speed * life.min(HORIZON) + splash + 1.0).contains(&ahead) {
                continue;
            }
            let shooter = world.directory.row(bullets.shooter[index]);
            let has_reacted =
                shooter.is_none_or(|row| world.actors.at[row].distance(at) >= speed * scene.limits.reaction);
            // Rolled from the round itself, so that it is minded or missed for its whole flight.
            let is_minded = Rng::with_seed(bullets.expires_at[index].into()).f32() < scene.limits.dodge;
            if shooter == Some(scene.row) || !has_reacted || !is_minded {
                continue;
            }
            let harm = harm(scene, bullets.weapon[index]);
            if let Some(row) = bullets.target[index].and_then(|id| world.directory.row(id)).filter(|_| splash > 0.0) {
                let from = at + heading * heading.dot(world.actors.at[row] - at);
                self.note(scene, Ground { from, heading, length: 0.0, width: splash, harm });
            }
            if self.rounds.len() < SPAN && !scene.level.map.wall_near(at, at + heading * ahead) {
                self.rounds.push(Round { at, velocity: heading * speed, harm });
            }
        }
    }

    fn note_guns(&mut self, scene: Scene) {
        /// A gun that would take less than this share of the warden's health is not worth a detour.
        const TRIFLE: f32 = 0.2;
        let (world, guns) = (scene.sim.world(), &scene.sim.world().guns);
        for index in (0..guns.len()).filter(|&index| guns.trigger[index] != Trigger::Idle) {
            let owner = world.directory.row(guns.owner[index]).filter(|&row| scene.is_on_screen(world.actors.at[row]));
            let Some((row, gun)) = owner.and_then(|row| Some((row, scene.level[world.actors.kind[row]].gun.as_ref()?)))
            else {
                continue;
            };
            let (weapon, harm) = (&scene.level[gun.weapon], harm(scene, gun.weapon));
            let holds_for_us = guns.trigger[index] == Trigger::Held(world.actors.id[scene.row]);
            let is_heavy = harm > TRIFLE * world.actors.health[scene.row];
            if !holds_for_us && !is_heavy {
                continue;
            }
            let harm = (harm * BAD_TIMING).max(IN_THE_WAY) * scene.limits.dodge;
            let (from, heading, length) = (world.actors.at[row], guns.aim[index], weapon.range * OVERSHOOT);
            self.note(scene, Ground { from, heading, length, width: 0.2, harm });
            if let Some(row) = guns.target[index].and_then(|id| world.directory.row(id)).filter(|_| weapon.splash > 0.0)
            {
                self.note(
                    scene,
                    Ground { from: world.actors.at[row], heading, length: 0.0, width: weapon.splash, harm },
                );
            }
        }
    }

    fn note(&mut self, scene: Scene, ground: Ground) {
        if self.swept.len() < SPAN && ground.gap(scene.at) < BERTH {
            self.swept.push(ground);
        }
    }
}

impl Ground {
    fn gap(&self, at: Vec2) -> f32 {
        at.distance(self.from + self.heading * self.heading.dot(at - self.from).clamp(0.0, self.length)) - self.width
    }
}

fn harm(scene: Scene, weapon: WeaponId) -> f32 {
    let warden = &scene.level[scene.sim.world().actors.kind[scene.row]];
    warden.health.as_ref().map_or(0.0, |health| harm_of(&scene.level[weapon], health))
}

/// 1 for what would touch the warden, fading to 0.
fn fear(scene: Scene, distance: f32) -> f32 {
    (1.0 - (distance - scene.sim.world().actors.radius[scene.row]) / GRAZE).clamp(0.0, 1.0)
}
