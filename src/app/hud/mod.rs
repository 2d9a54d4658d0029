//! Everything drawn over a fight. This file decides where each part goes; the parts are a file each.

mod arsenal;
mod banner;
mod build_bar;
mod chart;
mod clock;
mod hints;
mod ledger;
mod minimap;
mod touch;
mod tower_panel;
mod vitals;
mod waves;

pub use chart::Chart;

use super::builder::Builder;
use super::input::Device;
use super::shell::Shell;
use super::steering::Steering;
use super::ui::Rect;
use super::wording::refusal_in_words;
use crate::sim::{ActorId, Commands, Event, Refusal, Sim};
use banner::Banner;
use hints::Hints;
use minimap::Minimap;
use vitals::Vitals;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;

/// What the HUD's buttons work on.
pub struct Controls<'a> {
    pub steering: &'a mut Steering,
    pub builder: &'a mut Builder,
    pub fast: &'a mut bool,
    pub pause: bool,
    /// How far the hold that restarts the wave has got, up to 1.
    pub restart: f32,
    /// A bot needs no buttons and no hints.
    pub is_persons: bool,
}

pub struct Hud {
    /// Pixels at the left, top, right and bottom that the view's pointers keep out of.
    pub inset: [f32; 4],
    vitals: Vitals,
    minimap: Minimap,
    banner: Banner,
    hints: Hints,
    refused: Option<Refusal>,
}

impl Hud {
    pub fn new(sim: &Sim) -> Self {
        Self {
            inset: [0.0; 4],
            vitals: Vitals::default(),
            minimap: Minimap::new(sim.level()),
            banner: Banner::opening(sim.level()),
            hints: Hints::default(),
            refused: None,
        }
    }

    /// Those that have a bar.
    pub fn bosses(&self) -> [Option<ActorId>; 2] {
        [0, 1].map(|place| self.minimap.bosses.get(place).copied())
    }

    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim, commands: &Commands) {
        self.banner.observe(sim);
        self.hints.observe(sim.events(), commands);
        for event in sim.events() {
            if let Event::Refuse(refusal) = event {
                self.refused = Some(*refusal);
            }
        }
    }

    /// Each part is handed a column and cuts its own room from it, so that the next lands beside it and not on it.
    pub fn draw(&mut self, shell: &mut Shell, sim: &Sim, controls: &mut Controls) {
        if let Some(refusal) = self.refused.take() {
            shell.notices.post(refusal_in_words(refusal));
        }
        self.minimap.survey(sim, shell.dt);
        self.vitals.draw_wounds(shell, sim);

        let (narrow, room) = (shell.ui.is_narrow(), shell.ui.screen.inset(MARGIN));
        let mut left = self.draw_left(shell, sim, room, controls);
        let right = self.draw_right(shell, sim, room, controls);
        let corners_end = left.y.max(right.y);
        // An upright phone has no room between the corners, so the middle starts under them.
        let mut middle = room.pad(if narrow { 0.0 } else { left.w + GAP }, 0.0);
        middle.cut_top(if narrow { corners_end - room.y } else { 0.0 });
        waves::draw(shell, sim, &mut middle, controls);
        waves::draw_bosses(shell, sim, self.bosses(), &mut middle);
        let top = middle.y.max(corners_end);
        left.y = if narrow { top } else { left.y };
        vitals::draw_power_ups(shell, sim, &mut left);
        if sim.world().warden.is_none() {
            ledger::draw(shell, sim, &mut left);
        }

        let mut foot = if shell.ui.is_short() { room.pad(touch::CORNER, 0.0) } else { middle };
        if controls.is_persons {
            self.draw_foot(shell, sim, &mut foot, right, controls);
        }
        shell.notices.make_room(&shell.ui, &mut middle);
        self.banner.draw(shell, Rect { h: foot.bottom() - middle.y, ..middle });
        clock::draw_restart(shell, controls.restart);
        self.inset = [MARGIN, top, MARGIN, MARGIN + arsenal::HEIGHT].map(|points| points * shell.ui.scale);
    }

    /// Returns what is left of the column.
    fn draw_left(&mut self, shell: &mut Shell, sim: &Sim, mut room: Rect, controls: &mut Controls) -> Rect {
        let tight = shell.ui.is_tight();
        let mut column = room.cut_left(if tight { 236.0 } else { 264.0 });
        self.vitals.draw(shell, sim, &mut column);
        if sim.world().warden.is_some() {
            let plate = if tight { column.cut_top(arsenal::LOW_HEIGHT) } else { column.cut_bottom(arsenal::HEIGHT) };
            arsenal::draw(shell, sim, plate, controls);
            column.cut_top(if tight { GAP } else { 0.0 });
        }
        column
    }

    fn draw_right(&self, shell: &mut Shell, sim: &Sim, mut room: Rect, controls: &mut Controls) -> Rect {
        let mut column = room.cut_right(if shell.ui.is_tight() { 160.0 } else { 210.0 });
        clock::draw_buttons(shell, &mut column, controls);
        let gives_way_to_a_panel = shell.ui.is_short() && controls.builder.selected.is_some();
        let seen = shell.view.camera.visible();
        let all_is_in_view = seen.min.max_element() <= 0.0 && seen.max.cmpge(sim.level().map.size().as_vec2()).all();
        if !(gives_way_to_a_panel || all_is_in_view && sim.world().warden.is_none()) {
            let tallest = if shell.ui.is_tight() { 92.0 } else { 150.0 };
            self.minimap.draw(shell, sim, &mut column, tallest);
        }
        column
    }

    /// Everything that is for building, and the hints.
    fn draw_foot(&mut self, shell: &mut Shell, sim: &Sim, foot: &mut Rect, right: Rect, controls: &mut Controls) {
        let (narrow, by_touch) = (shell.ui.is_narrow(), shell.input.device == Device::Touch);
        let hovered = build_bar::draw(shell, sim, foot, controls);
        if by_touch {
            touch::draw(shell, sim, if narrow { *foot } else { right }, controls);
        }
        if let Some(row) = controls.builder.selected_row(sim) {
            let size = tower_panel::SIZE;
            let y = right.y.max(right.bottom() - size.y - touch::CORNER - GAP);
            let beside = Rect::new(right.right() - size.x, y, size.x, size.y);
            let panel = if narrow { foot.cut_bottom(size.y).cut_left(size.x + 40.0) } else { beside };
            tower_panel::draw(shell, sim, row, panel, controls);
            foot.cut_right(if narrow { 0.0 } else { (foot.right() + GAP - panel.x).max(0.0) });
            foot.cut_bottom(if narrow { GAP } else { 0.0 });
        } else if narrow && by_touch {
            foot.cut_bottom(touch::CORNER);
        }
        // One at a time, or between them they hide the ground that is being built on.
        match hovered.or(controls.builder.in_hand) {
            Some(kind) => build_bar::draw_plan(shell, sim, foot, kind, controls.builder),
            None => self.hints.draw(shell, sim, foot),
        }
    }
}
