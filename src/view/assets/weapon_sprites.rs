//! How one weapon is drawn: the gun in the hand, and its bullet in flight.

use super::attachment::Attachment;
use super::pictures::Pictures;
use crate::content::Weapon;
use crate::view::palette::{DUST, FIRE, FROST, HALO, HEX, LANTERN, Rgb, WHITE};
use crate::view::render::{Picture, Sprite};
use glam::{Vec2, vec2};

/// The longer sides of a pack's pictures, in tiles.
const OWN_GUN: f32 = 0.7;
const OWN_ROUND: f32 = 0.45;

#[derive(Clone, Debug)]
pub struct WeaponSprites {
    pub gun: Option<Attachment>,
    /// Whether its look names the gun, which is otherwise a revolver.
    pub has_named_gun: bool,
    pub bullet: Sprite,
    /// Whether the bullet is a pack's picture.
    pub has_own_bullet: bool,
    /// Of its glow, its flash and its blast.
    pub colour: Rgb,
    pub style: BulletStyle,
    /// From 0 to 1: how hard a shot kicks.
    pub kick: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BulletStyle {
    /// Leaves a tracer, and a casing behind.
    Tracer,
    /// A bolt or a shell.
    Solid,
    /// The edge of a swing, which has no flash and no trail.
    Swipe,
    Flame,
    Magic,
}

impl WeaponSprites {
    pub(super) fn of(weapon: &Weapon, pictures: &Pictures) -> Self {
        let usual = match weapon {
            Weapon { homing: Some(_), .. } => "wisp",
            Weapon { slow: Some(_), .. } => "frost",
            Weapon { burn: Some(_), .. } => "flame",
            _ if weapon.splash > 0.0 => "shell",
            _ if weapon.pellets > 1 => "pellet",
            _ => "bullet",
        };
        let named = weapon.round.sprite.as_deref();
        let own_round = named.and_then(|name| pictures.own_with_prefix(name, "round_"));
        let name = named.filter(|name| pictures.with_prefix(name, "round_").is_some()).unwrap_or(usual);
        let (colour, style) = match name.trim_start_matches("round_") {
            "bullet" | "pellet" => ([255, 200, 110], BulletStyle::Tracer),
            "bolt" => ([225, 230, 255], BulletStyle::Solid),
            "nail" => ([170, 150, 120], BulletStyle::Solid),
            "swipe" => (DUST, BulletStyle::Swipe),
            "shell" => (LANTERN, BulletStyle::Solid),
            "flame" => (FIRE, BulletStyle::Flame),
            "frost" => (FROST, BulletStyle::Magic),
            "wisp" => ([130, 255, 220], BulletStyle::Magic),
            "hex" => (HEX, BulletStyle::Magic),
            _ => (HALO, BulletStyle::Magic),
        };
        let (look, bullet) = (&weapon.look, &weapon.round);
        let tinted = (bullet.tint != WHITE).then_some(bullet.tint);
        let gun = look.sprite.as_deref().and_then(|name| {
            pictures.own_with_prefix(name, "gun_").map(held).or_else(|| pictures.with_prefix(name, "gun_"))
        });
        Self {
            gun: gun.or(pictures.find("gun_revolver")).map(|gun| Attachment::of(gun, look, look.scale)),
            has_named_gun: gun.is_some(),
            has_own_bullet: own_round.is_some(),
            bullet: own_round
                .map(|own| own.scaled(OWN_ROUND).centred())
                .or_else(|| pictures.with_prefix(name, "round_"))
                .unwrap_or(Picture::BLANK)
                .at(Vec2::ZERO)
                .scaled(bullet.scale)
                .tinted(bullet.tint),
            colour: bullet.light.map(|light| light.color).or(tinted).unwrap_or(colour),
            style,
            kick: (weapon.reload * 1.3).clamp(0.1, 1.0),
        }
    }
}

/// A pack's picture of a gun, with its grip a quarter of the way along and its muzzle at the right.
fn held(gun: Picture) -> Picture {
    let gun = gun.scaled(OWN_GUN);
    Picture { pivot: gun.size * vec2(0.25, 0.5), mount: gun.size * vec2(0.75, 0.0), ..gun }
}
