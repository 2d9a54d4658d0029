//! A level's plan as a small picture: ground, walls, water, routes and where the mourners are safe.

use super::draw_list::Bitmap;
use super::theme::{BRASS, Color, NIGHT, WHITE, faded};
use super::{Canvas, Rect, Shape};
use crate::content::{Level, ZoneRole};
use crate::map::Tile;
use crate::sim::{mix, point_bits};
use crate::view::ThemeLook;
use glam::{IVec2, Vec2, ivec2};
use macroquad::texture::Image;
use std::cell::OnceCell;
use std::rc::Rc;

const REFUGE: [u8; 4] = [84, 150, 170, 255];
/// Texels along the longer side, near enough.
const DETAIL: i32 = 256;

pub struct MapThumbnail {
    bitmap: Rc<Bitmap>,
    tiles: Vec2,
}

impl MapThumbnail {
    pub fn of(level: &Level) -> Self {
        let plan = &ThemeLook::of(level.theme).plan;
        let [ground, path, wall, water] =
            [plan.ground, plan.path, plan.wall, plan.water].map(|[red, green, blue]| [red, green, blue, 255]);
        let tiles = level.map.size().max(IVec2::ONE);
        let zoom = (DETAIL / tiles.max_element()).max(1);
        let size = tiles * zoom;
        let index = |texel: IVec2| (texel.y * size.x + texel.x) as usize;
        let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        let mut colors: Vec<[u8; 4]> = texels
            .map(|texel| match level.map.tile(texel / zoom) {
                Tile::Floor => ground,
                Tile::Wall => wall,
                Tile::Water => water,
            })
            .collect();
        let mut paint = |min: Vec2, max: Vec2, color: [u8; 4]| {
            let [min, max] = [min, max].map(|at| (at * zoom as f32).round().as_ivec2().clamp(IVec2::ZERO, size));
            for texel in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| ivec2(x, y))) {
                if colors[index(texel)] == ground {
                    colors[index(texel)] = color;
                }
            }
        };
        for route in level.routes.iter().filter(|named| named.is_walkable).map(|named| &named.route) {
            for step in 0..=(route.length * zoom as f32) as u32 {
                let at = route.centre(step as f32 / zoom as f32);
                paint(at - 0.5, at + 0.5, path);
            }
        }
        for zone in level.zones.iter().filter(|zone| zone.does == ZoneRole::Rescue) {
            paint(zone.area.min, zone.area.max, REFUGE);
        }
        add_relief(&mut colors, size, zoom, wall);
        let image = Image { bytes: colors.into_flattened(), width: size.x as u16, height: size.y as u16 };
        Self { bitmap: Rc::new(Bitmap { image, texture: OnceCell::new() }), tiles: tiles.as_vec2() }
    }

    /// The largest box of the map's shape in the middle of this one.
    pub fn fit(&self, room: Rect) -> Rect {
        let size = self.tiles * (room.w / self.tiles.x).min(room.h / self.tiles.y);
        room.middle(size.x, size.y)
    }

    /// Returns the box that it filled.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect, tint: Color) -> Rect {
        let rect = self.fit(room);
        canvas.bitmap(&self.bitmap, rect, tint);
        rect
    }

    /// In a menu, with a shadow and a frame.
    pub fn draw_framed(&self, canvas: &mut Canvas, room: Rect) -> Rect {
        let frame = self.fit(room.inset(3.0)).inset(-2.0);
        canvas.glow(Shape::Plaque(frame, 2.0), 10.0, faded(NIGHT, 0.7));
        canvas.outline(Shape::Plaque(frame, 2.0), 1.0, BRASS);
        self.draw(canvas, room.inset(3.0), faded(WHITE, canvas.opacity))
    }
}

/// Walls catch the light and cast a shadow, and no two tiles are quite alike.
fn add_relief(colors: &mut [[u8; 4]], size: IVec2, zoom: i32, wall: [u8; 4]) {
    let walls: Vec<bool> = colors.iter().map(|&color| color == wall).collect();
    let is_wall = |texel: IVec2| texel.min_element() < 0 || walls[(texel.y * size.x + texel.x) as usize];
    for (place, color) in (0..).zip(colors) {
        let texel = ivec2(place % size.x, place / size.x);
        let relief = match (is_wall(texel), is_wall(texel - 1), is_wall(texel - (zoom + 1) / 2)) {
            (true, false, _) => 1.35,
            (false, _, true) => 0.62,
            _ => 1.0,
        };
        let grain = mix([point_bits((texel / zoom).as_vec2()), 0]) % 16;
        let light = relief * (0.94 + 0.008 * grain as f32);
        color[..3].iter_mut().for_each(|channel| *channel = (f32::from(*channel) * light) as u8);
    }
}
