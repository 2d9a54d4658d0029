//! The pictures of the baked atlas, found by name.

use super::indexed::paint;
use super::packed::unpack;
use crate::view::render::Picture;
use glam::{Vec2, vec2};

mod baked {
    include!(concat!(env!("OUT_DIR"), "/atlas.rs"));
}

pub use baked::{ATLAS_SIZE, BAKED_ROWS};

/// The whole texture as rows of RGBA, with premultiplied alpha: the baked rows, then those of a pack's `page`.
pub fn atlas_pixels(page: &[u8]) -> Vec<u8> {
    let [width, height] = ATLAS_SIZE.map(usize::from);
    let mut pixels = vec![0; width * height * 4];
    paint(&unpack(baked::ATLAS_LZMA), width, &mut pixels);
    pixels[width * usize::from(BAKED_ROWS) * 4..][..page.len()].copy_from_slice(page);
    pixels
}

pub fn find_picture(name: &str) -> Option<Picture> {
    let baked = &baked::SPRITES[baked::SPRITES.binary_search_by_key(&name, |sprite| sprite.name).ok()?];
    let tiles = |pixels: Vec2| pixels / baked::PIXELS_PER_TILE;
    Some(Picture {
        rect: baked.rect,
        size: tiles(vec2(baked.rect[2].into(), baked.rect[3].into())),
        pivot: tiles(baked.pivot.into()),
        mount: tiles(baked.mount.into()),
        radius: baked.radius,
    })
}

/// A sliver across the top of a ring, with the clear pixels on both sides: stretched, it is a line with smooth edges.
fn stroke_of_ring() -> Option<Picture> {
    let [left, top, width, _] = find_picture("ring")?.rect;
    Some(Picture { rect: [left + width / 2 - 1, top - 3, 2, 14], ..Picture::BLANK }.centred())
}

/// `stem0`, `stem1` and so on, as far as they go.
pub fn numbered(stem: &str, find: impl Fn(&str) -> Option<Picture>) -> Vec<Picture> {
    (0..).map_while(|number| find(&format!("{stem}{number}"))).collect()
}

/// Declares the pictures that are drawn whatever the level, so that each is looked up once.
macro_rules! named_pictures {
    ($($single:ident)*; $($variants:ident)*) => {
        pub struct Atlas {
            pub mourner: Picture,
            /// Half of its width is opaque.
            pub stroke: Picture,
            $(pub $single: Picture,)*
            $(pub $variants: Vec<Picture>,)*
        }

        impl Atlas {
            /// With whichever of them `find` has in the place of the baked ones.
            pub fn load(find: impl Fn(&str) -> Option<Picture>) -> Self {
                Self {
                    stroke: stroke_of_ring().unwrap_or(Picture::BLANK),
                    mourner: find("mourner.walk0").unwrap_or(Picture::BLANK),
                    $($single: find(stringify!($single)).unwrap_or(Picture::BLANK),)*
                    $($variants: Some(numbered(stringify!($variants), &find))
                        .filter(|variants| !variants.is_empty())
                        .unwrap_or(vec![Picture::BLANK]),)*
                }
            }
        }

        #[test]
        fn the_atlas_has_every_picture_that_the_code_names() {
            let names = ["mourner.walk0", $(stringify!($single),)* $(concat!(stringify!($variants), "0"),)*];
            let missing: Vec<_> = names.into_iter().filter(|name| find_picture(name).is_none()).collect();
            assert_eq!(missing, [""; 0]);
        }
    };
}

named_pictures! {
    white glow ring disc spark smoke mist chip arrow crosshair shadow muzzle_flash blast casing doomed crown alert
    round_flame round_hex snare trait_doused icon_skull gate grave rescue_circle restart_rune
    gate_stake gate_post gate_sill plate goal_mark bubble icon_star icon_life pickup_coin pickup_health pickup_ammo
    shore_n shore_e shore_s shore_w shore_ne shore_se shore_sw shore_nw
    shore_tip_ne shore_tip_se shore_tip_sw shore_tip_nw pebbles mushrooms lily
    wall_edge_n wall_edge_e wall_edge_w wall_corner_se wall_corner_sw railing_post railing_e railing_s
    lamp_post tomb crypt;
    stain grass flagstone water gravel moss tuft flowers bones leaves wall_top wall_front headstone cross tree statue
}

#[cfg(test)]
mod tests {
    use super::{ATLAS_SIZE, atlas_pixels, baked, find_picture};
    use std::collections::BTreeSet;

    fn colours(atlas: &[u8], [left, top, width, height]: [u16; 4]) -> BTreeSet<[u8; 4]> {
        let rows = atlas.as_chunks().0.chunks(ATLAS_SIZE[0].into()).skip(top.into()).take(height.into());
        rows.flat_map(|row| &row[left.into()..][..width.into()]).copied().collect()
    }

    #[test]
    fn unpacking_paints_every_picture_and_keeps_tiles_solid_and_light_smooth() {
        let atlas = atlas_pixels(&[]);
        for sprite in baked::SPRITES {
            assert!(colours(&atlas, sprite.rect).iter().any(|colour| colour[3] > 0), "{} is clear", sprite.name);
        }
        let [left, top, width, height] = find_picture("grass0").unwrap().rect;
        assert!(colours(&atlas, [left - 2, top - 2, width + 4, height + 4]).iter().all(|colour| colour[3] == 255));
        assert!(colours(&atlas, find_picture("glow").unwrap().rect).len() > 200);
    }

    #[test]
    fn a_branch_stands_on_the_last_base_of_its_family() {
        let rect = |name| find_picture(name).unwrap().rect;
        assert_eq!(rect("gatling_base.tier1"), rect("sentry_base.tier3"));
        assert_eq!(rect("gatling_head.tier3"), rect("gatling_head"));
    }
}
