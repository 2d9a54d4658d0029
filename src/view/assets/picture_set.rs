//! What the names in a `look` stand for in the atlas.

use crate::content::{Kind, Level, Look, Outline};
use crate::view::atlas::Picture;

const TIERS: usize = 3;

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
pub(super) fn picture(name: &str, likely: &str) -> Option<Picture> {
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

/// Each kind's place in its chain of upgrades, from 1.
pub(super) fn tiers(level: &Level) -> Vec<usize> {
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

pub(super) fn stand_in(kind: &Kind) -> &'static str {
    match kind.body.map(|body| body.outline) {
        _ if kind.speed.is_none() && kind.gun.is_some() && kind.mind.is_none() => "sentry",
        Some(Outline::Box { .. }) if kind.speed.is_none() => "crate",
        _ => "stand_in",
    }
}
