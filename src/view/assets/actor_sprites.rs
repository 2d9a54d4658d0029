//! How one kind of actor is drawn: its poses, its size and its corpses.

use super::attachment::Attachment;
use super::own_figure::{fitted, laid_down, waddle};
use super::picture_set::{PictureSet, fallback_name};
use super::pictures::Pictures;
use crate::content::{Components, FactionId, Kind, Outline};
use crate::sim::DT;
use crate::view::palette::Rgb;
use crate::view::render::{Picture, Sprite};
use glam::{Vec2, vec2};
use std::ops::Range;

/// Actors are partly unlit, so that they can be made out in the dark.
pub const SELF_LIGHT: f32 = 0.55;
/// Slower than this, in tiles a second, an actor stands still.
const STANDING: f32 = 0.2;
const POSES: usize = 4;
/// A picture keeps the size that it was drawn at while its body is this near to it.
const NEAR_ENOUGH: Range<f32> = 0.7..1.4;

#[derive(Clone, Debug)]
pub struct ActorSprites {
    /// Facing right, then left.
    poses: [[Sprite; POSES]; 2],
    /// In 256ths of a pose for each tick.
    pace: u32,
    /// How far below its centre it stands, so that the picture covers the hitbox.
    pub feet: f32,
    pub height: f32,
    pub width: f32,
    pub walks: bool,
    /// Whether it is a pack's picture, which holds no gun unless the weapon names one.
    pub is_own: bool,
    /// Needs no more than one sprite, so the batch's tight loop can draw it.
    pub is_single_sprite: bool,
    /// Whether it wears its traits over its head. A warden's and a tower's are for the menus.
    pub is_elite: bool,
    /// A friend that walks and cannot be hurt. It shines, or a thrall would pass for the ghoul that it was.
    pub is_spirit: bool,
    /// Whether its jumps are under the ground.
    pub burrows: bool,
    /// On the ground, under everyone's feet.
    pub lies_flat: bool,
    /// From its feet to its hand, or to where its head is attached.
    pub mount: Vec2,
    pub head: Option<Attachment>,
    /// Shown while its body is switched off.
    pub open: Option<Sprite>,
    /// Face up, then face down.
    pub corpses: [Sprite; 2],
    /// The colour of its blood or splinters.
    pub gore: Rgb,
    pub bleeds: bool,
}

impl ActorSprites {
    pub(super) fn of(kind: &Kind, tier: usize, pictures: &Pictures) -> Self {
        let look = &kind.look;
        let named = look.sprite.as_deref().filter(|name| PictureSet::find(pictures, name, tier).is_some());
        let name = named.unwrap_or(fallback_name(kind));
        let own = pictures.own_poses(name).map(|poses| fitted(&poses, kind));
        let (poses, head, walks) = match (&own, PictureSet::find(pictures, name, tier)) {
            (Some(own), _) => (own.clone(), None, kind.speed.is_some()),
            (_, Some(PictureSet::Walker(poses))) => (poses, None, true),
            (_, Some(PictureSet::Tower { base, head })) => (vec![base], Some(head), false),
            (_, Some(PictureSet::Still(picture))) => (vec![picture], None, false),
            (_, None) => (vec![Picture::BLANK], None, false),
        };
        let first = poses[0];
        let scale = if own.is_some() { Vec2::splat(look.scale) } else { fit(kind, &first, walks) };
        let sprite_of = |picture: &Picture| picture.at(Vec2::ZERO).stretched(scale).tinted(look.tint);
        let pose = |step: usize| match poses.len() {
            1 => waddle(sprite_of(&first), step),
            count => sprite_of(&poses[if count > POSES { step * count / POSES } else { step % count }]),
        };
        let corpse = |named: Option<&String>, sides: [&str; 2], angle| {
            let side = first.size.max_element();
            let named =
                named.and_then(|name| pictures.find(name).or(pictures.own(name).map(|own| own.scaled(side).centred())));
            let mut names = sides.iter().map(|side| format!("{name}.{side}"));
            let picture = named.or_else(|| match own {
                Some(_) => Some(names.find_map(|name| pictures.own(&name))?.scaled(side).centred()),
                None => names.find_map(|name| pictures.find(&name)),
            });
            picture.map_or(laid_down(sprite_of(&first.centred()), angle), |picture| sprite_of(&picture))
        };
        let corpses = kind.corpse.as_ref();
        let open = match own {
            Some(_) => pictures.own(&format!("{name}_open")).map(|open| Picture { rect: open.rect, ..first }),
            None => pictures.find(&format!("{name}_open")),
        };
        let stride = (first.size.x * scale.x).clamp(0.5, 3.0);
        let gore = gore(name, walks);
        let special = Components::GUN | Components::CONTROL | Components::HOSTAGE | Components::AURA;
        let has_shield = kind.health.as_ref().is_some_and(|health| health.shield > 0.0);
        let is_elite = !kind.traits.is_empty() && kind.control.is_none() && kind.build.is_none();
        let is_spirit = kind.walks() && kind.health.is_none() && kind.faction == FactionId::PLAYER;
        let (burrows, lies_flat) = (name == "burrower", matches!(name, "snare" | "fire_patch"));
        let stands_out = look.light.is_some() || look.boss || has_shield || is_elite || is_spirit || burrows;
        // A cast shadow starts at the feet, and not everything stands on them.
        let upright =
            |step| if kind.flies || is_spirit || lies_flat { pose(step) } else { pose(step).casting_shadow() };
        Self {
            poses: [false, true].map(|left| std::array::from_fn(|step| upright(step).mirrored(left).unlit(SELF_LIGHT))),
            pace: ((4.0 + 1.8 * kind.speed.unwrap_or(0.0) / stride).min(15.0) * 256.0 * DT) as u32,
            feet: if walks { (0.95 * first.radius).max(0.15).min(0.4 * first.pivot.y) * scale.y } else { 0.0 },
            height: head.map_or(first.pivot.y, |head| head.pivot.y - first.mount.y) * scale.y,
            width: first.size.x * scale.x,
            walks,
            is_own: own.is_some(),
            is_single_sprite: walks && !stands_out && !kind.flies && !kind.components.intersects(special),
            is_elite,
            is_spirit,
            burrows,
            lies_flat,
            mount: first.mount * scale,
            head: head.map(|head| Attachment::of(head, look, look.scale)),
            open: open.map(|open| sprite_of(&open)),
            corpses: [
                corpse(corpses.and_then(|named| named.face_up.as_ref()), ["face_up", "face_down"], 1.5),
                corpse(corpses.and_then(|named| named.face_down.as_ref()), ["face_down", "face_up"], -1.5),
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
    pub fn pose(&self, animation_tick: u32, slot: u32, velocity: Vec2, facing: Vec2) -> &Sprite {
        let step = (animation_tick * self.pace).wrapping_add(slot.wrapping_mul(371)) / 256;
        let is_moving = velocity.length_squared() > STANDING * STANDING;
        // The bias keeps one that walks straight up or down from flipping at every step.
        &self.poses[usize::from(facing.x < -0.15)][(step * u32::from(is_moving)) as usize % POSES]
    }

    /// From its centre to where its gun or head is attached.
    pub fn socket(&self, facing: Vec2) -> Vec2 {
        vec2(self.mount.x * if self.walks { facing.x.signum() } else { 1.0 }, self.mount.y + self.feet)
    }

    /// From its centre to the drawn muzzle of an attachment.
    pub fn muzzle(&self, part: &Attachment, facing: Vec2) -> Vec2 {
        self.socket(facing) + facing.rotate(part.muzzle * vec2(1.0, facing.x.signum()))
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

/// The colour of a picture's blood or splinters, and whether it leaves a decal.
fn gore(name: &str, walks: bool) -> (Rgb, bool) {
    match name {
        "bone_knight" | "lich" => ([226, 220, 196], false),
        "wraith" | "banshee" | "shade" => ([150, 220, 240], false),
        "gargoyle" => ([150, 156, 170], false),
        "effigy" => ([222, 184, 100], false),
        "carrion_queen" => ([52, 44, 78], false),
        "sodden" | "burrower" => ([104, 82, 52], true),
        "ghoul" | "shambler" | "bloat" | "grub" | "bomber" | "sexton" => ([104, 150, 52], true),
        _ if walks => ([150, 26, 44], true),
        _ => ([168, 124, 78], false),
    }
}
