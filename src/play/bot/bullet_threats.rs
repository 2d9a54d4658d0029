//! The bullets that might hit the warden, whoever's they are: those in the air, and those that a gun is lining up.

use fastrand::Rng;
use glam::Vec2;

use super::context::BotContext;
use super::weapon_value::harm_of;
use crate::content::{Bans, Burn, Health, WeaponId};
use crate::sim::{DT, GunStatus};

/// Nobody keeps track of more than this many of each sort.
const MAX_TRACKED: usize = 16;
/// A bullet that passes further off than this, or arrives later, is no concern yet.
const CONCERN_DISTANCE: f32 = 2.5;
const HORIZON: f32 = 0.9;
/// Beyond touching, the distance over which the fear of a bullet fades.
const GRAZE: f32 = 0.35;
/// About the chance that a gun fires just as the warden steps into its line.
const BAD_TIMING: f32 = 0.06;
/// What it counts, in health, for keeping a friendly gun from firing.
const IN_THE_WAY: f32 = 1.5;

struct IncomingBullet {
    at: Vec2,
    velocity: Vec2,
    harm: f32,
}

/// Where a gun points, or with no length, where a shell will burst.
struct DangerZone {
    from: Vec2,
    heading: Vec2,
    length: f32,
    width: f32,
    harm: f32,
}

#[derive(Default)]
pub(super) struct BulletThreats {
    bullets: Vec<IncomingBullet>,
    swept: Vec<DangerZone>,
}

impl BulletThreats {
    pub fn is_empty(&self) -> bool {
        self.bullets.is_empty() && self.swept.is_empty()
    }

    pub fn look(&mut self, ctx: BotContext) {
        self.bullets.clear();
        self.swept.clear();
        self.note_bullets(ctx);
        self.note_guns(ctx);
    }

    /// The health that the warden stands to lose to bullets in the air, if it keeps to this velocity.
    pub fn harm_at_speed(&self, ctx: BotContext, velocity: Vec2) -> f32 {
        let each = self.bullets.iter().map(|bullet| {
            let (offset, closing) = (bullet.at - ctx.at, bullet.velocity - velocity);
            let when = (-offset.dot(closing) / closing.length_squared().max(1e-3)).max(0.0);
            bullet.harm * fear(ctx, (offset + closing * when).length())
        });
        each.sum()
    }

    /// The health that it stands to lose by being at a place.
    pub fn harm_at(&self, ctx: BotContext, at: Vec2) -> f32 {
        self.swept.iter().map(|zone| zone.harm * fear(ctx, zone.gap(at))).sum()
    }

    fn note_bullets(&mut self, ctx: BotContext) {
        let (world, bullets) = (ctx.sim.world(), &ctx.sim.world().bullets);
        for index in (0..bullets.len()).filter(|&index| ctx.is_on_screen(bullets.at[index])) {
            let (at, heading, speed) = (bullets.at[index], bullets.heading[index], bullets.speed[index]);
            let (ahead, aside) = (heading.dot(ctx.at - at), heading.perp_dot(ctx.at - at));
            let splash = ctx.level[bullets.weapon[index]].splash;
            let life = bullets.expires_at[index].saturating_sub(world.clock) as f32 * DT;
            if aside.abs() > CONCERN_DISTANCE + splash
                || !(0.0..speed * life.min(HORIZON) + splash + 1.0).contains(&ahead)
            {
                continue;
            }
            let shooter = world.actors.row(bullets.payload[index].shooter);
            let has_reacted =
                shooter.is_none_or(|row| world.actors.body.at[row].distance(at) >= speed * ctx.limits.reaction);
            // Rolled from the bullet itself, so that it is minded or missed for its whole flight.
            let is_minded = Rng::with_seed(bullets.expires_at[index].into()).f32() < ctx.limits.dodge;
            if shooter == Some(ctx.row) || !has_reacted || !is_minded {
                continue;
            }
            let harm = harm(ctx, bullets.weapon[index]);
            if let Some(row) = bullets.target[index].and_then(|id| world.actors.row(id)).filter(|_| splash > 0.0) {
                let from = at + heading * heading.dot(world.actors.body.at[row] - at);
                self.note(ctx, DangerZone { from, heading, length: 0.0, width: splash, harm });
            }
            if self.bullets.len() < MAX_TRACKED && !ctx.sim.map().wall_near(at, at + heading * ahead) {
                self.bullets.push(IncomingBullet { at, velocity: heading * speed, harm });
            }
        }
    }

    fn note_guns(&mut self, ctx: BotContext) {
        /// A gun that would take less than this share of the warden's health is not worth a detour.
        const NEGLIGIBLE: f32 = 0.2;
        let (world, guns) = (ctx.sim.world(), &ctx.sim.world().guns);
        for index in
            (0..guns.len()).filter(|&index| !matches!(guns.status[index], GunStatus::Idle | GunStatus::Silenced))
        {
            let owner = world.actors.row(guns.owner[index]).filter(|&row| ctx.is_on_screen(world.actors.body.at[row]));
            let Some((row, gun)) =
                owner.and_then(|row| Some((row, ctx.level[world.actors.tags.kind[row]].gun.as_ref()?)))
            else {
                continue;
            };
            let (weapon, harm) = (&ctx.level[gun.weapon], harm(ctx, gun.weapon));
            let holds_for_us = guns.status[index] == GunStatus::Held(world.actors.tags.id[ctx.row]);
            let is_heavy = harm > NEGLIGIBLE * world.actors.health.left(ctx.row);
            let is_careless = ctx.sim.boost(row).forbids.contains(Bans::HOLDING_FIRE);
            if !holds_for_us && !is_heavy && !is_careless {
                continue;
            }
            let harm = (harm * BAD_TIMING).max(IN_THE_WAY) * ctx.limits.dodge;
            let (from, heading, length) =
                (world.actors.body.at[row], guns.aim[index], weapon.flight_distance(&ctx.sim.boost(row)));
            self.note(ctx, DangerZone { from, heading, length, width: 0.2, harm });
            if let Some(row) = guns.target[index].and_then(|id| world.actors.row(id)).filter(|_| weapon.splash > 0.0) {
                self.note(
                    ctx,
                    DangerZone { from: world.actors.body.at[row], heading, length: 0.0, width: weapon.splash, harm },
                );
            }
        }
    }

    fn note(&mut self, ctx: BotContext, zone: DangerZone) {
        if self.swept.len() < MAX_TRACKED && zone.gap(ctx.at) < CONCERN_DISTANCE {
            self.swept.push(zone);
        }
    }
}

impl DangerZone {
    fn gap(&self, at: Vec2) -> f32 {
        at.distance(self.from + self.heading * self.heading.dot(at - self.from).clamp(0.0, self.length)) - self.width
    }
}

fn harm(ctx: BotContext, weapon: WeaponId) -> f32 {
    let warden = &ctx.level[ctx.sim.world().actors.tags.kind[ctx.row]];
    let burn = |health: &Health, burn: Burn| health.burn_damage(burn.per_second * burn.seconds, burn.damage_type);
    let weapon = &ctx.level[weapon];
    warden.health.as_ref().map_or(0.0, |it| harm_of(weapon, it) + weapon.burn.map_or(0.0, |lit| burn(it, lit)))
}

/// 1 for what would touch the warden, fading to 0.
fn fear(ctx: BotContext, distance: f32) -> f32 {
    (1.0 - (distance - ctx.sim.world().actors.body.radius[ctx.row]) / GRAZE).clamp(0.0, 1.0)
}
