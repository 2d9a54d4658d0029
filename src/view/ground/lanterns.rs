//! The wardens' lanterns, and the shadows that walls, monuments, shut gates and shut doors cast from them.
//! Each casts a fixed number of rays a fixed way, so neither the horde nor the size of the map adds to the cost.

use super::tile_styles::{TileStyle, TileStyles};
use crate::map::{Tile, centre_of, tile_of};
use crate::sim::Setup;
use crate::view::frame::Frame;
use crate::view::palette::{LANTERN, Rgb};
use crate::view::render::{Layers, ShadowMap};
use glam::{IVec2, Vec2};

/// The radius, colour and strength of the flame's own glow, within the theme's paler light that carries farther.
const FLAME: (f32, Rgb, f32) = (3.6, LANTERN, 0.2);
/// How far into a wall the light gets, which is what lights the face that is toward it.
const SOAKS_IN: f32 = 1.1;
/// Of a headstone, a tree or a statue, which do not fill their tile.
const MONUMENT_RADIUS: f32 = 0.34;
/// The tiles from a lantern's to the edge of those that it may light, and across all of them.
const MARGIN: i32 = ShadowMap::REACH as i32;
const SIDE: usize = 2 * MARGIN as usize + 1;

const _: () = assert!(ShadowMap::ROWS >= Setup::MAX_PLAYERS as usize);

#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    None,
    Round,
    Square,
}

/// The tiles round a lantern, in rows.
struct Surroundings([[Obstacle; SIDE]; SIDE]);

/// `shut_doors` are the rows of those in view.
pub fn draw_lanterns(frame: &Frame, styles: &TileStyles, colour: Rgb, shut_doors: &[usize], layers: &mut Layers) {
    let actors = &frame.world.actors;
    for (nth, (_, row)) in frame.world.players.living(&actors.tags).enumerate() {
        let at = frame.position_of(row);
        let corner = tile_of(at) - MARGIN;
        let mut surroundings = Surroundings::of(frame, styles, corner);
        shut_doors.iter().for_each(|&door| surroundings.block(tile_of(actors.body.at[door]) - corner));
        layers.shadow_map.cast(nth, |way| surroundings.fades(at - corner.as_vec2(), way));

        let own = frame.level[actors.tags.kind[row]].look.light.map(|light| (light.radius, light.color, 0.5));
        let flicker = 0.98 + 0.02 * frame.sine(1.7, nth as f32);
        let beams = [(ShadowMap::REACH, colour, 1.0), own.unwrap_or(FLAME)];
        let lights = beams.map(|(radius, colour, strength)| frame.light(at, radius, colour, strength * flicker));
        layers.lanterns.extend(lights.map(|light| ShadowMap::shading(light, nth)));
    }
}

impl Surroundings {
    fn of(frame: &Frame, styles: &TileStyles, corner: IVec2) -> Self {
        let map = frame.sim.map();
        let obstacle = |tile| match styles.style(tile) {
            TileStyle::Monument => Obstacle::Round,
            // The map has wall beyond its edge, and for a shut gate.
            TileStyle::Fence | TileStyle::Woods => Obstacle::None,
            _ if map.tile(tile) == Tile::Wall => Obstacle::Square,
            _ => Obstacle::None,
        };
        Self(std::array::from_fn(|y| std::array::from_fn(|x| obstacle(corner + IVec2::new(x as i32, y as i32)))))
    }

    fn get(&self, tile: IVec2) -> Option<Obstacle> {
        self.0.get(tile.y as usize)?.get(tile.x as usize).copied()
    }

    fn block(&mut self, tile: IVec2) {
        if self.get(tile).is_some() {
            self.0[tile.y as usize][tile.x as usize] = Obstacle::Square;
        }
    }

    /// Walks a ray from tile to tile. Its light fails within the first obstacle, and never comes out behind.
    fn fades(&self, from: Vec2, way: Vec2) -> Option<[f32; 2]> {
        let (mut tile, step, across) = (tile_of(from), way.signum(), way.abs().recip());
        let mut next_edge = ((centre_of(tile) - from) * step + 0.5) * across;
        let mut entered = None;
        loop {
            let along = next_edge.min_element();
            let axis = usize::from(next_edge.y < next_edge.x);
            tile[axis] += step[axis] as i32;
            next_edge[axis] += across[axis];
            match (self.get(tile), entered) {
                (Some(Obstacle::Square), None) => entered = Some(along),
                (Some(Obstacle::Square), Some(face)) if along < face + SOAKS_IN => {}
                (_, Some(face)) => {
                    let depth = (along - face).min(SOAKS_IN);
                    return Some([face + 0.4 * depth, face + depth]);
                }
                (Some(Obstacle::Round), None) if (centre_of(tile) - from).perp_dot(way).abs() < MONUMENT_RADIUS => {
                    let middle = (centre_of(tile) - from).dot(way);
                    return Some([middle, middle + 2.0 * MONUMENT_RADIUS]);
                }
                (Some(_), None) => {}
                (None, None) => return None,
            }
        }
    }
}
