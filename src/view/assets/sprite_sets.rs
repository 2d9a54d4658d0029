//! What each kind, weapon and pickup of a level looks like: the names in its `look`, resolved once to sprites.

mod arms;
mod costume;
mod outfit;

pub use arms::Flight;
pub use costume::OWN_LIGHT;
pub use outfit::{Outfit, portrait};

use super::atlas::Picture;
use super::sprite::Sprite;
use crate::content::{KindId, Level, Look, PickupId, WeaponId};
use arms::Arms;
use costume::Costume;
use glam::Vec2;
use outfit::{picture, tiers};
use std::ops::Index;

/// A part that rides on a figure: a gun in the hand, or a tower's head.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub sprite: Sprite,
    /// From its pivot to its muzzle, when it points right. A part without one stays upright.
    pub muzzle: Vec2,
}

impl Part {
    fn of(picture: Picture, look: &Look, scale: f32) -> Self {
        Self { sprite: picture.at(Vec2::ZERO).scaled(scale).tinted(look.tint), muzzle: picture.mount * scale }
    }
}

pub struct Wardrobe {
    pub costumes: Vec<Costume>,
    arms: Vec<Arms>,
    pickups: Vec<Sprite>,
}

impl Wardrobe {
    pub fn of(level: &Level) -> Self {
        let pickup = |look: &Look| {
            let named = look.sprite.as_deref().and_then(|name| picture(name, "pickup_"));
            let picture = named.or(Picture::find("icon_star")).unwrap_or(Picture::BLANK);
            picture.at(Vec2::ZERO).scaled(look.scale).tinted(look.tint)
        };
        Self {
            costumes: level.kinds.iter().zip(tiers(level)).map(|(kind, tier)| Costume::of(kind, tier)).collect(),
            arms: level.weapons.iter().map(Arms::of).collect(),
            pickups: level.pickups.iter().map(|each| pickup(&each.look)).collect(),
        }
    }
}

impl Index<KindId> for Wardrobe {
    type Output = Costume;

    fn index(&self, kind: KindId) -> &Costume {
        &self.costumes[kind.index()]
    }
}

impl Index<WeaponId> for Wardrobe {
    type Output = Arms;

    fn index(&self, weapon: WeaponId) -> &Arms {
        &self.arms[weapon.index()]
    }
}

impl Index<PickupId> for Wardrobe {
    type Output = Sprite;

    fn index(&self, pickup: PickupId) -> &Sprite {
        &self.pickups[pickup.index()]
    }
}
