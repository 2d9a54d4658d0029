//! The pictures that names stand for: a pack's own, and then the baked ones.

use super::atlas::{find_picture, numbered};
use super::pack_atlas::{Placed, lay_out};
use crate::content::Pack;
use crate::view::render::Picture;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Pictures {
    own: BTreeMap<String, Placed>,
}

impl Pictures {
    pub const BAKED: &Self = &Self { own: BTreeMap::new() };

    /// With the rows of pixels that go under the baked atlas.
    pub fn of(pack: &Pack) -> (Self, Vec<u8>) {
        let (own, page) = lay_out(&pack.pictures);
        (Self { own }, page)
    }

    /// A baked picture, or the pack's of that name in the same size and place.
    pub fn find(&self, name: &str) -> Option<Picture> {
        let baked = find_picture(name)?;
        Some(self.own.get(name).map_or(baked, |own| Picture { rect: own.rect, ..baked }))
    }

    /// One of the pack's, with a longer side of one tile, standing on its lowest visible row.
    pub(super) fn own(&self, name: &str) -> Option<Picture> {
        let Placed { rect, foot } = *self.own.get(name)?;
        let pixels = vec2(rect[2].into(), rect[3].into());
        let size = pixels / pixels.max_element();
        Some(Picture { rect, size, pivot: size * vec2(0.5, foot), mount: Vec2::ZERO, radius: 0.0 })
    }

    /// The pack's walk cycle of this name, or else its still picture.
    pub(super) fn own_poses(&self, name: &str) -> Option<Vec<Picture>> {
        let cycle = numbered(&format!("{name}.walk"), |name| self.own(name));
        if cycle.is_empty() { Some(vec![self.own_with_prefix(name, "")?]) } else { Some(cycle) }
    }

    /// A baked picture by its whole name or without its prefix. The `likely` prefix settles a name that several share.
    pub(super) fn with_prefix(&self, name: &str, likely: &str) -> Option<Picture> {
        prefixed(name, likely).find_map(|name| self.find(&name))
    }

    /// The same among the pack's, where the first pose of a walk cycle will also do.
    pub(super) fn own_with_prefix(&self, name: &str, likely: &str) -> Option<Picture> {
        prefixed(name, likely).chain([format!("{name}.walk0")]).find_map(|name| self.own(&name))
    }
}

fn prefixed<'a>(name: &'a str, likely: &'a str) -> impl Iterator<Item = String> + 'a {
    [likely, "", "gun_", "pickup_", "boon_", "round_", "icon_"].into_iter().map(move |prefix| format!("{prefix}{name}"))
}
