//! Lays out the foot of the HUD: the build bar, the towers' panels, the touch controls and the hints.

use super::{GAP, Hud, HudRequest, HudState, branches, build_bar, touch, tower_panel};
use crate::app::input::Device;
use crate::app::playing::Seat;
use crate::app::ui::{Rect, Ui};
use crate::sim::PlayerId;
use glam::Vec2;
use std::iter::repeat;

const COLUMN: f32 = 300.0 + GAP;
/// That of a usual tower's.
const PANEL_HEIGHT: f32 = 280.0;

impl Hud {
    /// For several at one screen: one build bar, and over it a column each for whoever is building. The columns fill
    /// from the sides, since the wardens are in the middle.
    pub(super) fn draw_shared_foot(
        &mut self,
        ui: &mut Ui,
        state: &HudState,
        foot: &mut Rect,
        left: Rect,
        right: Rect,
    ) -> Vec<(PlayerId, HudRequest)> {
        let (sim, mut requests) = (state.sim, Vec::new());
        if ui.device == Device::Touch {
            touch::draw_sticks(ui, state);
            let [_, rest] = touch::thumb_rests(ui);
            requests.extend(touch::draw_button(ui, state, touch_button(rest, right)));
        }
        requests.extend(build_bar::draw(ui, state, foot).pressed.map(HudRequest::ToggleTower));
        let mut requests: Vec<_> = requests.into_iter().map(|request| (state.seat.player, request)).collect();
        let is_building = |seat: &Seat| seat.builder.in_hand.is_some() || seat.builder.selected.is_some();
        if !state.seats.here().any(is_building) {
            self.hints.draw(ui, sim, &state.settings.bindings, foot);
        }
        let fits_under_cards = foot.bottom() - left.y >= PANEL_HEIGHT && ui.device != Device::Touch;
        let x = if fits_under_cards { left.x } else { foot.x };
        let (mut across, seats) = (Rect { x, w: right.right() - x, ..*foot }, Vec::from_iter(state.seats.here()));
        let width = (across.w / seats.len() as f32).min(COLUMN);
        let (on_left, on_right) = seats.split_at(seats.len().div_ceil(2));
        let outermost_first = on_left.iter().zip(repeat(true)).chain(on_right.iter().rev().zip(repeat(false)));
        for (&seat, is_left) in outermost_first.filter(|(seat, _)| is_building(seat)) {
            let mut cell = if is_left { across.cut_left(width) } else { across.cut_right(width) }.pad(GAP / 2.0, 0.0);
            let state = &HudState { seat, ..*state };
            ui.device = seat.device;
            seat.builder.in_hand.into_iter().for_each(|kind| build_bar::draw_plan(ui, state, &mut cell, kind));
            let Some(row) = seat.builder.selected_row(sim) else { continue };
            let (panel, request) =
                draw_panel(ui, state, row, false, |size| cell.cut_bottom(size.y).middle(size.x, size.y));
            ui.emblem(seat.player, panel.corner(), 9.0);
            requests.extend(request.map(|request| (seat.player, request)));
        }
        ui.device = state.seat.device;
        requests
    }

    /// Everything that is for building, and the hints.
    pub(super) fn draw_foot(
        &mut self,
        ui: &mut Ui,
        state: &HudState,
        foot: &mut Rect,
        right: Rect,
        requests: &mut Vec<HudRequest>,
    ) {
        let by_touch = ui.device == Device::Touch;
        // Upright, the thumbs take the whole width of the foot. Words may lie under them, but no button.
        let mut under_thumbs = None;
        let mut controls = *foot;
        if by_touch {
            touch::draw_sticks(ui, state);
            let [_, rest] = touch::thumb_rests(ui);
            let button = touch_button(rest, right);
            requests.extend(touch::draw_button(ui, state, button));
            if ui.is_narrow() {
                under_thumbs = Some(controls.cut_bottom(controls.bottom() - rest.y));
                controls.cut_right(touch::BUTTON + GAP);
                foot.h = button.y - foot.y;
            }
        }

        let (selected, is_strip) = (state.seat.builder.selected_row(state.sim), ui.is_tight() || by_touch);
        let mut hovered = None;
        if selected.is_none() || !is_strip {
            let picked = build_bar::draw(ui, state, &mut controls);
            requests.extend(picked.pressed.map(HudRequest::ToggleTower));
            hovered = picked.hovered;
        }
        if let Some(row) = selected {
            let place = |size| cut_panel(&mut controls, right, size, is_strip);
            requests.extend(draw_panel(ui, state, row, is_strip, place).1);
        }
        // One at a time, or between them they hide the ground that is being built on.
        let words = under_thumbs.as_mut().unwrap_or(&mut controls);
        match hovered.or(state.seat.builder.in_hand) {
            Some(kind) => build_bar::draw_plan(ui, state, words, kind),
            None if selected.is_some() && ui.is_short() || state.seat.builder.branch().is_some() => {}
            None => self.hints.draw(ui, state.sim, &state.settings.bindings, words),
        }
        foot.h = foot.h.min(controls.bottom() - foot.y);
    }
}

/// The selected tower's panel, or its choice of branches, in the room that `place` finds for its size.
fn draw_panel(
    ui: &mut Ui,
    state: &HudState,
    row: usize,
    is_strip: bool,
    place: impl FnOnce(Vec2) -> Rect,
) -> (Rect, Option<HudRequest>) {
    if let Some(branch) = state.seat.builder.branch() {
        let panel = place(branches::size(ui, state.sim.upgrades_of(row).count(), is_strip));
        (panel, branches::draw(ui, state, row, branch, panel))
    } else {
        let panel = place(tower_panel::size(state.sim, row, is_strip));
        (panel, tower_panel::draw(ui, state, row, panel, is_strip))
    }
}

/// Over the right thumb's rest.
fn touch_button(rest: Rect, right: Rect) -> Rect {
    Rect::new(right.right() - touch::BUTTON, rest.y - touch::BUTTON, touch::BUTTON, touch::BUTTON)
}

/// The room for the tower's panel: a strip across the foot, or a tall one in the right column.
fn cut_panel(foot: &mut Rect, right: Rect, size: Vec2, is_strip: bool) -> Rect {
    if is_strip {
        let strip = foot.cut_bottom(size.y).middle(size.x, size.y);
        foot.cut_bottom(GAP);
        return strip;
    }

    let panel = Rect::new(right.right() - size.x, right.y.max(right.bottom() - size.y), size.x, size.y);
    foot.cut_right((foot.right() + GAP - panel.x).max(0.0));
    panel
}
