//! The level editor. Each panel reads the draft and asks for edits; this file makes them, and `commands` does the rest.

mod commands;
mod context;
mod dialogs;
mod document;
mod encodings;
mod file_sync;
mod kept_work;
mod keys;
mod language;
mod layout;
mod leaving;
mod opening;
mod panels;
mod pictures;
mod schedule;
#[cfg(test)]
mod tests;

pub use encodings::Encodings;
pub use file_sync::Exit;
pub use kept_work::KeptWork;
pub use keys::EDITOR_KEY;
pub use opening::Opening;
pub use panels::toolbar::starter_level;

use super::egui_host::{list_widget, pixels_in_a_point};
use crate::app::input::Input;
use crate::app::playing::{RunSettings, Ticker, WorldView};
use crate::app::save::Save;
use crate::app::ui::{Notices, Ui};
use crate::content::Pack;
use crate::platform::now;
use crate::sim::{Setup, Sim, StandingTower};
use crate::view::{Marks, View};
use context::{PanelContext, Selection};
use dialogs::Dialogs;
use document::Draft;
use egui::{Context, Event, Id, Order};
use file_sync::FileSync;
use kept_work::Keeper;
use leaving::Offer;
use panels::map::{MapPanel, PALETTE_HEIGHT};
use panels::report::ReportPanel;
use panels::text::TextPanel;
use std::sync::Arc;
use std::time::Duration;

/// A level that loads more slowly than this is loaded when a drag or a burst of typing ends, and not during it.
const LIVE_CHECK: Duration = Duration::from_millis(60);
const TYPING_PAUSE: f32 = 0.7;
/// Seconds between writes of unsaved work, while it goes on changing.
const KEEPING_PERIOD: f32 = 0.25;

pub enum EditorRequest {
    /// Tries the level out, with the editor still open beneath it.
    Play(Box<RunSettings>),
    PickFile,
    Close,
    Quit,
}

/// What the editor is lent for a frame.
pub struct Surroundings<'a> {
    pub ui: &'a mut Ui,
    pub view: &'a mut View,
    pub input: &'a Input,
    pub notices: &'a mut Notices,
    pub save: &'a Save,
    pub encodings: &'a Encodings,
}

pub struct Editor {
    draft: Draft,
    file_sync: FileSync,
    keeper: Keeper,
    seconds_since_kept: f32,
    /// The work that other openings have left unsaved. It is read at the first frame.
    kept: Vec<KeptWork>,
    offer: Offer,
    selection: Selection,
    map: MapPanel,
    text: TextPanel,
    report: ReportPanel,
    /// The level before its first tick, which is what the map shows.
    preview: Sim,
    last_check_took: Duration,
    seconds_unchanged: f32,
    /// At the end of the last frame.
    focused: Option<Id>,
    /// How the user's last playtest began, and the towers that it ended with.
    playtest: Setup,
    /// Whether the night that was last showing was a bot's, whose towers are not the user's to keep.
    watched_bot: bool,
}

impl Editor {
    pub fn open(Opening { draft, saved, path, assets, restores }: Opening) -> Self {
        let playtest = Setup::with_seed(1);
        Self {
            file_sync: FileSync::new(saved, path, assets),
            keeper: Keeper::new(restores),
            seconds_since_kept: 0.0,
            kept: Vec::new(),
            offer: Offer::Due,
            selection: Selection::wave(1),
            map: MapPanel::default(),
            text: TextPanel::default(),
            report: ReportPanel::default(),
            preview: Sim::new(draft.level.clone(), &playtest),
            last_check_took: Duration::ZERO,
            seconds_unchanged: 0.0,
            focused: None,
            playtest,
            watched_bot: false,
            draft,
        }
    }

    /// Opens the level of a night in play, at the wave that it has reached.
    pub fn interrupting(playing: &RunSettings, sim: &Sim) -> Self {
        let wave = sim.world().waves.number.max(1);
        let playtest = Setup { wave: Some(wave), ..playing.setup.clone() };
        let opened = Self::open(match (&playing.pack, playing.night_name()) {
            (Some(pack), Some(night)) => Opening::pack(pack.clone(), Some(night), playing.folder.clone()),
            (pack, _) => Opening::level(playing.source.clone(), playing.path.clone()).with_assets(pack.clone()),
        });
        Self { selection: Selection::wave(wave), playtest, watched_bot: playing.bot.is_some(), ..opened }
    }

    /// Takes the window. `towers` are those of the night that was showing, if one was.
    pub fn enter(&mut self, view: &mut impl WorldView, towers: Option<Vec<StandingTower>>) {
        if let Some(towers) = towers {
            self.keep_towers(towers);
        }
        view.enter(&self.preview);
        self.map.fit_again();
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.file_sync.is_unsaved(&self.draft)
    }

    /// The pack whose pictures and sounds it shows.
    pub fn pack(&self) -> Option<&Arc<Pack>> {
        self.file_sync.assets.as_ref()
    }

    pub fn level_name(&self) -> &str {
        &self.draft.level.name
    }

    /// Goes at the next frame, after asking about unsaved changes.
    pub fn request_exit(&mut self, exit: Exit) {
        self.file_sync.request_exit(exit);
    }

    pub fn show(&mut self, context: &Context, surroundings: Surroundings) -> Option<EditorRequest> {
        let Surroundings { ui, view, input, notices, save, encodings } = surroundings;
        let night = self.draft.night().to_owned();
        ui.page("editor", 0);
        self.file_sync.encoding = encodings.of(&self.draft.source.level.name);
        self.file_sync.follow_file(&mut self.draft, notices);
        self.selection.repair(&self.draft);
        // What the clipboard does is a step of undo by itself.
        let is_clipboard = |event: &Event| matches!(event, Event::Cut | Event::Paste(_));
        let is_own_step = context.input(|input| input.events.iter().any(is_clipboard));
        let mut camera = view.camera.clone();
        let mut editor = PanelContext::new(&self.draft, &mut self.selection, view);
        if !self.file_sync.is_asking() && !matches!(self.offer, Offer::Showing(_)) {
            let is_busy = self.focused.is_some() || is_menu_open(context);
            keys::read(context, input, &mut editor, &mut self.map.tools, is_busy);
        }
        layout::show_bars(context, &mut editor, &self.file_sync, &self.kept, &mut self.text, input.device);
        let tools_end = (context.available_rect().top() + PALETTE_HEIGHT) * pixels_in_a_point(context);
        layout::show_panels(context, &mut editor, &mut self.map, &mut camera, &mut self.text, &mut self.report);

        let PanelContext { edits, commands, widgets, .. } = editor;
        view.camera = camera;
        widgets.iter().for_each(|(name, widget)| list_widget(&mut ui.listed, name, widget, widget.has_focus()));
        let mut over_the_map = ui.screen.pad(12.0, tools_end / ui.scale);
        over_the_map.w -= layout::side_width(context) * pixels_in_a_point(context) / ui.scale;
        notices.make_room(ui, &mut over_the_map);
        self.seconds_unchanged = if edits.is_empty() { self.seconds_unchanged + ui.dt } else { 0.0 };
        if is_own_step {
            self.draft.apply_as_a_step(&edits);
        } else {
            self.draft.apply(&edits);
        }
        let request = commands.into_iter().filter_map(|command| self.execute(command, context, save, notices)).last();
        if night != self.draft.night() {
            self.begin_night();
        }
        self.revalidate(context, view);
        self.report.work(ui.dt);
        self.seconds_since_kept += ui.dt;
        if self.seconds_since_kept >= KEEPING_PERIOD || request.is_some() || !self.has_unsaved_changes() {
            self.keep_work(save);
        }
        self.ask(&mut Dialogs { context, widgets: &mut ui.listed }, save, notices).or(request)
    }

    pub fn draw_world(&self, ticker: &mut Ticker<impl WorldView>) {
        ticker.draw(&self.preview, 1.0, 0.0, &Marks::default());
        ticker.view.set_music_intensity(0.0);
    }

    fn keep_towers(&mut self, towers: Vec<StandingTower>) {
        if !self.watched_bot {
            self.playtest.towers = towers;
        }
    }

    /// Ends the step of undo when the hands have stopped, and loads what has changed.
    fn revalidate(&mut self, context: &Context, view: &mut View) {
        let focused = context.memory(|memory| memory.focused());
        let kept_focus = std::mem::replace(&mut self.focused, focused) == focused;
        let is_typing = focused.is_some() && kept_focus && self.seconds_unchanged < TYPING_PAUSE;
        let is_busy = is_typing || context.input(|input| input.pointer.any_down());
        if !is_busy {
            self.draft.history.end_step();
        }
        if !self.draft.is_checked() && (!is_busy || self.last_check_took < LIVE_CHECK) {
            let start = now();
            self.draft.check();
            self.last_check_took = now() - start;
        }
        if !Arc::ptr_eq(self.preview.level(), &self.draft.level) {
            self.preview = Sim::new(self.draft.level.clone(), &Setup::with_seed(1));
            view.enter(&self.preview);
        }
    }
}

/// As of the last frame.
fn is_menu_open(context: &Context) -> bool {
    context.memory(|memory| memory.areas().visible_layer_ids().iter().any(|layer| layer.order == Order::Foreground))
}
