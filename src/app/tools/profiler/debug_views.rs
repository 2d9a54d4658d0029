//! Views into the simulation, drawn over the world.

use crate::content::{Area, Components, Outline};
use crate::map::{centre_of, tile_of, tiles_between};
use crate::sim::{BulletFlags, GRAVEYARD_CORNER, RayPurpose, Sim};
use crate::view::Camera;
use glam::{IVec2, Vec2};
use macroquad::color::{Color, GOLD, LIME, MAGENTA, ORANGE, SKYBLUE, WHITE};
use macroquad::shapes::{draw_line, draw_poly_lines, draw_rectangle, draw_rectangle_lines};

/// A view draws no more shapes than this, so that looking at a horde does not become the cost being looked for.
const MOST_SHAPES: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum DebugView {
    Hitboxes,
    Rays,
    Grid,
    Routes,
    Claims,
}

impl DebugView {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Hitboxes, "Hitboxes"),
        (Self::Rays, "Rays"),
        (Self::Grid, "Grid"),
        (Self::Routes, "Routes and flow"),
        (Self::Claims, "Claims"),
    ];

    pub fn draw(self, sim: &Sim, camera: &Camera) {
        let pen = Pen { camera, visible: camera.visible() };
        match self {
            Self::Hitboxes => hitboxes(sim, &pen),
            Self::Rays => rays(sim, &pen),
            Self::Grid => grid_load(sim, &pen),
            Self::Routes => routes(sim, &pen),
            Self::Claims => claims(sim, &pen),
        }
    }
}

/// Round everyone parked, with room for the overlay's plates on each side.
pub fn graveyard_area(sim: &Sim) -> Area {
    let parked = sim.world().graveyard.parked();
    let (min, max) =
        parked.fold((GRAVEYARD_CORNER, GRAVEYARD_CORNER), |(min, max), (_, at)| (min.min(at), max.max(at)));
    let margin = Vec2::new((max.x - min.x) * 0.7 + 8.0, 4.0);
    Area { min: min - margin, max: max + margin }
}

/// The graveyard has no lantern, so its plots are ringed.
pub fn mark_plots(sim: &Sim, camera: &Camera) {
    let pen = Pen { camera, visible: camera.visible() };
    if pen.visible.min.cmple(GRAVEYARD_CORNER).all() {
        let plots = sim.world().graveyard.parked().filter(|&(_, plot)| pen.visible.contains(plot));
        plots.take(MOST_SHAPES).for_each(|(_, plot)| pen.ring(plot, 0.45, GOLD));
    }
}

fn hitboxes(sim: &Sim, pen: &Pen) {
    for wall in sim.physics().wall_boxes().filter(|wall| pen.may_show(wall.min, wall.max)).take(MOST_SHAPES) {
        pen.frame(wall, SKYBLUE);
    }
    let actors = &sim.world().actors;
    let shown = (0..actors.len()).filter(|&row| {
        actors.tags.components[row].contains(Components::BODY) && pen.visible.contains(actors.body.at[row])
    });
    for row in shown.take(MOST_SHAPES) {
        let at = actors.body.at[row];
        match sim.level()[actors.tags.kind[row]].body.map(|body| body.outline) {
            Some(Outline::Box { size }) => pen.frame(Area { min: at - size / 2.0, max: at + size / 2.0 }, LIME),
            _ => pen.ring(at, actors.body.radius[row], LIME),
        }
    }
}

fn rays(sim: &Sim, pen: &Pen) {
    for ray in sim.physics().traced_rays().iter().filter(|ray| pen.may_show(ray.from, ray.to)).take(MOST_SHAPES) {
        let colour = match ray.purpose {
            RayPurpose::Sight => SKYBLUE,
            RayPurpose::Muzzle => WHITE,
            RayPurpose::AllyCheck => ORANGE,
        };
        pen.line(ray.from, ray.to, colour);
        if ray.blocked {
            pen.ring(ray.to, 0.08, colour);
        }
    }
}

fn grid_load(sim: &Sim, pen: &Pen) {
    const FULL: f32 = 8.0;
    let loaded = pen.tiles(sim).map(|tile| (tile, sim.physics().crowd_on(tile))).filter(|&(_, bodies)| bodies > 0);
    for (tile, bodies) in loaded.take(MOST_SHAPES) {
        let (corner, side) = (pen.camera.to_screen(tile.as_vec2()), pen.camera.pixels_per_tile() - 1.0);
        let load = (bodies as f32 / FULL).min(1.0);
        draw_rectangle(corner.x, corner.y, side, side, Color::new(0.2 + 0.8 * load, 0.6, 1.0 - load, 0.3 + 0.4 * load));
    }
}

fn routes(sim: &Sim, pen: &Pen) {
    let legs = sim.level().routes.iter().flat_map(|named| named.route.path.windows(2));
    for leg in legs.filter(|leg| pen.may_show(leg[0], leg[1])).take(MOST_SHAPES) {
        pen.line(leg[0], leg[1], GOLD);
        pen.ring(leg[1], 0.12, GOLD);
    }
    for ((_, field), colour) in sim.flow_fields().zip([SKYBLUE, LIME, MAGENTA]) {
        for at in pen.tiles(sim).take(MOST_SHAPES).map(centre_of) {
            if let Some((heading, _)) = field.sample(at) {
                let tip = at + heading * 0.3;
                pen.line(at - heading * 0.2, tip, colour);
                pen.line(tip, tip - heading * 0.15 + heading.perp() * 0.1, colour);
            }
        }
    }
}

fn claims(sim: &Sim, pen: &Pen) {
    let (world, bullets) = (sim.world(), &sim.world().bullets);
    let claiming = (0..bullets.len())
        .filter(|&it| bullets.flags[it].contains(BulletFlags::SAVING) && pen.visible.contains(bullets.at[it]));
    let claimed = claiming.filter_map(|it| Some((bullets.at[it], world.actors.row(bullets.target[it]?)?)));
    for (round, row) in claimed.take(MOST_SHAPES) {
        let colour = if world.actors.health.is_doomed(row) { MAGENTA } else { WHITE };
        pen.line(round, world.actors.body.at[row], colour);
        pen.ring(world.actors.body.at[row], world.actors.body.radius[row] + 0.1, colour);
    }
}

/// Draws on the screen in the world's tiles.
struct Pen<'a> {
    camera: &'a Camera,
    visible: Area,
}

impl Pen<'_> {
    fn may_show(&self, a: Vec2, b: Vec2) -> bool {
        a.min(b).cmple(self.visible.max).all() && a.max(b).cmpge(self.visible.min).all()
    }

    fn tiles(&self, sim: &Sim) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) =
            (tile_of(self.visible.min).max(IVec2::ZERO), tile_of(self.visible.max).min(sim.level().map.size() - 1));
        tiles_between(low, high)
    }

    fn line(&self, from: Vec2, to: Vec2, colour: Color) {
        let (from, to) = (self.camera.to_screen(from), self.camera.to_screen(to));
        draw_line(from.x, from.y, to.x, to.y, 1.5, colour);
    }

    fn ring(&self, centre: Vec2, radius: f32, colour: Color) {
        let centre = self.camera.to_screen(centre);
        draw_poly_lines(centre.x, centre.y, 12, radius * self.camera.pixels_per_tile(), 0.0, 1.2, colour);
    }

    fn frame(&self, area: Area, colour: Color) {
        let (min, max) = (self.camera.to_screen(area.min), self.camera.to_screen(area.max));
        draw_rectangle_lines(min.x, min.y, max.x - min.x, max.y - min.y, 2.5, colour);
    }
}
