//! Everything drawn over a fight. This file decides where each part goes; the parts are a file each.

mod banner;
mod branches;
mod build_bar;
mod figures;
mod foot;
mod hints;
mod minimap;
mod player_cards;
mod speech;
mod state;
mod status;
mod time_controls;
mod touch;
mod tower_panel;
mod votes;
mod waste_counter;
mod waves;
mod weapons;

pub use speech::Speech;
pub use state::{HudRequest, HudState};
pub use votes::draw_waiting;

use super::{Seats, local_player};
use crate::app::input::Device;
use crate::app::ui::format::refusal_message;
use crate::app::ui::{Notices, Rect, Ui};
use crate::sim::{ActorId, Commands, Event, PlayerId, Refusal, Sim};
use banner::Banner;
use glam::{Vec2, Vec4};
use hints::Hints;
use minimap::Minimap;
use status::StatusPanel;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;
/// Speech waits for as long as it would leave less than this between itself and the foot.
const ROOM_FOR_WARDEN: f32 = 60.0;

pub struct Hud {
    /// Pixels at the left, top, right and bottom that the view's pointers keep out of.
    pub inset: [f32; 4],
    /// On a phone or beside a tool, those that the camera keeps the warden out of.
    pub clear: Option<[f32; 4]>,
    status: StatusPanel,
    minimap: Minimap,
    banner: Banner,
    pub hints: Hints,
    pub speech: Speech,
    refused: Option<Refusal>,
}

impl Hud {
    pub fn new(sim: &Sim) -> Self {
        Self {
            inset: [0.0; 4],
            clear: None,
            status: StatusPanel::default(),
            minimap: Minimap::new(sim.level()),
            banner: Banner::opening(sim.level()),
            hints: Hints::default(),
            speech: Speech::default(),
            refused: None,
        }
    }

    /// Puts a line under the night's name, as it opens.
    pub fn introduce(&mut self, line: String) {
        self.banner.line = line;
    }

    /// Those that have a bar.
    pub fn bosses(&self) -> [Option<ActorId>; 2] {
        [0, 1].map(|place| self.minimap.bosses.get(place).copied())
    }

    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim, seats: &Seats, commands: &[Commands]) {
        self.banner.observe(sim);
        self.speech.observe(sim);
        for commands in seats.here().filter_map(|seat| commands.get(seat.player.index())) {
            self.hints.observe(sim.events(), commands);
        }
        for event in sim.events() {
            match *event {
                Event::Refuse { player, refusal } if seats[player.index()].hand.is_some() => {
                    self.refused = Some(refusal)
                }
                Event::WaveRestart(_) if !sim.world().counts.hostages.is_empty() => {
                    self.hints.ask_for_rescue_again(&sim.level().hints);
                }
                _ => {}
            }
        }
    }

    /// Forgets what it had to say of ticks that were never shown.
    pub fn skip_past(&mut self, sim: &Sim) {
        (self.banner, self.speech, self.refused) = (Banner::opening(sim.level()), Speech::default(), None);
        self.hints.skip_past(&sim.level().hints, sim.world().waves.number);
    }

    /// Each part is handed a column and cuts its own room from it, so that the next lands beside it and not on it.
    /// Returns the buttons pressed, of which two thumbs can press two, each with the player that it is for.
    pub fn draw(&mut self, ui: &mut Ui, notices: &mut Notices, state: &HudState) -> Vec<(PlayerId, HudRequest)> {
        let (sim, player, is_shared) = (state.sim, state.seat.player, state.seats.is_shared());
        let (mut requests, mut of_panels) = (Vec::new(), Vec::new());
        ui.device = state.seat.device;
        if let Some(refusal) = self.refused.take() {
            notices.post(refusal_message(refusal));
        }
        self.minimap.scan(sim, ui.dt);
        if !is_shared {
            self.status.draw_damage_vignette(ui, sim, player, state.settings.flashes);
        }

        let (narrow, room) = (ui.is_narrow(), ui.screen.inset(MARGIN));
        let mut left = self.draw_left(ui, state, room, &mut requests);
        let right = self.draw_right(ui, state, room, &mut requests);
        let corners_end = left.y.max(right.y);
        // An upright phone has no room between the corners, so the middle starts under them.
        let mut middle = room.pad(if narrow { 0.0 } else { left.w + GAP }, 0.0);
        middle.cut_top(if narrow { corners_end - room.y } else { 0.0 });
        requests.extend(waves::draw(ui, state, &mut middle));
        requests.extend(votes::draw(ui, state, &mut middle));
        waves::draw_bosses(ui, sim, self.bosses(), &mut middle, state.settings.flashes);
        let top = middle.y.max(corners_end);
        left.y = if narrow { top } else { left.y };
        if !is_shared {
            status::draw_power_ups(ui, sim, player, &mut left);
        }
        if !local_player::has_warden(sim) {
            waste_counter::draw(ui, sim, &mut left);
        }

        let by_touch = ui.device == Device::Touch;
        let mut foot = if by_touch && !narrow { room.pad(touch::thumb_rests(ui)[0].w - MARGIN, 0.0) } else { middle };
        if state.is_human && is_shared {
            of_panels = self.draw_shared_foot(ui, state, &mut foot, left, right);
        } else if state.is_human {
            self.draw_foot(ui, state, &mut foot, right, &mut requests);
        }
        if self.speech.showing().is_some() {
            // Upright, the power-ups are in its way.
            middle.cut_top(if narrow { (left.y - middle.y).max(0.0) } else { 0.0 });
            let mut free = Rect { h: foot.bottom() - middle.y, ..middle };
            self.speech.draw(ui, &mut free, ROOM_FOR_WARDEN, state.warden_on(ui));
            middle.cut_top(free.y - middle.y);
        }
        let top_of_pointers = top.max(middle.y);
        notices.make_room(ui, &mut middle);
        self.banner.draw(ui, Rect { h: foot.bottom() - middle.y, ..middle }, state.warden_on(ui));
        time_controls::draw_restart(ui, state.seats.restart_hold());
        let in_pixels = |points: [f32; 4]| (Vec4::from(points) * ui.scale + Vec4::from((Vec2::ZERO, ui.docked))).into();
        self.inset = in_pixels([MARGIN, top_of_pointers, MARGIN, MARGIN + weapons::HEIGHT]);
        let clear = if narrow {
            [0.0, middle.y.max(left.y), 0.0, ui.screen.h - foot.bottom()]
        } else {
            // Power-ups and the dash button reach down the sides.
            let sides = [if left.y > top { left.right() } else { 0.0 }, MARGIN + touch::BUTTON];
            [sides[0], middle.y.max(top), sides[1], ui.screen.h - foot.bottom()]
        };
        self.clear = (ui.is_tight() || ui.docked != Vec2::ZERO).then(|| in_pixels(clear));
        requests.into_iter().map(|request| (player, request)).chain(of_panels).collect()
    }

    /// Returns what is left of the column.
    fn draw_left(&mut self, ui: &mut Ui, state: &HudState, mut room: Rect, requests: &mut Vec<HudRequest>) -> Rect {
        let sim = state.sim;
        let tight = ui.is_tight();
        let mut column = room.cut_left(if tight { 236.0 } else { 264.0 });
        let own = (!state.seats.is_shared()).then_some(state.seat.player);
        self.status.draw(ui, sim, own, &mut column, state.settings.flashes);
        if own.is_some() && local_player::has_warden(sim) {
            let plate = if tight { column.cut_top(weapons::LOW_HEIGHT) } else { column.cut_bottom(weapons::HEIGHT) };
            requests.extend(weapons::draw(ui, state, plate));
            column.cut_top(if tight { GAP } else { 0.0 });
        }
        for seat in state.seats.iter().filter(|seat| Some(seat.player) != own && local_player::has_warden(sim)) {
            player_cards::draw(ui, &HudState { seat, ..*state }, &mut column);
        }
        own.into_iter().for_each(|player| status::draw_boons(ui, sim, player, &mut column));
        column
    }

    fn draw_right(&self, ui: &mut Ui, state: &HudState, mut room: Rect, requests: &mut Vec<HudRequest>) -> Rect {
        let sim = state.sim;
        let mut column = room.cut_right(if ui.is_tight() { 160.0 } else { 210.0 });
        requests.extend(time_controls::draw_buttons(ui, state, &mut column));
        let seen = state.visible;
        let all_is_in_view = seen.min.max_element() <= 0.0 && seen.max.cmpge(sim.level().map.size().as_vec2()).all();
        if !all_is_in_view || local_player::has_warden(sim) {
            let tallest = if ui.is_tight() { 92.0 } else { 150.0 };
            let plate = self.minimap.draw(ui, sim, seen, &mut column, tallest);
            requests.extend(ui.hotspot(plate, "Whole map").activated.then_some(HudRequest::ToggleWholeMap));
        }
        column
    }
}
