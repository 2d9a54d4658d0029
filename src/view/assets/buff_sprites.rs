//! How a buff is shown on whoever has it, as a trait or for a while.

use super::pictures::Pictures;
use crate::content::{Bans, Buff};
use crate::view::palette::Rgb;
use crate::view::render::Sprite;
use glam::Vec2;

/// The longer side of a badge, in tiles.
pub const BADGE_SIZE: f32 = 0.44;

#[derive(Clone, Copy, Debug)]
pub struct BuffSprites {
    pub badge: Option<Sprite>,
    /// Without one of its own, it takes that of its holder's side.
    pub colour: Option<Rgb>,
    pub affliction: Option<Affliction>,
}

/// How a buff harms its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affliction {
    Silences,
    Exposes,
    Hobbles,
}

impl BuffSprites {
    pub(super) fn of(buff: &Buff, pictures: &Pictures) -> Self {
        let name = buff.look.sprite.as_deref();
        let picture =
            name.and_then(|name| pictures.own_with_prefix(name, "boon_").or(pictures.with_prefix(name, "boon_")));
        let badge =
            picture.map(|picture| picture.centred().at(Vec2::ZERO).scaled(BADGE_SIZE / picture.size.max_element()));
        let affliction = match buff.boost {
            boost if boost.forbids.contains(Bans::FIRING) => Some(Affliction::Silences),
            boost if boost.harm > 1.0 => Some(Affliction::Exposes),
            boost if boost.speed < 1.0 => Some(Affliction::Hobbles),
            _ => None,
        };
        Self {
            badge: badge.map(|badge| badge.tinted(buff.look.tint).unlit(1.0)),
            colour: buff.look.light.map(|light| light.color).or(name.and_then(colour_of)),
            affliction,
        }
    }
}

/// The main colour of one of the game's own badges.
fn colour_of(picture: &str) -> Option<Rgb> {
    Some(match picture.strip_prefix("trait_")? {
        "ironclad" => [213, 226, 240],
        "swift" => [90, 255, 240],
        "mending" => [92, 240, 122],
        "volatile" => [255, 110, 41],
        "teeming" => [255, 176, 192],
        "smothering" => [240, 200, 80],
        "flickering" => [180, 140, 255],
        "spiteful" => [255, 63, 176],
        "doused" => [104, 112, 255],
        "marked" => [255, 58, 74],
        _ => return None,
    })
}
