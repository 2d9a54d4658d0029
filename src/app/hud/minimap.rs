//! The whole field in a corner, with everyone on it.

use super::{Chart, GAP};
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::content::{Components, FactionId, Level};
use crate::sim::{ActorId, Sim, Status};
use glam::{Vec2, vec2};

/// Enemies are gathered into this many cells a side, so a horde costs no more to draw than a crowd.
const CELLS: usize = 64;
const SURVEY_EVERY: f32 = 1.0 / 15.0;
const MOST_MARKS: usize = 400;

pub struct Minimap {
    pub bosses: Vec<ActorId>,
    chart: Chart,
    /// A row of cells in each number.
    foes: [u64; CELLS],
    friends: Vec<Vec2>,
    hostages: Vec<Vec2>,
    survey_in: f32,
}

impl Minimap {
    pub fn new(level: &Level) -> Self {
        let (bosses, friends, hostages) = Default::default();
        Self { bosses, chart: Chart::of(level), foes: [0; CELLS], friends, hostages, survey_in: 0.0 }
    }

    /// The HUD's one pass over the actors.
    pub fn survey(&mut self, sim: &Sim, dt: f32) {
        self.survey_in -= dt;
        if self.survey_in > 0.0 {
            return;
        }
        (self.survey_in, self.foes) = (SURVEY_EVERY, [0; CELLS]);
        self.bosses.clear();
        self.friends.clear();
        self.hostages.clear();
        let (level, actors) = (sim.level(), &sim.world().actors);
        let cells_a_tile = CELLS as f32 / level.map.size().max_element() as f32;
        for (row, &at) in actors.at.iter().enumerate() {
            if actors.status[row].contains(Status::HOSTILE) {
                let [x, y] = (at * cells_a_tile).to_array().map(|cell| (cell as usize).min(CELLS - 1));
                self.foes[y] |= 1 << x;
                if level[actors.kind[row]].look.boss {
                    self.bosses.push(actors.id[row]);
                }
            } else if actors.has[row].contains(Components::HOSTAGE) {
                self.hostages.push(at);
            } else if actors.faction[row] == FactionId::PLAYER {
                self.friends.push(at);
            }
        }
    }

    pub fn draw(&self, shell: &mut Shell, sim: &Sim, column: &mut Rect, tallest: f32) {
        let fitted = self.chart.fit(Rect { h: tallest, ..*column }.inset(5.0));
        let plate = column.cut_top(fitted.h + 10.0).cut_right(fitted.w + 10.0);
        column.cut_top(GAP);
        let (palette, seen, world) = (shell.palette(), shell.view.camera.visible(), sim.world());
        let ui = &mut shell.ui;
        ui.plate(plate);
        let chart = self.chart.draw(ui, plate.inset(5.0), faded(WHITE, 0.85));
        let tiles = sim.level().map.size().as_vec2();
        let place = |at: Vec2| chart.corner() + at.clamp(Vec2::ZERO, tiles) * (chart.w / tiles.x);

        let (from, to) = (place(seen.min), place(seen.max));
        ui.outline(Shape::Plaque(Rect::new(from.x, from.y, to.x - from.x, to.y - from.y), 0.0), 1.0, faded(BONE, 0.45));
        for &at in self.friends.iter().take(MOST_MARKS) {
            ui.block(Rect::around(place(at), 4.0, 4.0), rgb(palette.friend));
        }
        let cell = tiles.max_element() / CELLS as f32;
        for (y, row) in self.foes.iter().enumerate() {
            for x in (0..CELLS).filter(|x| row >> x & 1 == 1) {
                ui.block(Rect::around(place((vec2(x as f32, y as f32) + 0.5) * cell), 3.0, 3.0), rgb(palette.hostile));
            }
        }
        for row in self.bosses.iter().take(MOST_MARKS).filter_map(|&id| world.directory.row(id)) {
            ui.fill(Shape::Disc(place(world.actors.at[row]), 5.0), rgb(palette.hostile));
        }
        for &at in self.hostages.iter().take(MOST_MARKS) {
            ui.fill(Shape::Disc(place(at), 3.0), WHITE);
        }
        if let Some(row) = world.warden_row() {
            ui.jewel(place(world.actors.at[row]), 5.0);
        }
    }
}
