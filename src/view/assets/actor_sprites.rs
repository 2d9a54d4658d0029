//! How one kind of actor is drawn: its poses, its size and its corpses.

use super::Part;
use super::outfit::{Outfit, stand_in};
use crate::content::{Components, Kind, Outline};
use crate::sim::DT;
use crate::view::atlas::Picture;
use crate::view::palette::Rgb;
use crate::view::sprite::Sprite;
use glam::{Vec2, vec2};
use std::ops::Range;

/// Figures keep some light of their own, so that the night is never murky.
pub const OWN_LIGHT: f32 = 0.35;
/// Slower than this, in tiles a second, a figure stands.
const STANDING: f32 = 0.2;
const POSES: usize = 4;
/// A figure keeps the size that it was drawn at while its body is this near to it.
const NEAR_ENOUGH: Range<f32> = 0.7..1.4;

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

impl Costume {
    pub(super) fn of(kind: &Kind, tier: usize) -> Self {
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
