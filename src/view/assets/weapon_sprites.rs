//! How one weapon is drawn: the gun in the hand, and its bullet in flight.

use super::atlas::find_picture;
use super::attachment::Attachment;
use super::picture_set::find_with_prefix;
use crate::content::Weapon;
use crate::view::palette::{FIRE, FROST, HALO, HEX, LANTERN, Rgb, WHITE};
use crate::view::render::{Picture, Sprite};
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct WeaponSprites {
    pub gun: Option<Attachment>,
    pub bullet: Sprite,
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
    Flame,
    Magic,
}

impl WeaponSprites {
    pub(super) fn of(weapon: &Weapon) -> Self {
        let usual = match weapon {
            Weapon { homing: Some(_), .. } => "wisp",
            Weapon { slow: Some(_), .. } => "frost",
            Weapon { burn: Some(_), .. } => "flame",
            _ if weapon.splash > 0.0 => "shell",
            _ if weapon.pellets > 1 => "pellet",
            _ => "bullet",
        };
        let name =
            weapon.round.sprite.as_deref().filter(|name| find_with_prefix(name, "round_").is_some()).unwrap_or(usual);
        let (colour, style) = match name.trim_start_matches("round_") {
            "bullet" | "pellet" => ([255, 200, 110], BulletStyle::Tracer),
            "bolt" => ([225, 230, 255], BulletStyle::Solid),
            "shell" => (LANTERN, BulletStyle::Solid),
            "flame" => (FIRE, BulletStyle::Flame),
            "frost" => (FROST, BulletStyle::Magic),
            "wisp" => ([130, 255, 220], BulletStyle::Magic),
            "hex" => (HEX, BulletStyle::Magic),
            _ => (HALO, BulletStyle::Magic),
        };
        let (look, bullet) = (&weapon.look, &weapon.round);
        let tinted = (bullet.tint != WHITE).then_some(bullet.tint);
        let gun =
            look.sprite.as_deref().and_then(|name| find_with_prefix(name, "gun_")).or(find_picture("gun_revolver"));
        Self {
            gun: gun.map(|gun| Attachment::of(gun, look, look.scale)),
            bullet: find_with_prefix(name, "round_")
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
