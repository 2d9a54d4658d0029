//! How one weapon is drawn: the gun in the hand, and its round in flight.

use super::Part;
use super::outfit::picture;
use crate::content::Weapon;
use crate::view::atlas::Picture;
use crate::view::palette::{FIRE, FROST, HALO, HEX, LANTERN, Rgb, WHITE};
use crate::view::sprite::Sprite;
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct Arms {
    pub gun: Option<Part>,
    pub round: Sprite,
    /// Of its glow, its flash and its blast.
    pub colour: Rgb,
    pub flight: Flight,
    /// From 0 to 1: how hard a shot kicks.
    pub heft: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    /// Leaves a tracer, and a casing behind.
    Lead,
    Shaft,
    Flame,
    Spell,
}

impl Arms {
    pub(super) fn of(weapon: &Weapon) -> Self {
        let usual = match weapon {
            Weapon { homing: Some(_), .. } => "wisp",
            Weapon { slow: Some(_), .. } => "frost",
            Weapon { burn: Some(_), .. } => "flame",
            _ if weapon.splash > 0.0 => "shell",
            _ if weapon.pellets > 1 => "pellet",
            _ => "bullet",
        };
        let name = weapon.round.sprite.as_deref().filter(|name| picture(name, "round_").is_some()).unwrap_or(usual);
        let (colour, flight) = match name.trim_start_matches("round_") {
            "bullet" | "pellet" => ([255, 200, 110], Flight::Lead),
            "bolt" => ([225, 230, 255], Flight::Shaft),
            "shell" => (LANTERN, Flight::Shaft),
            "flame" => (FIRE, Flight::Flame),
            "frost" => (FROST, Flight::Spell),
            "wisp" => ([130, 255, 220], Flight::Spell),
            "hex" => (HEX, Flight::Spell),
            _ => (HALO, Flight::Spell),
        };
        let (look, round) = (&weapon.look, &weapon.round);
        let tinted = (round.tint != WHITE).then_some(round.tint);
        let gun = look.sprite.as_deref().and_then(|name| picture(name, "gun_")).or(Picture::find("gun_revolver"));
        Self {
            gun: gun.map(|gun| Part::of(gun, look, look.scale)),
            round: picture(name, "round_")
                .unwrap_or(Picture::BLANK)
                .at(Vec2::ZERO)
                .scaled(round.scale)
                .tinted(round.tint),
            colour: round.light.map(|light| light.color).or(tinted).unwrap_or(colour),
            flight,
            heft: (weapon.reload * 1.3).clamp(0.1, 1.0),
        }
    }
}
