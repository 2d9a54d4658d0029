//! The whole map in a corner, with its gates and everyone on it.

use super::GAP;
use super::waves::side_color;
use crate::app::playing::local_player;
use crate::app::ui::theme::{BONE, WHITE, faded, rgb};
use crate::app::ui::{MapThumbnail, Rect, Shape, Ui};
use crate::content::{Area, Components, FactionId, Level};
use crate::sim::{ActorId, Sim, Status};
use crate::view::Plate;
use glam::{Vec2, vec2};

/// Enemies are gathered into this many cells a side, so a horde costs no more to draw than a crowd.
const CELLS: usize = 64;
const SCAN_EVERY: f32 = 1.0 / 15.0;
const MOST_MARKS: usize = 400;

pub struct Minimap {
    /// Of any side: one may be what the player must protect.
    pub bosses: Vec<ActorId>,
    thumbnail: MapThumbnail,
    plates: Vec<Plate>,
    /// A row of cells in each number.
    enemies: [u64; CELLS],
    friends: Vec<Vec2>,
    hostages: Vec<Vec2>,
    scan_in: f32,
}

impl Minimap {
    pub fn new(level: &Level) -> Self {
        let (bosses, friends, hostages) = Default::default();
        Self {
            bosses,
            thumbnail: MapThumbnail::of(level),
            plates: Plate::all_of(level),
            enemies: [0; CELLS],
            friends,
            hostages,
            scan_in: 0.0,
        }
    }

    /// The HUD's one pass over the actors.
    pub fn scan(&mut self, sim: &Sim, dt: f32) {
        self.scan_in -= dt;
        if self.scan_in > 0.0 {
            return;
        }
        (self.scan_in, self.enemies) = (SCAN_EVERY, [0; CELLS]);
        self.bosses.clear();
        self.friends.clear();
        self.hostages.clear();
        let (level, actors) = (sim.level(), &sim.world().actors);
        let cells_a_tile = CELLS as f32 / level.map.size().max_element() as f32;
        for (row, &at) in actors.body.at.iter().enumerate() {
            if level[actors.tags.kind[row]].look.boss && actors.health.max[row] > 0.0 {
                self.bosses.push(actors.tags.id[row]);
            }
            if actors.tags.status[row].contains(Status::HOSTILE) {
                let [x, y] = (at * cells_a_tile).to_array().map(|cell| (cell as usize).min(CELLS - 1));
                self.enemies[y] |= 1 << x;
            } else if actors.tags.components[row].contains(Components::HOSTAGE) {
                self.hostages.push(at);
            } else if actors.tags.faction[row] == FactionId::PLAYER {
                self.friends.push(at);
            }
        }
    }

    /// Returns where it is.
    pub fn draw(&self, ui: &mut Ui, sim: &Sim, seen: Area, column: &mut Rect, tallest: f32) -> Rect {
        let fitted = self.thumbnail.fit(Rect { h: tallest, ..*column }.inset(5.0));
        let plate = column.cut_top(fitted.h + 10.0).cut_right(fitted.w + 10.0);
        column.cut_top(GAP);
        let (palette, world) = (ui.palette, sim.world());
        ui.plate(plate);
        let thumbnail = self.thumbnail.draw(ui, plate.inset(5.0), faded(WHITE, 0.85));
        let tiles = sim.level().map.size().as_vec2();
        let place = |at: Vec2| thumbnail.corner() + at.clamp(Vec2::ZERO, tiles) * (thumbnail.w / tiles.x);

        let cover = |area: Area| {
            let size = (place(area.max) - place(area.min)).max(Vec2::splat(3.0));
            Rect::around(place(area.min).midpoint(place(area.max)), size.x, size.y)
        };
        for (gate, state) in sim.level().gates.iter().zip(&world.script.gates).take(MOST_MARKS) {
            let color = if state.is_open { faded(rgb(palette.good), 0.45) } else { rgb(palette.warning) };
            ui.block(cover(gate.area), color);
        }
        for plate in self.plates.iter().filter(|plate| !plate.is_spent(sim)).take(MOST_MARKS) {
            let color = rgb(if plate.wins { palette.gold } else { palette.warning });
            ui.outline(Shape::Diamond(place(plate.area.centre()), if plate.wins { 6.0 } else { 4.5 }), 1.5, color);
        }
        ui.outline(Shape::Plaque(cover(seen), 0.0), 1.0, faded(BONE, 0.45));
        for &at in self.friends.iter().take(MOST_MARKS) {
            ui.block(Rect::around(place(at), 4.0, 4.0), rgb(palette.friend));
        }
        let cell = tiles.max_element() / CELLS as f32;
        let side = (cell * thumbnail.w / tiles.x + 0.5).max(3.0);
        for (y, row) in self.enemies.iter().enumerate() {
            for x in (0..CELLS).filter(|x| row >> x & 1 == 1) {
                ui.block(
                    Rect::around(place((vec2(x as f32, y as f32) + 0.5) * cell), side, side),
                    rgb(palette.hostile),
                );
            }
        }
        for row in self.bosses.iter().take(MOST_MARKS).filter_map(|&id| world.actors.row(id)) {
            ui.fill(Shape::Disc(place(world.actors.body.at[row]), 5.0), side_color(palette, sim, row));
        }
        for &at in self.hostages.iter().take(MOST_MARKS) {
            ui.fill(Shape::Disc(place(at), 3.0), WHITE);
        }
        for player in world.players.ids() {
            match local_player::position(sim, player).or(sim.fallen(player).map(|(at, _)| at)) {
                Some(at) if world.players.len() > 1 => ui.emblem(player, place(at), 4.0),
                Some(at) => ui.jewel(place(at), 5.0),
                None => {}
            }
        }
        plate
    }
}
