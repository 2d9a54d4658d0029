//! Everything drawn over a fight. This file decides where each part goes; the parts are a file each.

mod banner;
mod build_bar;
mod hints;
mod minimap;
mod state;
mod status;
mod time_controls;
mod touch;
mod tower_panel;
mod waste_counter;
mod waves;
mod weapons;

pub use state::{HudRequest, HudState};

use super::local_player;
use crate::app::input::Device;
use crate::app::ui::format::refusal_message;
use crate::app::ui::{Notices, Rect, Ui};
use crate::sim::{ActorId, Commands, Event, Refusal, Sim};
use banner::Banner;
use hints::Hints;
use minimap::Minimap;
use status::StatusPanel;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;

pub struct Hud {
    /// Pixels at the left, top, right and bottom that the view's pointers keep out of.
    pub inset: [f32; 4],
    status: StatusPanel,
    minimap: Minimap,
    banner: Banner,
    hints: Hints,
    refused: Option<Refusal>,
}

impl Hud {
    pub fn new(sim: &Sim) -> Self {
        Self {
            inset: [0.0; 4],
            status: StatusPanel::default(),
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
            if let Event::Refuse { player: local_player::ID, refusal } = event {
                self.refused = Some(*refusal);
            }
        }
    }

    /// Each part is handed a column and cuts its own room from it, so that the next lands beside it and not on it.
    /// Returns the buttons pressed, of which two thumbs can press two.
    pub fn draw(&mut self, ui: &mut Ui, notices: &mut Notices, state: &HudState) -> Vec<HudRequest> {
        let (sim, mut requests) = (state.sim, Vec::new());
        if let Some(refusal) = self.refused.take() {
            notices.post(refusal_message(refusal));
        }
        self.minimap.scan(sim, ui.dt);
        self.status.draw_damage_vignette(ui, sim, state.settings.flashes);

        let (narrow, room) = (ui.is_narrow(), ui.screen.inset(MARGIN));
        let mut left = self.draw_left(ui, state, room, &mut requests);
        let right = self.draw_right(ui, state, room, &mut requests);
        let corners_end = left.y.max(right.y);
        // An upright phone has no room between the corners, so the middle starts under them.
        let mut middle = room.pad(if narrow { 0.0 } else { left.w + GAP }, 0.0);
        middle.cut_top(if narrow { corners_end - room.y } else { 0.0 });
        requests.extend(waves::draw(ui, state, &mut middle));
        waves::draw_bosses(ui, sim, self.bosses(), &mut middle);
        let top = middle.y.max(corners_end);
        left.y = if narrow { top } else { left.y };
        status::draw_power_ups(ui, sim, &mut left);
        if !local_player::has_warden(sim) {
            waste_counter::draw(ui, sim, &mut left);
        }

        let mut foot = if ui.is_short() { room.pad(touch::CORNER, 0.0) } else { middle };
        if state.is_human {
            self.draw_foot(ui, state, &mut foot, right, &mut requests);
        }
        notices.make_room(ui, &mut middle);
        self.banner.draw(ui, Rect { h: foot.bottom() - middle.y, ..middle });
        time_controls::draw_restart(ui, state.restart_hold);
        self.inset = [MARGIN, top, MARGIN, MARGIN + weapons::HEIGHT].map(|points| points * ui.scale);
        requests
    }

    /// Returns what is left of the column.
    fn draw_left(&mut self, ui: &mut Ui, state: &HudState, mut room: Rect, requests: &mut Vec<HudRequest>) -> Rect {
        let sim = state.sim;
        let tight = ui.is_tight();
        let mut column = room.cut_left(if tight { 236.0 } else { 264.0 });
        self.status.draw(ui, sim, &mut column);
        if local_player::has_warden(sim) {
            let plate = if tight { column.cut_top(weapons::LOW_HEIGHT) } else { column.cut_bottom(weapons::HEIGHT) };
            requests.extend(weapons::draw(ui, state, plate));
            column.cut_top(if tight { GAP } else { 0.0 });
        }
        column
    }

    fn draw_right(&self, ui: &mut Ui, state: &HudState, mut room: Rect, requests: &mut Vec<HudRequest>) -> Rect {
        let sim = state.sim;
        let mut column = room.cut_right(if ui.is_tight() { 160.0 } else { 210.0 });
        requests.extend(time_controls::draw_buttons(ui, state, &mut column));
        let gives_way_to_a_panel = ui.is_short() && state.builder.selected.is_some();
        let seen = state.visible;
        let all_is_in_view = seen.min.max_element() <= 0.0 && seen.max.cmpge(sim.level().map.size().as_vec2()).all();
        if !(gives_way_to_a_panel || all_is_in_view && !local_player::has_warden(sim)) {
            let tallest = if ui.is_tight() { 92.0 } else { 150.0 };
            self.minimap.draw(ui, sim, seen, &mut column, tallest);
        }
        column
    }

    /// Everything that is for building, and the hints.
    fn draw_foot(
        &mut self,
        ui: &mut Ui,
        state: &HudState,
        foot: &mut Rect,
        right: Rect,
        requests: &mut Vec<HudRequest>,
    ) {
        let sim = state.sim;
        let (narrow, by_touch) = (ui.is_narrow(), ui.device == Device::Touch);
        let picked = build_bar::draw(ui, state, foot);
        requests.extend(picked.pressed.map(HudRequest::ToggleTower));
        if by_touch {
            requests.extend(touch::draw(ui, state, if narrow { *foot } else { right }));
        }
        if let Some(row) = state.builder.selected_row(sim) {
            let size = tower_panel::SIZE;
            let y = right.y.max(right.bottom() - size.y - touch::CORNER - GAP);
            let beside = Rect::new(right.right() - size.x, y, size.x, size.y);
            let panel = if narrow { foot.cut_bottom(size.y).cut_left(size.x + 40.0) } else { beside };
            requests.extend(tower_panel::draw(ui, state, row, panel));
            foot.cut_right(if narrow { 0.0 } else { (foot.right() + GAP - panel.x).max(0.0) });
            foot.cut_bottom(if narrow { GAP } else { 0.0 });
        } else if narrow && by_touch {
            foot.cut_bottom(touch::CORNER);
        }
        // One at a time, or between them they hide the ground that is being built on.
        match picked.hovered.or(state.builder.in_hand) {
            Some(kind) => build_bar::draw_plan(ui, state, foot, kind),
            None => self.hints.draw(ui, sim, &state.settings.bindings, foot),
        }
    }
}
