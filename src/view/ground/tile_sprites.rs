//! Turns the surveyed tiles near the camera into sprites: turf, water, walls and what stands on them.

use super::survey::{Plot, Survey};
use crate::map::centre_of;
use crate::view::atlas::Stock;
use crate::view::layers::Lamp;
use crate::view::noise::{Luck, patches};
use crate::view::palette::{BLACK, GRAVE_LIGHT, LANTERN, Rgb};
use crate::view::sprite::Sprite;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::f32::consts::TAU;

/// Where the moon puts a wall's shadow.
const WALL_SHADOW: Vec2 = vec2(0.26, 0.3);
/// How far the trees outside the map reach.
const WOODS_DEPTH: i32 = 14;
const TRODDEN: Rgb = [120, 112, 92];
const GRAVEL: Rgb = [255, 248, 212];
const LAMP_SPACING: i32 = 9;

#[derive(Default)]
pub struct Dressing {
    pub ground: Vec<Sprite>,
    pub walls: Vec<Sprite>,
    pub standing: Vec<Sprite>,
    pub lamps: Vec<Lamp>,
    /// Points where the moon catches the water.
    pub glints: Vec<Vec2>,
}

impl Dressing {
    /// Dresses the tiles from `low` up to `high`, in place of those before.
    pub fn redo(&mut self, survey: &Survey, stock: &Stock, low: IVec2, high: IVec2) {
        [&mut self.ground, &mut self.walls, &mut self.standing].into_iter().for_each(Vec::clear);
        self.lamps.clear();
        self.glints.clear();
        let tiles = || (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y)));
        tiles().for_each(|tile| self.lay_surface(survey, stock, tile));
        let stones = survey.gravel_between(low.y as f32, high.y as f32).iter();
        self.lay_gravel(stock, stones.copied().filter(|at| (low.x as f32..high.x as f32).contains(&at.x)));
        tiles().for_each(|tile| self.furnish(survey, stock, tile));
    }

    fn lay_gravel(&mut self, stock: &Stock, points: impl Iterator<Item = Vec2> + Clone) {
        let patch = |at: Vec2| {
            let mut luck = Luck::of((at * 2.0).as_ivec2(), 1);
            let width = 1.0 + 0.4 * patches(at, 2.5, 11);
            luck.pick(&stock.gravel).at(at + luck.offset(0.1)).scaled(width).turned(luck.between(0.0, TAU))
        };
        // Trodden earth shows all round the gravel, so it goes down first.
        self.ground.extend(points.clone().map(|at| patch(at).scaled(1.22).tinted(TRODDEN).faded(0.4)));
        self.ground.extend(points.map(|at| patch(at).tinted(GRAVEL)));
    }

    fn lay_surface(&mut self, survey: &Survey, stock: &Stock, tile: IVec2) {
        let (mut luck, at) = (Luck::of(tile, 2), centre_of(tile));
        let variants = match survey.plot(tile) {
            Plot::Masonry | Plot::Railed => return self.build_wall(survey, stock, tile),
            Plot::Water => &stock.water,
            Plot::Paved => &stock.flagstone,
            _ => &stock.grass,
        };
        self.ground.push(luck.pick_plain(variants).at(at));
        if survey.plot(tile) != Plot::Water {
            return;
        }
        let is_land = |x, y| survey.plot(tile + ivec2(x, y)) != Plot::Water;
        let sides = [(0, -1, stock.shore_n), (1, 0, stock.shore_e), (0, 1, stock.shore_s), (-1, 0, stock.shore_w)];
        self.ground.extend(sides.into_iter().filter(|&(x, y, _)| is_land(x, y)).map(|(.., shore)| shore.at(at)));
        for (x, y, bay, tip) in [
            (1, -1, stock.shore_ne, stock.shore_tip_ne),
            (1, 1, stock.shore_se, stock.shore_tip_se),
            (-1, 1, stock.shore_sw, stock.shore_tip_sw),
            (-1, -1, stock.shore_nw, stock.shore_tip_nw),
        ] {
            match (is_land(x, 0), is_land(0, y)) {
                (true, true) => self.ground.push(bay.at(at)),
                (false, false) if is_land(x, y) => self.ground.push(tip.at(at)),
                _ => {}
            }
        }
    }

    fn build_wall(&mut self, survey: &Survey, stock: &Stock, tile: IVec2) {
        let (mut luck, at) = (Luck::of(tile, 3), centre_of(tile));
        let is_open = |x, y| !survey.plot(tile + ivec2(x, y)).is_built();
        let parts = [
            (true, luck.pick_plain(&stock.wall_top)),
            (is_open(0, 1), luck.pick_plain(&stock.wall_front)),
            (is_open(0, -1), &stock.wall_edge_n),
            (is_open(1, 0), &stock.wall_edge_e),
            (is_open(-1, 0), &stock.wall_edge_w),
            (is_open(1, 1) && !is_open(1, 0) && !is_open(0, 1), &stock.wall_corner_se),
            (is_open(-1, 1) && !is_open(-1, 0) && !is_open(0, 1), &stock.wall_corner_sw),
        ];
        self.walls.extend(parts.into_iter().filter(|(shows, _)| *shows).map(|(_, part)| part.at(at)));
        let is_indoors = |x, y| matches!(survey.plot(tile + ivec2(x, y)), Plot::Grass | Plot::Path | Plot::Paved);
        let faces_a_walk = is_indoors(0, 1) || is_indoors(0, -1) || is_indoors(1, 0) || is_indoors(-1, 0);
        // A slanting lattice spaces lamps evenly along walls that run either way.
        if faces_a_walk && survey.plot(tile) == Plot::Masonry && (tile.x + 4 * tile.y).rem_euclid(LAMP_SPACING) == 4 {
            self.raise_lamp(stock, at - vec2(0.0, 0.12), 0.8);
        }
    }

    fn furnish(&mut self, survey: &Survey, stock: &Stock, tile: IVec2) {
        let (mut luck, at) = (Luck::of(tile, 4), centre_of(tile));
        let plot = |x, y| survey.plot(tile + ivec2(x, y));
        if plot(0, 0).is_built() && ![plot(1, 0), plot(0, 1), plot(1, 1)].into_iter().all(Plot::is_built) {
            self.ground.push(stock.white.at(at + WALL_SHADOW).sized(Vec2::ONE).inked(BLACK, 0.3));
        }
        match plot(0, 0) {
            Plot::Grass => self.overgrow(stock, at, &mut luck),
            Plot::Path | Plot::Paved if luck.chance(0.2) => {
                let litter =
                    [&stock.pebbles, &stock.pebbles, &stock.pebbles, luck.pick(&stock.leaves), luck.pick(&stock.bones)];
                self.ground.push(luck.pick(&litter).at(at + luck.offset(0.25)).mirrored(luck.chance(0.5)));
            }
            Plot::Water if luck.chance(0.12) => self.ground.push(stock.lily.at(at + luck.offset(0.15))),
            Plot::Water => self.glints.push(at + luck.offset(0.3)),
            Plot::Railed => self.join_railing(stock, at - vec2(0.0, 0.3), plot),
            Plot::Fence => self.join_railing(stock, at, plot),
            Plot::Monument if is_lamp(survey, tile) => self.raise_lamp(stock, at, 1.0),
            Plot::Monument => self.raise_monument(stock, at, &mut luck),
            Plot::Tomb => {
                self.ground.push(stock.shadow.at(at + vec2(0.65, 0.34)).sized(vec2(2.6, 0.8)));
                self.standing.push(stock.tomb.at(at + vec2(0.5, 0.0)));
            }
            Plot::Crypt => {
                self.ground.push(stock.shadow.at(at + vec2(0.75, 1.2)).sized(vec2(3.0, 1.3)));
                self.standing.push(stock.crypt.at(at + 0.5));
                self.lamps.push(Lamp {
                    at: at + vec2(0.5, 1.4),
                    radius: 2.4,
                    colour: GRAVE_LIGHT.map(|c| c / 2),
                    flame: None,
                });
            }
            Plot::Woods => {
                let beyond = (-tile).max(tile - survey.size() + 1).max_element();
                // Trees below the map stand back, or their crowns would hide the field.
                let nearest = if tile.y >= survey.size().y { 3 } else { 2 };
                if (nearest..WOODS_DEPTH).contains(&beyond) && luck.chance(0.2) {
                    let tree = luck.pick(&stock.tree).at(at + luck.offset(0.4));
                    self.standing.push(tree.scaled(luck.between(0.9, 1.35)).mirrored(luck.chance(0.5)));
                } else {
                    self.overgrow(stock, at, &mut luck);
                }
            }
            Plot::Path | Plot::Paved | Plot::Masonry | Plot::Covered => {}
        }
    }

    fn join_railing(&mut self, stock: &Stock, at: Vec2, plot: impl Fn(i32, i32) -> Plot) {
        let parts = [(1, 0, stock.railing_e), (0, 0, stock.railing_post), (0, 1, stock.railing_s)];
        let joined = parts.into_iter().filter(|&(x, y, _)| plot(x, y) == plot(0, 0));
        self.standing.extend(joined.map(|(.., part)| part.at(at)));
    }

    /// Plants grow in drifts, which reads as a place where an even sprinkle reads as noise.
    fn overgrow(&mut self, stock: &Stock, at: Vec2, luck: &mut Luck) {
        let (lush, bloom) = (patches(at, 5.0, 5), patches(at, 3.0, 6));
        let growth = if luck.chance(0.04 + lush * lush * 0.7) {
            luck.pick(&stock.tuft)
        } else if bloom > 0.72 && luck.chance(0.4) {
            luck.pick(&stock.flowers)
        } else if lush < 0.3 && luck.chance(0.25) {
            luck.pick(&stock.leaves)
        } else if luck.chance(0.1) {
            let moss = luck.pick(&stock.moss).at(at + luck.offset(0.2));
            return self.ground.push(moss.faded(luck.between(0.3, 0.6)));
        } else if luck.chance(0.035) {
            let finds = [&stock.pebbles, &stock.mushrooms, luck.pick(&stock.bones)];
            *luck.pick(&finds)
        } else {
            return;
        };
        self.ground.push(growth.at(at + luck.offset(0.3)).scaled(luck.between(0.8, 1.15)).mirrored(luck.chance(0.5)));
    }

    fn raise_monument(&mut self, stock: &Stock, at: Vec2, luck: &mut Luck) {
        let (stone, cross) = (&stock.headstone, &stock.cross);
        let variants =
            *luck.pick(&[stone, stone, stone, stone, stone, cross, cross, &stock.tree, &stock.tree, &stock.statue]);
        self.ground.push(luck.pick(&stock.moss).at(at + vec2(0.0, 0.3)));
        self.ground.push(stock.shadow.at(at + vec2(0.12, 0.34)).sized(vec2(1.25, 0.55)));
        self.standing.push(luck.pick(variants).at(at));
        if std::ptr::eq(variants, stone) && luck.chance(0.3) {
            let candle = at + vec2(luck.between(-0.3, 0.3), 0.36);
            self.lamps.push(Lamp { at: candle, radius: 1.7, colour: LANTERN, flame: Some(candle) });
        }
    }

    fn raise_lamp(&mut self, stock: &Stock, at: Vec2, scale: f32) {
        self.standing.push(stock.lamp_post.at(at).scaled(scale));
        self.lamps.push(Lamp {
            at,
            radius: 5.0 * scale,
            colour: LANTERN,
            flame: Some(at + stock.lamp_post.mount * scale),
        });
    }
}

/// Some of the monuments beside a path are lamps, but never two close together.
fn is_lamp(survey: &Survey, tile: IVec2) -> bool {
    let round = |centre: IVec2, reach: i32| {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| centre + ivec2(x, y)))
    };
    let could_be = |&tile: &IVec2| {
        survey.plot(tile) == Plot::Monument
            && Luck::of(tile, 12).chance(0.6)
            && round(tile, 3).any(|near| survey.plot(near) == Plot::Path)
    };
    could_be(&tile) && round(tile, 4).find(could_be) == Some(tile)
}
