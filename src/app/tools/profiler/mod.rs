//! The profiler overlay: where each frame's time goes, what the tables hold, and views into the simulation.

mod causes;
mod counters;
mod debug_views;
mod graph;
mod table;

pub use debug_views::graveyard_area;

use super::egui_host::are_stacked;
use super::egui_host::theme::{LANTERN, MIST, docked};
use crate::app::input::Input;
use crate::app::ui::Notices;
use crate::platform::{self, Connection};
use crate::profile::{Census, Frame, History, Moment, Timeline, chrome_trace};
use crate::sim::Sim;
use crate::view::{Camera, View};
use debug_views::DebugView;
use egui::{Context, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui};
use macroquad::input::KeyCode;
use std::time::Duration;
use table::Table;

/// The figures are over this many frames, which is also what the graph shows.
const FRAMES_SHOWN: usize = 180;
/// About as many as a census covers.
const FRAMES_COSTED: usize = 30;
/// Figures that changed in every frame could not be read, and would have to be worked out and set each time.
const REFRESH: Duration = Duration::from_millis(500);
const WIDTH: f32 = 336.0;
/// Of the height of an upright window.
const SHARE_WHEN_STACKED: f32 = 0.35;
const STRESSES: [u16; 2] = [1000, 10_000];

const OPEN_KEY: KeyCode = KeyCode::F3;
const TRACE_KEY: KeyCode = KeyCode::F4;
const REQUEST_KEYS: [(KeyCode, ProfilerRequest); 2] =
    [(KeyCode::F8, ProfilerRequest::TogglePause), (KeyCode::F9, ProfilerRequest::Step)];

#[derive(Default)]
pub struct Profiler {
    pub is_open: bool,
    history: History,
    /// No frames are filed while the graph is frozen.
    is_frozen: bool,
    picked: Option<Frame>,
    /// Where the game stood as this frame began.
    moment: Option<Moment>,
    tab: Tab,
    /// The tab's.
    figures: Table,
    /// Since the last refresh, while costs are shown.
    census: Census,
    network: Table,
    /// The count of allocations at the start of the frame before, and of this one.
    allocated: [u64; 2],
    /// From a button, for the next frame.
    request: Option<ProfilerRequest>,
    wants_trace: bool,
    refresh_at: Duration,
    debug_views: Vec<DebugView>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Time,
    Costs,
    Bytes,
    Counters,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Time, "Time"), (Tab::Costs, "Costs"), (Tab::Bytes, "Bytes"), (Tab::Counters, "Counters")];

/// What the overlay asks of the game that is showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProfilerRequest {
    TogglePause,
    Step,
    Stress(u16),
    /// Opens the replay, paused before this step.
    Revisit(u32),
    LookIntoGraveyard,
    LookBack,
    /// Undoes a pause and a look: with the overlay closed, nothing on screen would explain them.
    Release,
}

/// The night or the replay under the overlay.
#[derive(Clone, Copy)]
pub struct Inspected<'a> {
    pub sim: &'a Sim,
    pub moment: Moment,
    pub is_paused: bool,
    pub takes_orders: bool,
}

impl Profiler {
    /// Ends the wait, and files the frame before. The timers always run, so the overlay opens on what was just felt.
    pub fn begin_frame(&mut self, timeline: &mut Timeline, moment: Option<Moment>) {
        timeline.leave();
        let before = std::mem::replace(&mut self.moment, moment);
        if !(self.is_open && self.is_frozen) {
            self.history.record(timeline, before);
        }
        timeline.clear();
        self.allocated = [self.allocated[1], platform::memory().allocations];
    }

    /// Reads the overlay's keys, and the buttons pressed in the frame before.
    pub fn poll(&mut self, input: &Input, notices: &mut Notices) -> impl Iterator<Item = ProfilerRequest> + use<> {
        let toggles = input.key_pressed(OPEN_KEY);
        self.is_open ^= toggles;
        if std::mem::take(&mut self.wants_trace) || self.is_open && input.key_pressed(TRACE_KEY) {
            notices.post(self.save_trace());
        }
        let pressed = REQUEST_KEYS.into_iter().find(|&(key, _)| self.is_open && input.key_pressed(key));
        let request = self.request.take().or(pressed.map(|(_, request)| request));
        if request.is_some() {
            self.refresh_at = Duration::ZERO;
        }
        toggles.then_some(ProfilerRequest::Release).into_iter().chain(request)
    }

    pub fn shows_rays(&self) -> bool {
        self.is_open && self.debug_views.contains(&DebugView::Rays)
    }

    pub fn draw_debug_views(&self, sim: &Sim, camera: &Camera) {
        if self.is_open {
            debug_views::mark_plots(sim, camera);
            self.debug_views.iter().for_each(|debug_view| debug_view.draw(sim, camera));
        }
    }

    /// It takes the right of the window, or the foot of an upright one, and all else is laid out in what is left.
    pub fn show(
        &mut self,
        context: &Context,
        view: &View,
        threads: usize,
        game: Option<Inspected>,
        line: Option<&Connection>,
    ) {
        if !self.is_open {
            return;
        }
        if let Some(game) = game.filter(|_| self.tab == Tab::Costs) {
            self.census.count(game.sim);
        }
        if self.refresh_at <= platform::now() {
            self.refresh_at = platform::now() + REFRESH;
            let (sim, census) = (game.map(|game| game.sim), std::mem::take(&mut self.census));
            let frames =
                self.picked.as_ref().map_or_else(|| self.history.latest(FRAMES_SHOWN).collect(), |it| vec![it]);
            self.figures = Table::of(&match self.tab {
                Tab::Time => table::stages(frames.into_iter()),
                Tab::Costs => {
                    sim.map(|sim| causes::costs(sim, &census, self.history.latest(FRAMES_COSTED))).unwrap_or_default()
                }
                Tab::Bytes => sim.map(causes::bytes).unwrap_or_default(),
                Tab::Counters => counters::rows(sim, view, threads, self.allocated[1] - self.allocated[0]),
            });
            self.network = Table::of(&line.map(counters::network).unwrap_or_default());
        }
        let fill = |ui: &mut Ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.request = self.show_controls(ui, &view.camera, game).or(self.request);
                if line.is_some() {
                    self.network.show(ui);
                }
                ui.horizontal(|ui| {
                    for (tab, label) in TABS {
                        if ui.selectable_value(&mut self.tab, tab, label).changed() {
                            (self.figures, self.refresh_at) = (Table::default(), Duration::ZERO);
                        }
                    }
                });
                if self.tab == Tab::Time {
                    self.show_timing(ui);
                }
                self.figures.show(ui);
                if self.tab == Tab::Counters {
                    ui.separator();
                    self.show_views(ui);
                }
            });
        };
        if are_stacked(context) {
            let height = context.screen_rect().height() * SHARE_WHEN_STACKED;
            TopBottomPanel::bottom("overlay under").frame(docked()).exact_height(height).show(context, fill);
        } else {
            SidePanel::right("overlay").frame(docked()).resizable(false).exact_width(WIDTH).show(context, fill);
        }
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
        let Some(frame) = &self.picked else { return };
        let moment = frame.moment.filter(|then| self.moment.is_some_and(|now| now.recording == then.recording));
        let revisit = ui.horizontal(|ui| {
            ui.label(
                RichText::new(format!("Frame {}: {:.2} ms of work", frame.number, frame.work_ms())).color(LANTERN),
            );
            moment.filter(|_| ui.button(RichText::new("Go to it").small()).clicked())
        });
        graph::flames(ui, frame);
        if let Some(Moment { step, .. }) = revisit.inner {
            (self.request, self.picked, self.is_frozen) = (Some(ProfilerRequest::Revisit(step)), None, false);
        }
    }

    fn show_views(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (debug_view, label) in DebugView::ALL {
                let is_on = self.debug_views.contains(&debug_view);
                if ui.selectable_label(is_on, RichText::new(label).small()).clicked() {
                    self.debug_views.retain(|&other| other != debug_view);
                    self.debug_views.extend((!is_on).then_some(debug_view));
                }
            }
        });
    }

    fn show_controls(&mut self, ui: &mut Ui, camera: &Camera, game: Option<Inspected>) -> Option<ProfilerRequest> {
        let mut request = None;
        let mut button = |ui: &mut Ui, is_enabled: bool, label: &str, asks: ProfilerRequest| {
            if ui.add_enabled(is_enabled, egui::Button::new(RichText::new(label).small())).clicked() {
                request = Some(asks);
            }
        };
        ui.horizontal_wrapped(|ui| {
            let can_pause = game.is_some();
            button(
                ui,
                can_pause,
                if game.is_some_and(|game| game.is_paused) { "Resume F8" } else { "Pause F8" },
                ProfilerRequest::TogglePause,
            );
            button(ui, can_pause, "Step F9", ProfilerRequest::Step);
            self.wants_trace |= ui.button(RichText::new("Save trace F4").small()).clicked();
            for count in STRESSES {
                button(
                    ui,
                    game.is_some_and(|game| game.takes_orders),
                    &format!("+{count}"),
                    ProfilerRequest::Stress(count),
                );
            }
            if camera.is_free() {
                button(ui, can_pause, "Back to the field", ProfilerRequest::LookBack);
            } else {
                button(ui, can_pause, "See the graveyard", ProfilerRequest::LookIntoGraveyard);
            }
        });
        request
    }

    /// Says where it went, or why it did not.
    fn save_trace(&self) -> String {
        let frames = || self.history.frames.iter();
        let trace = chrome_trace(frames().flat_map(|frame| &frame.spans), frames().flat_map(|frame| &frame.stints));
        match platform::offer_file("graveyard-shift-trace.json", &trace) {
            Ok(place) => format!("The last {} frames are in {place}.", self.history.frames.len()),
            Err(cause) => format!("The trace could not be saved: {cause}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Profiler, ProfilerRequest};
    use crate::app::input::{Control, Input};
    use crate::app::ui::Notices;
    use macroquad::input::KeyCode;

    #[test]
    fn its_keys_work_only_while_it_is_open_and_closing_it_releases_the_game() {
        let mut profiler = Profiler::default();
        let mut press = |key| {
            let mut input = Input::default();
            input.press(Control::Key(key));
            Vec::from_iter(profiler.poll(&input, &mut Notices::default()))
        };
        assert_eq!(press(KeyCode::F8), []);
        press(KeyCode::F3);
        assert_eq!(
            [KeyCode::F8, KeyCode::F9].map(&mut press),
            [[ProfilerRequest::TogglePause], [ProfilerRequest::Step]]
        );
        assert_eq!(press(KeyCode::F3), [ProfilerRequest::Release]);
        assert_eq!(press(KeyCode::F9), []);
    }
}
