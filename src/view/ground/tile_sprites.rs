//! Builds the sprites for a rectangle of styled tiles: surfaces, autotiled shores and walls, and scattered props.

use super::lamp::Lamp;
use super::tile_styles::{TileStyle, TileStyles};
use crate::map::centre_of;
use crate::view::assets::Atlas;
use crate::view::noise::{TileRng, value_noise};
use crate::view::palette::{BLACK, GRAVE_LIGHT, WHITE};
use crate::view::render::{Picture, Sprite};
use crate::view::theme::ThemeLook;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::f32::consts::TAU;

/// Where the moon puts a wall's shadow.
const WALL_SHADOW: Vec2 = vec2(0.26, 0.3);
/// A sprite's size is rounded, so a bank that only met the land would leave a hairline of water behind it.
const BANK_OVERLAP: f32 = 0.008;
/// How far the trees outside the map reach.
const WOODS_DEPTH: i32 = 14;

const LAMP_SPACING: i32 = 9;

#[derive(Default)]
pub struct TileSprites {
    pub ground: Vec<Sprite>,
    pub walls: Vec<Sprite>,
    pub standing: Vec<Sprite>,
    pub lamps: Vec<Lamp>,
    /// Points where the moon catches the water.
    pub glints: Vec<Vec2>,
}

impl TileSprites {
    /// Builds the sprites of the tiles from `low` up to `high`, in place of those before.
    pub fn rebuild(&mut self, styles: &TileStyles, atlas: &Atlas, theme: &ThemeLook, low: IVec2, high: IVec2) {
        [&mut self.ground, &mut self.walls, &mut self.standing].into_iter().for_each(Vec::clear);
        self.lamps.clear();
        self.glints.clear();
        let tiles = || (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y)));
        tiles().for_each(|tile| self.add_surface(styles, atlas, theme, tile));
        let stones = styles.gravel_between(low.y as f32, high.y as f32).iter();
        self.add_gravel(atlas, theme, stones.copied().filter(|at| (low.x as f32..high.x as f32).contains(&at.x)));
        tiles().for_each(|tile| self.add_props(styles, atlas, theme, tile));
    }

    fn add_gravel(&mut self, atlas: &Atlas, theme: &ThemeLook, points: impl Iterator<Item = Vec2> + Clone) {
        let patch = |at: Vec2| {
            let mut rng = TileRng::of((at * 2.0).as_ivec2(), 1);
            let width = 1.0 + 0.4 * value_noise(at, 2.5, 11);
            rng.pick(&atlas.gravel).at(at + rng.offset(0.1)).scaled(width).turned(rng.between(0.0, TAU))
        };
        // Trodden earth shows all round the gravel, so it goes down first.
        self.ground.extend(points.clone().map(|at| patch(at).scaled(1.22).tinted(theme.tints.trodden).faded(0.4)));
        self.ground.extend(points.map(|at| patch(at).tinted(theme.tints.path)));
    }

    fn add_surface(&mut self, styles: &TileStyles, atlas: &Atlas, theme: &ThemeLook, tile: IVec2) {
        let (mut rng, at) = (TileRng::of(tile, 2), centre_of(tile));
        let (variants, tint, glow) = match styles.style(tile) {
            TileStyle::Masonry | TileStyle::Railed => return self.add_wall(styles, atlas, theme, tile),
            TileStyle::Water => (&atlas.water, theme.tints.water, theme.water_glow),
            TileStyle::Paved => (&atlas.flagstone, theme.tints.stone, 0.0),
            _ => (&atlas.grass, WHITE, 0.0),
        };
        self.ground.push(rng.pick_plain(variants).at(at).tinted(tint).unlit(glow));
        if styles.style(tile) != TileStyle::Water {
            return;
        }
        let is_land = |x, y| styles.style(tile + ivec2(x, y)) != TileStyle::Water;
        let bank = |shore: Picture, x, y| shore.at(at + ivec2(x, y).as_vec2() * BANK_OVERLAP).tinted(theme.tints.shore);
        let sides = [(0, -1, atlas.shore_n), (1, 0, atlas.shore_e), (0, 1, atlas.shore_s), (-1, 0, atlas.shore_w)];
        self.ground.extend(sides.into_iter().filter(|&(x, y, _)| is_land(x, y)).map(|(x, y, shore)| bank(shore, x, y)));
        for (x, y, bay, tip) in [
            (1, -1, atlas.shore_ne, atlas.shore_tip_ne),
            (1, 1, atlas.shore_se, atlas.shore_tip_se),
            (-1, 1, atlas.shore_sw, atlas.shore_tip_sw),
            (-1, -1, atlas.shore_nw, atlas.shore_tip_nw),
        ] {
            match (is_land(x, 0), is_land(0, y)) {
                (true, true) => self.ground.push(bank(bay, x, y)),
                (false, false) if is_land(x, y) => self.ground.push(bank(tip, x, y)),
                _ => {}
            }
        }
    }

    fn add_wall(&mut self, styles: &TileStyles, atlas: &Atlas, theme: &ThemeLook, tile: IVec2) {
        let (mut rng, at) = (TileRng::of(tile, 3), centre_of(tile));
        let is_open = |x, y| !styles.style(tile + ivec2(x, y)).is_built();
        let parts = [
            (true, rng.pick_plain(&atlas.wall_top)),
            (is_open(0, 1), rng.pick_plain(&atlas.wall_front)),
            (is_open(0, -1), &atlas.wall_edge_n),
            (is_open(1, 0), &atlas.wall_edge_e),
            (is_open(-1, 0), &atlas.wall_edge_w),
            (is_open(1, 1) && !is_open(1, 0) && !is_open(0, 1), &atlas.wall_corner_se),
            (is_open(-1, 1) && !is_open(-1, 0) && !is_open(0, 1), &atlas.wall_corner_sw),
        ];
        self.walls.extend(
            parts.into_iter().filter(|(shows, _)| *shows).map(|(_, part)| part.at(at).tinted(theme.tints.wall)),
        );
        let is_indoors =
            |x, y| matches!(styles.style(tile + ivec2(x, y)), TileStyle::Grass | TileStyle::Path | TileStyle::Paved);
        let faces_a_walk = is_indoors(0, 1) || is_indoors(0, -1) || is_indoors(1, 0) || is_indoors(-1, 0);
        // A slanting lattice spaces lamps evenly along walls that run either way.
        if faces_a_walk
            && styles.style(tile) == TileStyle::Masonry
            && (tile.x + 4 * tile.y).rem_euclid(LAMP_SPACING) == 4
        {
            self.add_lamp(atlas, theme, at - vec2(0.0, 0.12), 0.8);
        }
    }

    fn add_props(&mut self, styles: &TileStyles, atlas: &Atlas, theme: &ThemeLook, tile: IVec2) {
        let (mut rng, at) = (TileRng::of(tile, 4), centre_of(tile));
        let style = |x, y| styles.style(tile + ivec2(x, y));
        if style(0, 0).is_built() && ![style(1, 0), style(0, 1), style(1, 1)].into_iter().all(TileStyle::is_built) {
            self.ground.push(atlas.white.at(at + WALL_SHADOW).sized(Vec2::ONE).flat(BLACK, 0.2));
        }
        match style(0, 0) {
            TileStyle::Grass => self.add_plants(atlas, at, &mut rng),
            TileStyle::Path | TileStyle::Paved if rng.chance(0.2) => {
                let litter =
                    [&atlas.pebbles, &atlas.pebbles, &atlas.pebbles, rng.pick(&atlas.leaves), rng.pick(&atlas.bones)];
                self.ground.push(rng.pick(&litter).at(at + rng.offset(0.25)).mirrored(rng.chance(0.5)));
            }
            TileStyle::Water if rng.chance(0.12) => self.ground.push(atlas.lily.at(at + rng.offset(0.15))),
            TileStyle::Water => self.glints.push(at + rng.offset(0.3)),
            TileStyle::Railed => self.add_railing(atlas, theme, at - vec2(0.0, 0.3), style),
            TileStyle::Fence => self.add_railing(atlas, theme, at, style),
            TileStyle::Monument if is_lamp(styles, tile) => self.add_lamp(atlas, theme, at, 1.0),
            TileStyle::Monument => self.add_monument(atlas, theme, at, &mut rng),
            TileStyle::Tomb => {
                self.ground.push(atlas.shadow.at(at + vec2(0.65, 0.34)).sized(vec2(2.6, 0.8)));
                self.standing.push(atlas.tomb.at(at + vec2(0.5, 0.0)).tinted(theme.tints.stone));
            }
            TileStyle::Crypt => {
                self.ground.push(atlas.shadow.at(at + vec2(0.75, 1.2)).sized(vec2(3.0, 1.3)));
                self.standing.push(atlas.crypt.at(at + 0.5).tinted(theme.tints.stone));
                self.lamps.push(Lamp {
                    at: at + vec2(0.5, 1.4),
                    radius: 2.4,
                    colour: GRAVE_LIGHT.map(|c| c / 2),
                    flame: None,
                });
            }
            TileStyle::Woods => {
                let beyond = (-tile).max(tile - styles.size() + 1).max_element();
                // Trees below the map stand back, or their crowns would hide the field.
                let nearest = if tile.y >= styles.size().y { 3 } else { 2 };
                if (nearest..WOODS_DEPTH).contains(&beyond) && rng.chance(0.2) {
                    let tree = rng.pick(&atlas.tree).at(at + rng.offset(0.4));
                    self.standing.push(tree.scaled(rng.between(0.9, 1.35)).mirrored(rng.chance(0.5)));
                } else {
                    self.add_plants(atlas, at, &mut rng);
                }
            }
            TileStyle::Path | TileStyle::Paved | TileStyle::Masonry | TileStyle::Covered => {}
        }
    }

    fn add_railing(&mut self, atlas: &Atlas, theme: &ThemeLook, at: Vec2, style: impl Fn(i32, i32) -> TileStyle) {
        let parts = [(1, 0, atlas.railing_e), (0, 0, atlas.railing_post), (0, 1, atlas.railing_s)];
        let joined = parts.into_iter().filter(|&(x, y, _)| style(x, y) == style(0, 0));
        self.standing.extend(joined.map(|(.., part)| part.at(at).tinted(theme.tints.stone)));
    }

    /// Noise sets the density, so that plants grow in clumps: an even scatter looks artificial.
    fn add_plants(&mut self, atlas: &Atlas, at: Vec2, rng: &mut TileRng) {
        let (lush, bloom) = (value_noise(at, 5.0, 5), value_noise(at, 3.0, 6));
        let growth = if rng.chance(0.04 + lush * lush * 0.7) {
            rng.pick(&atlas.tuft)
        } else if bloom > 0.72 && rng.chance(0.4) {
            rng.pick(&atlas.flowers)
        } else if lush < 0.3 && rng.chance(0.25) {
            rng.pick(&atlas.leaves)
        } else if rng.chance(0.1) {
            let moss = rng.pick(&atlas.moss).at(at + rng.offset(0.2));
            return self.ground.push(moss.faded(rng.between(0.3, 0.6)));
        } else if rng.chance(0.035) {
            let finds = [&atlas.pebbles, &atlas.mushrooms, rng.pick(&atlas.bones)];
            *rng.pick(&finds)
        } else {
            return;
        };
        self.ground.push(growth.at(at + rng.offset(0.3)).scaled(rng.between(0.8, 1.15)).mirrored(rng.chance(0.5)));
    }

    fn add_monument(&mut self, atlas: &Atlas, theme: &ThemeLook, at: Vec2, rng: &mut TileRng) {
        let (stone, cross) = (&atlas.headstone, &atlas.cross);
        let variants =
            *rng.pick(&[stone, stone, stone, stone, stone, cross, cross, &atlas.tree, &atlas.tree, &atlas.statue]);
        self.ground.push(rng.pick(&atlas.moss).at(at + vec2(0.0, 0.3)));
        self.ground.push(atlas.shadow.at(at + vec2(0.12, 0.34)).sized(vec2(1.25, 0.55)));
        // Each theme has trees and headstones of its own.
        let is_shared = std::ptr::eq(variants, cross) || std::ptr::eq(variants, &atlas.statue);
        self.standing.push(rng.pick(variants).at(at).tinted(if is_shared { theme.tints.stone } else { WHITE }));
        if std::ptr::eq(variants, stone) && rng.chance(0.3) {
            let candle = at + vec2(rng.between(-0.3, 0.3), 0.36);
            self.lamps.push(Lamp { at: candle, radius: 1.7, colour: theme.lamps, flame: Some(candle) });
        }
    }

    fn add_lamp(&mut self, atlas: &Atlas, theme: &ThemeLook, at: Vec2, scale: f32) {
        self.standing.push(atlas.lamp_post.at(at).scaled(scale).tinted(theme.tints.stone));
        self.lamps.push(Lamp {
            at,
            radius: 5.0 * scale,
            colour: theme.lamps,
            flame: Some(at + atlas.lamp_post.mount * scale),
        });
    }
}

/// Some of the monuments beside a path are lamps, but never two close together.
fn is_lamp(styles: &TileStyles, tile: IVec2) -> bool {
    let square_around = |centre: IVec2, reach: i32| {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| centre + ivec2(x, y)))
    };
    let could_be = |&tile: &IVec2| {
        styles.style(tile) == TileStyle::Monument
            && TileRng::of(tile, 12).chance(0.6)
            && square_around(tile, 3).any(|near| styles.style(near) == TileStyle::Path)
    };
    could_be(&tile) && square_around(tile, 4).find(could_be) == Some(tile)
}
