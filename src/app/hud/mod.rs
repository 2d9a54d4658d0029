//! Everything drawn over a fight. This file decides where each part goes; the parts are a file each.

mod arsenal;
mod banner;
mod build_bar;
mod chart;
mod hints;
mod minimap;
mod touch;
mod tower_panel;
mod vitals;
mod waves;

pub use chart::Chart;

use super::builder::Builder;
use super::input::{Action, Device};
use super::shell::Shell;
use super::steering::Steering;
use super::ui::Rect;
use super::ui::theme::*;
use super::wording::refusal_in_words;
use crate::sim::{Commands, Event, Refusal, Sim};
use banner::Banner;
use glam::vec2;
use hints::Hints;
use minimap::Minimap;
use vitals::Vitals;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;
const BUTTON: f32 = 44.0;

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

    pub fn draw(&mut self, shell: &mut Shell, sim: &Sim, controls: &mut Controls) {
        let (narrow, short) = (shell.ui.is_narrow(), shell.ui.is_short());
        let mut room = shell.ui.screen.inset(MARGIN);
        self.vitals.draw_wounds(shell, sim);
        if let Some(refusal) = self.refused.take() {
            shell.notices.post(refusal_in_words(refusal));
        }

        // Each column is filled from the top, and says how far down it got.
        let mut middle = room;
        let mut left = middle.cut_left(if narrow || short { 236.0 } else { 264.0 });
        let mut right = middle.cut_right(if narrow || short { 160.0 } else { 210.0 });
        self.vitals.draw(shell, sim, &mut left);
        if narrow || short {
            arsenal::draw(shell, sim, left.cut_top(arsenal::LOW_HEIGHT), controls);
        } else {
            arsenal::draw(shell, sim, left.cut_bottom(arsenal::HEIGHT), controls);
        }
        let left_end = left.y;
        left.cut_top(GAP);
        let mut shelf = if narrow { left.shifted(0.0, 150.0) } else { left };
        vitals::draw_power_ups(shell, sim, &mut shelf);
        draw_clock_buttons(shell, right.cut_top(BUTTON), controls);
        right.cut_top(GAP);
        let selected = controls.builder.selected_row(sim);
        self.minimap.survey(sim, shell.dt);
        if !(short && selected.is_some()) {
            self.minimap.draw(
                shell,
                sim,
                &mut right,
                if narrow {
                    82.0
                } else if short {
                    104.0
                } else {
                    150.0
                },
            );
        }

        let side = if narrow { 0.0 } else { left.w + GAP };
        if narrow {
            room.cut_top(left_end.max(right.y) + GAP - room.y);
        }
        middle = room.pad(side, 0.0);
        waves::draw(shell, sim, &mut middle, controls);
        waves::draw_bosses(shell, sim, &self.minimap.bosses, &mut middle);
        let top = middle.y.max(left_end).max(right.y);

        let mut foot = if short { room.pad(touch::CORNER, 0.0) } else { middle };
        let hovered = controls.is_persons.then(|| build_bar::draw(shell, sim, &mut foot, controls)).flatten();
        let bottom = shell.ui.screen.h - foot.bottom();
        if controls.is_persons && shell.input.device == Device::Touch {
            let corner = if narrow { foot.cut_bottom(touch::CORNER) } else { room };
            touch::draw(shell, sim, corner, controls);
        }
        if let Some(row) = selected {
            let size = tower_panel::SIZE;
            let panel = match (narrow, short) {
                (true, _) => foot.cut_bottom(size.y + GAP).middle(size.x + 60.0, size.y),
                (_, true) => Rect::new(room.right() - size.x, right.y, size.x, size.y),
                _ => Rect::new(room.right() - size.x, right.y.max(room.bottom() - size.y - 100.0), size.x, size.y),
            };
            tower_panel::draw(shell, sim, row, panel, controls);
            if !narrow {
                foot.cut_right((foot.right() + GAP - panel.x).max(0.0));
            }
        }
        if controls.is_persons {
            // One at a time, or between them they hide the ground that is being built on.
            match hovered.or(controls.builder.in_hand) {
                Some(kind) => build_bar::draw_plan(shell, sim, &mut foot, kind, controls.builder),
                None => self.hints.draw(shell, sim, &mut foot),
            }
        }
        middle.h = foot.bottom() - middle.y;
        self.banner.draw(shell, middle);
        draw_restart(shell, controls.restart);
        self.inset = [MARGIN, top, MARGIN, bottom].map(|points| points * shell.ui.scale);
    }
}

/// Three stars in the middle of the box, this many of them lit.
pub fn stars(shell: &mut Shell, room: Rect, lit: u8) {
    let side = room.h * 0.92;
    for (place, cell) in (0..).zip(room.middle(side * 3.3, side).columns::<3>(side * 0.15)) {
        shell.tinted_icon("icon_star", cell, if place < lit { WHITE } else { Color::new(0.2, 0.28, 1.0, 0.55) });
    }
}

fn draw_clock_buttons(shell: &mut Shell, mut room: Rect, controls: &mut Controls) {
    let pause = room.cut_right(BUTTON + 8.0);
    room.cut_right(GAP);
    let key = shell.prompt(Action::FastForward);
    let ui = &mut shell.ui;
    let touched = ui.hotspot(pause, "Pause");
    controls.pause = touched.activated;
    ui.face(pause, touched.lit);
    for bar in pause.middle(15.0, 17.0).columns::<2>(5.0) {
        ui.block(bar, BONE);
    }

    let fast = room.cut_right(if key.is_empty() { BUTTON + 8.0 } else { 88.0 });
    let touched = ui.hotspot(fast, "Fast-forward");
    *controls.fast ^= touched.activated;
    ui.face(fast, touched.lit || *controls.fast);
    let mut face = fast.pad(9.0, 0.0);
    ui.key_cap(&mut face, &key);
    for x in [-5.0, 6.0] {
        ui.arrowhead(face.centre() + vec2(x, 0.0), 8.0, if *controls.fast { LANTERN } else { BONE });
    }
}

fn draw_restart(shell: &mut Shell, held: f32) {
    if held > 0.0 {
        let plate = shell.ui.screen.middle(280.0, 64.0).shifted(0.0, 70.0);
        let mut room = plate.pad(16.0, 10.0);
        shell.ui.plate(plate);
        shell.ui.gauge(room.cut_bottom(10.0), held, 0.0, LANTERN);
        shell.ui.text(room, "Hold to restart the wave", BODY.centred());
    }
}
