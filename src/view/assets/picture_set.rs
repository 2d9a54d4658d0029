//! Resolves the names in a `look` to pictures of the atlas, with a fallback for a kind that names none.

use super::atlas::numbered;
use super::pictures::Pictures;
use crate::content::{Kind, Level, Look, Outline};
use crate::view::render::Picture;
use glam::Vec2;
use macroquad::math::Rect;

const TIERS: usize = 3;

/// What a name in a `look` stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum PictureSet {
    Walker(Vec<Picture>),
    Tower { base: Picture, head: Picture },
    Still(Picture),
}

impl PictureSet {
    /// `tier`, from 1, is for a tower whose name gives none.
    pub fn find(pictures: &Pictures, name: &str, tier: usize) -> Option<Self> {
        if let Some(poses) = pictures.own_poses(name) {
            return Some(Self::Walker(poses));
        }
        let walker =
            || Some(numbered(&format!("{name}.walk"), |name| pictures.find(name))).filter(|poses| !poses.is_empty());
        let tower = || {
            let (stem, tier) =
                name.split_once(".tier").map_or((name, tier.to_string()), |(stem, tier)| (stem, tier.into()));
            let part = |part| pictures.find(&format!("{stem}_{part}.tier{tier}"));
            Some(Self::Tower { base: part("base")?, head: part("head")? })
        };
        walker().map(Self::Walker).or_else(tower).or_else(|| pictures.with_prefix(name, "").map(Self::Still))
    }

    /// Where each picture goes and where it is in the atlas, as large as fits in the middle of `within`.
    pub fn lay_out(&self, within: Rect) -> Vec<(Rect, Rect)> {
        // Each picture, with its top left corner from the set's pivot.
        let parts: &[(&Picture, Vec2)] = match self {
            Self::Walker(poses) => &[(&poses[0], -poses[0].pivot)],
            Self::Still(picture) => &[(picture, -picture.pivot)],
            Self::Tower { base, head } => &[(base, -base.pivot), (head, base.mount - head.pivot)],
        };
        let low = parts.iter().fold(Vec2::INFINITY, |low, (_, corner)| low.min(*corner));
        let high = parts.iter().fold(Vec2::NEG_INFINITY, |high, (picture, corner)| high.max(*corner + picture.size));
        let scale = (Vec2::new(within.w, within.h) / (high - low)).min_element();
        let place = |(picture, corner): &(&Picture, Vec2)| {
            let at = Vec2::from(within.center().to_array()) + (*corner - low.midpoint(high)) * scale;
            let ([left, top, width, height], size) = (picture.rect.map(f32::from), picture.size * scale);
            (Rect::new(at.x, at.y, size.x, size.y), Rect::new(left, top, width, height))
        };
        parts.iter().map(place).collect()
    }
}

/// The picture of a `look` for a menu. One of the level's kinds is shown as it is drawn in play.
pub fn icon_for(pictures: &Pictures, look: &Look, level: Option<&Level>) -> Option<PictureSet> {
    let kind = level.and_then(|level| {
        level.kinds.iter().zip(upgrade_tiers(level)).find(|(kind, _)| std::ptr::eq(&kind.look, look))
    });
    let (otherwise, tier) = kind.map_or(("icon_star", 1), |(kind, tier)| (fallback_name(kind), tier));
    look.sprite.as_deref().into_iter().chain([otherwise]).find_map(|name| PictureSet::find(pictures, name, tier))
}

/// Each kind's place in its chain of upgrades, from 1.
pub(super) fn upgrade_tiers(level: &Level) -> Vec<usize> {
    let mut tiers = vec![1; level.kinds.len()];
    for _ in 1..TIERS {
        for (from, kind) in level.kinds.iter().enumerate() {
            for to in kind.upgrades() {
                tiers[to.index()] = tiers[to.index()].max(tiers[from] + 1).min(TIERS);
            }
        }
    }
    tiers
}

pub(super) fn fallback_name(kind: &Kind) -> &'static str {
    match kind.body.map(|body| body.outline) {
        _ if kind.speed.is_none() && kind.gun.is_some() && kind.mind.is_none() => "sentry",
        Some(Outline::Box { .. }) if kind.speed.is_none() => "crate",
        _ => "stand_in",
    }
}
