//! The profiler overlay: where each frame's time goes, what the tables hold, and views into the simulation.

mod counters;
mod graph;
mod lenses;
mod table;
mod wiring;

use super::panels::theme::{self, LANTERN, MIST};
use super::shell::Shell;
use crate::platform;
use crate::profile::{Frame, History, chrome_trace};
use crate::sim::Sim;
use egui::{Align2, Context, RichText, Ui};
use lenses::Lens;
use std::time::Duration;
use table::Table;

/// The figures are over this many frames, which is also what the graph shows.
const FRAMES_SHOWN: usize = 180;
/// Figures that changed in every frame could not be read, and would have to be worked out and set each time.
const REFRESH: Duration = Duration::from_millis(500);
const WIDTH: f32 = 360.0;
const STRESSES: [u16; 2] = [1000, 10_000];

#[derive(Default)]
pub struct Overlay {
    pub is_open: bool,
    history: History,
    /// No frames are filed while the graph is frozen.
    is_frozen: bool,
    picked: Option<Frame>,
    stages: Table,
    counters: Table,
    /// The count of allocations at the start of the frame before, and of this one.
    allocated: [u64; 2],
    /// From a button, for the next frame.
    request: Option<Request>,
    refresh_at: Duration,
    lenses: Vec<Lens>,
}

/// What the overlay asks of the game on the field.
#[derive(Clone, Copy)]
enum Request {
    TogglePause,
    Step,
    Stress(u16),
    SaveTrace,
    LookIntoGraveyard,
    LookBack,
}

/// What the game on the field allows.
#[derive(Clone, Copy)]
struct Controls {
    /// `None` where there is nothing to pause.
    is_paused: Option<bool>,
    takes_orders: bool,
}

impl Overlay {
    /// Returns the parts of the window that it covers.
    fn show(&mut self, context: &Context, shell: &Shell, sim: Option<&Sim>, controls: Controls) -> [egui::Rect; 2] {
        if self.refresh_at <= platform::now() {
            self.refresh_at = platform::now() + REFRESH;
            self.stages = Table::of(&match &self.picked {
                Some(frame) => table::stages(std::iter::once(frame)),
                None => table::stages(self.history.latest(FRAMES_SHOWN)),
            });
            self.counters = Table::of(&counters::rows(sim, shell, self.allocated[1] - self.allocated[0]));
        }
        let timing = plate(context, Align2::LEFT_TOP, WIDTH, |ui| self.show_timing(ui));
        let rest = plate(context, Align2::RIGHT_TOP, 0.8 * WIDTH, |ui| {
            self.counters.show(ui);
            ui.separator();
            self.request = self.show_controls(ui, shell, controls).or(self.request);
        });
        [timing, rest]
    }

    fn show_timing(&mut self, ui: &mut Ui) {
        let mut pick =
            graph::frames(ui, self.history.latest(FRAMES_SHOWN), self.picked.as_ref().map(|frame| frame.number));
        ui.horizontal(|ui| {
            if ui.toggle_value(&mut self.is_frozen, "Freeze").changed() {
                (self.picked, self.refresh_at) = (None, Duration::ZERO);
            }
            ui.label(RichText::new("slowest").small().color(MIST));
            for frame in &self.history.slowest {
                let is_picked = self.picked.as_ref().is_some_and(|picked| picked.number == frame.number);
                if ui.selectable_label(is_picked, RichText::new(format!("{:.0}", frame.work_ms())).small()).clicked() {
                    pick = Some(frame);
                }
            }
        });
        if let Some(frame) = pick {
            (self.picked, self.is_frozen, self.refresh_at) = (Some(frame.clone()), true, Duration::ZERO);
        }
        if let Some(frame) = &self.picked {
            ui.label(
                RichText::new(format!("Frame {}: {:.2} ms of work", frame.number, frame.work_ms())).color(LANTERN),
            );
            graph::flames(ui, frame);
        }
        self.stages.show(ui);
    }

    fn show_controls(&mut self, ui: &mut Ui, shell: &Shell, controls: Controls) -> Option<Request> {
        let mut request = None;
        let mut button = |ui: &mut Ui, is_enabled: bool, label: &str, asks: Request| {
            if ui.add_enabled(is_enabled, egui::Button::new(RichText::new(label).small())).clicked() {
                request = Some(asks);
            }
        };
        ui.horizontal_wrapped(|ui| {
            for (lens, label) in Lens::ALL {
                let is_on = self.lenses.contains(&lens);
                if ui.selectable_label(is_on, RichText::new(label).small()).clicked() {
                    self.lenses.retain(|&other| other != lens);
                    self.lenses.extend((!is_on).then_some(lens));
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let can_pause = controls.is_paused.is_some();
            button(
                ui,
                can_pause,
                if controls.is_paused == Some(true) { "Resume F8" } else { "Pause F8" },
                Request::TogglePause,
            );
            button(ui, can_pause, "Step F9", Request::Step);
            button(ui, true, "Save trace F4", Request::SaveTrace);
            for count in STRESSES {
                button(ui, controls.takes_orders, &format!("+{count}"), Request::Stress(count));
            }
            if shell.view.camera.is_free() {
                button(ui, can_pause, "Back to the field", Request::LookBack);
            } else {
                button(ui, can_pause, "See the graveyard", Request::LookIntoGraveyard);
            }
        });
        request
    }

    /// Says where it went, or why it did not.
    fn save_trace(&self) -> String {
        let trace = chrome_trace(self.history.frames.iter().flat_map(|frame| &frame.spans));
        match platform::offer_file("graveyard-shift-trace.json", &trace) {
            Ok(place) => format!("The last {} frames are in {place}.", self.history.frames.len()),
            Err(cause) => format!("The trace could not be saved: {cause}"),
        }
    }
}

fn plate(context: &Context, corner: Align2, width: f32, fill: impl FnOnce(&mut Ui)) -> egui::Rect {
    let area = egui::Area::new(egui::Id::new(("overlay", corner))).anchor(corner, corner.to_sign() * -6.0);
    let shown = area.show(context, |ui| {
        theme::plate().show(ui, |ui| {
            ui.set_width(width);
            let room = context.screen_rect().height() - 30.0;
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, fill);
        });
    });
    shown.response.rect
}
