//! What each kind, weapon and pickup of a level looks like: the names in its `look`, resolved once to sprites.

use super::atlas::Picture;
use super::palette::{FIRE, FROST, HALO, HEX, LANTERN, Rgb, WHITE};
use super::sprite::Sprite;
use crate::content::{Components, Kind, KindId, Level, Look, Outline, PickupId, Weapon, WeaponId};
use crate::sim::DT;
use glam::{Vec2, vec2};
use std::ops::{Index, Range};

/// Figures keep some light of their own, so that the night is never murky.
pub const OWN_LIGHT: f32 = 0.35;
/// Slower than this, in tiles a second, a figure stands.
const STANDING: f32 = 0.2;
const POSES: usize = 4;
const TIERS: usize = 3;
/// A figure keeps the size that it was drawn at while its body is this near to it.
const NEAR_ENOUGH: Range<f32> = 0.7..1.4;

/// What a name in a `look` stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Outfit {
    Walker(Vec<Picture>),
    Tower { base: Picture, head: Picture },
    Still(Picture),
}

impl Outfit {
    /// `tier`, from 1, is for a tower whose name gives none.
    pub fn find(name: &str, tier: usize) -> Option<Self> {
        let walker = || Some(Picture::numbered(&format!("{name}.walk"))).filter(|poses| !poses.is_empty());
        let tower = || {
            let (stem, tier) =
                name.split_once(".tier").map_or((name, tier.to_string()), |(stem, tier)| (stem, tier.into()));
            let part = |part| Picture::find(&format!("{stem}_{part}.tier{tier}"));
            Some(Self::Tower { base: part("base")?, head: part("head")? })
        };
        walker().map(Self::Walker).or_else(tower).or_else(|| picture(name, "").map(Self::Still))
    }
}

/// A picture by its whole name or without its prefix. The `likely` prefix settles a name that several share.
fn picture(name: &str, likely: &str) -> Option<Picture> {
    [likely, "", "gun_", "pickup_", "boon_", "round_", "icon_"]
        .iter()
        .find_map(|prefix| Picture::find(&format!("{prefix}{name}")))
}

/// The picture of a `look` for a menu. One of the level's kinds is shown as it stands in the field.
pub fn portrait(look: &Look, level: Option<&Level>) -> Option<Outfit> {
    let kind =
        level.and_then(|level| level.kinds.iter().zip(tiers(level)).find(|(kind, _)| std::ptr::eq(&kind.look, look)));
    let (otherwise, tier) = kind.map_or(("icon_star", 1), |(kind, tier)| (stand_in(kind), tier));
    look.sprite.as_deref().and_then(|name| Outfit::find(name, tier)).or_else(|| Outfit::find(otherwise, tier))
}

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

#[derive(Clone, Debug)]
pub struct Costume {
    /// Facing right, then left.
    poses: [[Sprite; POSES]; 2],
    /// In 256ths of a pose for each beat.
    pace: u32,
    /// How far below its centre it stands, so that the picture covers the hitbox.
    pub feet: f32,
    pub height: f32,
    pub width: f32,
    pub walks: bool,
    /// Needs no more than one sprite, so the crowd's tight loop can draw it.
    pub is_plain: bool,
    /// From its feet to its hand, or to the seat of its head.
    pub mount: Vec2,
    pub head: Option<Part>,
    /// Shown while its body is switched off.
    pub open: Option<Sprite>,
    /// Face up, then face down.
    pub corpses: [Sprite; 2],
    /// The colour of what a hit knocks out of it.
    pub gore: Rgb,
    pub bleeds: bool,
}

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

#[derive(Default)]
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

/// Each kind's place in its chain of upgrades, from 1.
fn tiers(level: &Level) -> Vec<usize> {
    let mut tiers = vec![1; level.kinds.len()];
    for _ in 1..TIERS {
        for (from, kind) in level.kinds.iter().enumerate() {
            if let Some(to) = kind.build.as_ref().and_then(|build| build.upgrades_to) {
                tiers[to.index()] = tiers[to.index()].max(tiers[from] + 1).min(TIERS);
            }
        }
    }
    tiers
}

impl Costume {
    fn of(kind: &Kind, tier: usize) -> Self {
        let look = &kind.look;
        let named = look.sprite.as_deref().filter(|name| Outfit::find(name, tier).is_some());
        let name = named.unwrap_or(stand_in(kind));
        let (poses, head, walks) = match Outfit::find(name, tier).unwrap_or(Outfit::Still(Picture::BLANK)) {
            Outfit::Walker(poses) => (poses, None, true),
            Outfit::Tower { base, head } => (vec![base], Some(head), false),
            Outfit::Still(picture) => (vec![picture], None, false),
        };
        let first = poses[0];
        let scale = fit(kind, &first, walks);
        let dress = |picture: &Picture| picture.at(Vec2::ZERO).stretched(scale).tinted(look.tint);
        let corpse = |own: Option<&String>, side: &str, angle| {
            let picture = own.and_then(|own| Picture::find(own)).or_else(|| Picture::find(&format!("{name}.{side}")));
            picture.map_or(dress(&first).tinted([120; 3]).turned(angle), |picture| dress(&picture))
        };
        let own = kind.corpse.as_ref();
        let open = Picture::find(&format!("{name}_open")).map(|open| dress(&open));
        let stride = (first.size.x * scale.x).clamp(0.5, 3.0);
        let gore = gore(name, walks);
        let special = Components::GUN | Components::CONTROL | Components::HOSTAGE | Components::AURA;
        Self {
            poses: [false, true].map(|left| {
                std::array::from_fn(|pose| {
                    dress(&poses[pose % poses.len()]).mirrored(left).casting_shadow().unlit(OWN_LIGHT)
                })
            }),
            pace: ((4.0 + 1.8 * kind.speed.unwrap_or(0.0) / stride).min(15.0) * 256.0 * DT) as u32,
            feet: if walks { (0.95 * first.radius).max(0.15).min(0.4 * first.pivot.y) * scale.y } else { 0.0 },
            height: head.map_or(first.pivot.y, |head| head.pivot.y - first.mount.y) * scale.y,
            width: first.size.x * scale.x,
            walks,
            is_plain: walks && look.light.is_none() && !look.boss && !kind.components.intersects(special),
            mount: first.mount * scale,
            head: head.map(|head| Part::of(head, look, look.scale)),
            open,
            corpses: [
                corpse(own.and_then(|own| own.face_up.as_ref()), "face_up", 1.5),
                corpse(own.and_then(|own| own.face_down.as_ref()), "face_down", -1.5),
            ],
            gore: gore.0,
            bleeds: gore.1,
        }
    }

    pub fn still(&self) -> Sprite {
        self.poses[0][0]
    }

    /// The pose of its walk cycle. Each slot starts on another foot, so that a crowd does not march in step.
    #[inline]
    pub fn pose(&self, beat: u32, slot: u32, velocity: Vec2, facing: Vec2) -> &Sprite {
        let step = (beat * self.pace).wrapping_add(slot.wrapping_mul(371)) / 256;
        let is_moving = velocity.length_squared() > STANDING * STANDING;
        // The bias keeps one that walks straight up or down from flipping at every step.
        &self.poses[usize::from(facing.x < -0.15)][(step * u32::from(is_moving)) as usize % POSES]
    }

    /// From its centre to where its gun or head is seated.
    pub fn seat(&self, facing: Vec2) -> Vec2 {
        vec2(self.mount.x * if self.walks { facing.x.signum() } else { 1.0 }, self.mount.y + self.feet)
    }

    /// From its centre to the drawn muzzle of a part that it aims.
    pub fn muzzle(&self, part: &Part, facing: Vec2) -> Vec2 {
        self.seat(facing) + facing.rotate(part.muzzle * vec2(1.0, facing.x.signum()))
    }
}

fn stand_in(kind: &Kind) -> &'static str {
    match kind.body.map(|body| body.outline) {
        _ if kind.speed.is_none() && kind.gun.is_some() && kind.mind.is_none() => "sentry",
        Some(Outline::Box { .. }) if kind.speed.is_none() => "crate",
        _ => "stand_in",
    }
}

/// A `look` that gives no scale is fitted to the body, so that what is seen is what can be hit.
fn fit(kind: &Kind, picture: &Picture, walks: bool) -> Vec2 {
    match kind.body.map(|body| body.outline) {
        _ if kind.look.scale != 1.0 => Vec2::splat(kind.look.scale),
        Some(Outline::Box { size }) if !walks => size.max(Vec2::ONE),
        Some(Outline::Round { radius })
            if walks && picture.radius > 0.0 && !NEAR_ENOUGH.contains(&(radius / picture.radius)) =>
        {
            Vec2::splat((radius / picture.radius).max(0.3))
        }
        _ => Vec2::ONE,
    }
}

/// The colour of a picture's insides, and whether they stain.
fn gore(name: &str, walks: bool) -> (Rgb, bool) {
    match name {
        "bone_knight" | "lich" => ([226, 220, 196], false),
        "wraith" | "banshee" => ([150, 220, 240], false),
        "ghoul" | "shambler" | "bloat" | "grub" | "bomber" | "sexton" => ([104, 150, 52], true),
        _ if walks => ([150, 26, 44], true),
        _ => ([168, 124, 78], false),
    }
}

impl Arms {
    fn of(weapon: &Weapon) -> Self {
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
