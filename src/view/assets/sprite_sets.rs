//! What each kind, weapon, pickup and buff of a level looks like: the names in its `look`, resolved once to sprites.

use super::actor_sprites::ActorSprites;
use super::buff_sprites::BuffSprites;
use super::picture_set::upgrade_tiers;
use super::pictures::Pictures;
use super::weapon_sprites::WeaponSprites;
use crate::content::{BuffId, KindId, Level, Look, PickupId, WeaponId};
use crate::view::render::{Picture, Sprite};
use glam::Vec2;
use std::ops::Index;

/// The longer side of a pack's picture of a pickup, in tiles.
const OWN_PICKUP: f32 = 0.6;

pub struct SpriteSets {
    pub actors: Vec<ActorSprites>,
    weapons: Vec<WeaponSprites>,
    pickups: Vec<Sprite>,
    buffs: Vec<BuffSprites>,
}

impl SpriteSets {
    pub fn of(level: &Level, pictures: &Pictures) -> Self {
        let pickup = |look: &Look| {
            let named = look.sprite.as_deref().and_then(|name| {
                let own = pictures.own_with_prefix(name, "pickup_").map(|own| own.scaled(OWN_PICKUP).centred());
                own.or_else(|| pictures.with_prefix(name, "pickup_"))
            });
            let picture = named.or(pictures.find("icon_star")).unwrap_or(Picture::BLANK);
            picture.at(Vec2::ZERO).scaled(look.scale).tinted(look.tint)
        };
        Self {
            actors: level
                .kinds
                .iter()
                .zip(upgrade_tiers(level))
                .map(|(kind, tier)| ActorSprites::of(kind, tier, pictures))
                .collect(),
            weapons: level.weapons.iter().map(|weapon| WeaponSprites::of(weapon, pictures)).collect(),
            pickups: level.pickups.iter().map(|each| pickup(&each.look)).collect(),
            buffs: level.buffs.iter().map(|buff| BuffSprites::of(buff, pictures)).collect(),
        }
    }
}

impl Index<KindId> for SpriteSets {
    type Output = ActorSprites;

    fn index(&self, kind: KindId) -> &ActorSprites {
        &self.actors[kind.index()]
    }
}

impl Index<WeaponId> for SpriteSets {
    type Output = WeaponSprites;

    fn index(&self, weapon: WeaponId) -> &WeaponSprites {
        &self.weapons[weapon.index()]
    }
}

impl Index<PickupId> for SpriteSets {
    type Output = Sprite;

    fn index(&self, pickup: PickupId) -> &Sprite {
        &self.pickups[pickup.index()]
    }
}

impl Index<BuffId> for SpriteSets {
    type Output = BuffSprites;

    fn index(&self, buff: BuffId) -> &BuffSprites {
        &self.buffs[buff.index()]
    }
}
