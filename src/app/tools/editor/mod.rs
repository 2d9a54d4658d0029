//! The level editor. Each panel reads the draft and asks for edits; this file makes them, and does what is commanded.

mod context;
mod dialogs;
mod document;
mod encodings;
mod file_sync;
mod keys;
mod layout;
mod panels;
mod schedule;

pub use encodings::Encodings;
pub use file_sync::Exit;
pub use keys::EDITOR_KEY;
pub use panels::toolbar::starter_level;

use super::egui_host::pixels_in_a_point;
use crate::app::input::Input;
use crate::app::playing::{RunSettings, Ticker, WorldView};
use crate::app::ui::{Notices, Ui};
use crate::content::Source;
use crate::platform::{IS_WEB, copy_to_clipboard, now, page_address, pick_file};
use crate::play::Skill;
use crate::sim::{Setup, Sim, StandingTower};
use crate::view::{Marks, View};
use context::{Command, PanelContext, Selection};
use dialogs::Dialogs;
use document::Draft;
use egui::{Context, Event, Id, Order};
use file_sync::FileSync;
use panels::map::{MapPanel, PALETTE_HEIGHT};
use panels::text::TextPanel;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A level that loads more slowly than this is loaded when a drag or a burst of typing ends, and not during it.
const LIVE_CHECK: Duration = Duration::from_millis(60);
const TYPING_PAUSE: f32 = 0.7;

pub enum EditorRequest {
    /// Tries the level out, with the editor still open beneath it.
    Play(Box<RunSettings>),
    Close,
    Quit,
}

pub struct Editor {
    draft: Draft,
    file_sync: FileSync,
    selection: Selection,
    map: MapPanel,
    text: TextPanel,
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
    pub fn open(source: Source, path: Option<PathBuf>) -> Self {
        let (file_sync, draft, playtest) = (FileSync::new(&source, path), Draft::new(source), Setup::with_seed(1));
        Self {
            file_sync,
            selection: Selection::wave(1),
            map: MapPanel::default(),
            text: TextPanel::default(),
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
        let opened = Self::open(playing.source.clone(), playing.path.clone());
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

    pub fn level_name(&self) -> &str {
        &self.draft.level.name
    }

    /// Goes at the next frame, after asking about unsaved changes.
    pub fn request_exit(&mut self, exit: Exit) {
        self.file_sync.request_exit(exit);
    }

    pub fn show(
        &mut self,
        context: &Context,
        ui: &mut Ui,
        view: &mut View,
        input: &Input,
        notices: &mut Notices,
        encodings: &Encodings,
    ) -> Option<EditorRequest> {
        ui.page("editor", 0);
        self.file_sync.encoding = encodings.of(&self.draft.source.level.name);
        self.file_sync.follow_file(&mut self.draft, notices);
        self.selection.repair(&self.draft);
        // What the clipboard does is a step of undo by itself.
        let is_clipboard = |event: &Event| matches!(event, Event::Cut | Event::Paste(_));
        let is_own_step = context.input(|input| input.events.iter().any(is_clipboard));
        let mut editor = PanelContext::new(&self.draft, &mut self.selection, view, &mut ui.listed);
        if !self.file_sync.is_asking() {
            let is_busy = self.focused.is_some() || is_menu_open(context);
            keys::read(context, input, &mut editor, &mut self.map.tools, is_busy);
        }
        layout::show_bars(context, &mut editor, &self.file_sync, &mut self.text, input.device);
        let tools_end = (context.available_rect().top() + PALETTE_HEIGHT) * pixels_in_a_point(context);
        layout::show_panels(context, &mut editor, &mut self.map, &mut self.text);

        let PanelContext { edits, commands, .. } = editor;
        notices.make_room(ui, &mut ui.screen.pad(12.0, tools_end / ui.scale));
        self.seconds_unchanged = if edits.is_empty() { self.seconds_unchanged + ui.dt } else { 0.0 };
        if is_own_step {
            self.draft.apply_as_a_step(&edits);
        } else {
            self.draft.apply(&edits);
        }
        let request = commands.into_iter().filter_map(|command| self.execute(command, context, notices)).last();
        self.revalidate(context, view);
        match self.file_sync.ask(&mut Dialogs { context, widgets: &mut ui.listed }, &mut self.draft, notices) {
            Some(Exit::Open(source, path)) => *self = Self::open(source, path),
            Some(Exit::Title) => return leave(context, EditorRequest::Close),
            Some(Exit::Quit) => return leave(context, EditorRequest::Quit),
            None => {}
        }
        request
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

    fn execute(&mut self, command: Command, context: &Context, notices: &mut Notices) -> Option<EditorRequest> {
        match command {
            Command::Undo => self.travel(context, Draft::undo),
            Command::Redo => self.travel(context, Draft::redo),
            Command::Tell(notice) => notices.post(notice),
            Command::Reveal(byte) => self.text.reveal(byte),
            Command::Save => self.file_sync.save(&self.draft, notices),
            Command::SaveAs => self.file_sync.ask_where_to_save(&self.draft),
            Command::OpenFile if IS_WEB => pick_file(),
            Command::OpenFile => self.file_sync.ask_what_to_open(),
            Command::Exit(exit) => self.file_sync.request_exit(exit),
            Command::CopyLink => notices.post(self.copy_link()),
            Command::Play { wave, bot } => return self.play(wave, bot, notices),
        }
        None
    }

    /// Goes back or forward in the draft's history.
    fn travel(&mut self, context: &Context, step: fn(&mut Draft)) {
        let before = self.draft.text().to_owned();
        step(&mut self.draft);
        if context.memory(|memory| memory.has_focus(TextPanel::id())) {
            self.text.follow_change(&before, self.draft.text());
        } else if self.focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some()) {
            // A field of a form holds what was typed in it, and would put that back.
            context.memory_mut(egui::Memory::stop_text_input);
        }
    }

    /// Ends the step of undo when the hands have stopped, and loads what has changed.
    fn revalidate(&mut self, context: &Context, view: &mut View) {
        let focused = context.memory(|memory| memory.focused());
        let kept_focus = std::mem::replace(&mut self.focused, focused) == focused;
        let is_typing = focused.is_some() && kept_focus && self.seconds_unchanged < TYPING_PAUSE;
        let is_busy = is_typing || context.input(|input| input.pointer.any_down());
        if !is_busy {
            self.draft.end_step();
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

    fn play(&mut self, wave: Option<u32>, bot: Option<Skill>, notices: &mut Notices) -> Option<EditorRequest> {
        self.draft.check();
        if self.draft.has_errors() {
            notices.post("Mend the errors first: click one to go to it.");
            return None;
        }
        self.watched_bot = bot.is_some();
        // Another go at the same wave keeps the towers, so that only the edit differs.
        let keeps_towers = wave == self.playtest.wave && wave.is_some() && !self.watched_bot;
        let towers = if keeps_towers { self.playtest.towers.clone() } else { Vec::new() };
        let setup = Setup { wave, towers, ..self.playtest.clone() };
        if !self.watched_bot {
            self.playtest = setup.clone();
        }
        let (source, level) = (self.draft.source.clone(), self.draft.level.clone());
        let path = self.file_sync.path().filter(|_| !self.has_unsaved_changes()).map(PathBuf::from);
        notices.post("F2, or Leave in the pause menu, returns to the editor.");
        Some(EditorRequest::Play(Box::new(RunSettings {
            source,
            level,
            setup,
            bot,
            night: None,
            path,
            pack: None,
            folder: None,
        })))
    }

    fn copy_link(&mut self) -> &'static str {
        let Some(fragment) = self.draft.source.to_link_fragment() else {
            return "This level is too large for a link. Download it and send the file.";
        };
        copy_to_clipboard(&format!("{}#{fragment}", page_address().unwrap_or_default()));
        self.draft.check();
        if self.draft.has_errors() {
            return "The link is copied, but the level has errors: it will open in the editor, and not play.";
        }
        "The link is copied. It holds the whole level, so nothing is uploaded."
    }
}

/// egui outlives the editor, and would give the focus back to the same button in the next one.
fn leave(context: &Context, request: EditorRequest) -> Option<EditorRequest> {
    context.memory_mut(egui::Memory::stop_text_input);
    Some(request)
}

/// As of the last frame.
fn is_menu_open(context: &Context) -> bool {
    context.memory(|memory| memory.areas().visible_layer_ids().iter().any(|layer| layer.order == Order::Foreground))
}

#[cfg(test)]
mod tests {
    use super::document::Edit;
    use super::{Editor, EditorRequest, starter_level};
    use crate::app::playing::RunSettings;
    use crate::app::ui::Notices;
    use crate::play::Skill;
    use crate::sim::StandingTower;

    fn edited(text: &str) -> Editor {
        let mut editor = Editor::open(starter_level(), None);
        editor.draft.apply(&[Edit::Rewrite(text.into())]);
        editor
    }

    fn play(editor: &mut Editor, bot: Option<Skill>) -> RunSettings {
        let Some(EditorRequest::Play(run)) = editor.play(Some(1), bot, &mut Notices::default()) else {
            panic!("it did not play")
        };
        *run
    }

    #[test]
    fn a_playtest_is_of_the_text_as_edited_and_is_never_scored() {
        let run = play(&mut edited(r#"{ "lives": 77, "map": ["."], "waves": [{}] }"#), None);
        assert_eq!((run.level.lives, run.setup.wave, run.scored_as()), (77, Some(1), None));
    }

    #[test]
    fn a_level_with_errors_is_not_played() {
        let mut notices = Notices::default();
        assert!(edited("{").play(Some(1), None, &mut notices).is_none());
        assert!(notices.showing().is_some_and(|notice| notice.starts_with("Mend the errors")));
    }

    #[test]
    fn the_users_towers_outlast_a_bots_go_and_the_bots_are_not_kept() {
        let tower = |kind: &str| StandingTower { kind: kind.into(), tile: [3, 3], strategy: None, paid: 1 };
        let mut editor = Editor::open(starter_level(), None);
        play(&mut editor, None);
        editor.keep_towers(vec![tower("sentry")]);
        assert!(play(&mut editor, Some(Skill::Expert)).setup.towers.is_empty());
        editor.keep_towers(vec![tower("brazier")]);
        let kept = play(&mut editor, None).setup.towers;
        assert_eq!(Vec::from_iter(kept.into_iter().map(|tower| tower.kind)), ["sentry"]);
    }
}
