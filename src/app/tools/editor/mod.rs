//! The level editor. Each panel reads the draft and asks for edits; this file makes them, and does what is commanded.

mod context;
mod dialogs;
mod document;
mod file_sync;
mod panels;
mod schedule;

pub use file_sync::Exit;
pub use panels::toolbar::{EDITOR_KEY, starter_level};

use super::egui_host::are_stacked;
use super::egui_host::theme::SLATE_DEEP;
use crate::app::input::Input;
use crate::app::playing::{RunSettings, Ticker, WorldView};
use crate::app::ui::{Notices, Ui};
use crate::content::Source;
use crate::platform::{IS_WEB, copy_to_clipboard, now, page_address, pick_file};
use crate::play::Skill;
use crate::sim::{Setup, Sim, StandingTower};
use crate::view::{Marks, View};
use context::{Command, PanelContext, Selection};
use document::Draft;
use egui::{CentralPanel, Context, Frame, Id, SidePanel, TopBottomPanel};
use file_sync::FileSync;
use panels::map::MapPanel;
use panels::text::TextPanel;
use panels::{graph, inspector, text, timeline, toolbar};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A level that loads more slowly than this is loaded when a drag or a burst of typing ends, and not during it.
const LIVE_CHECK: Duration = Duration::from_millis(60);
const TYPING_PAUSE: f32 = 0.7;
/// Points from the top of the window to a notice.
const BELOW_THE_TOOLS: f32 = 84.0;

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
    typing_in: Option<Id>,
    /// How the last playtest began, and the towers that it ended with.
    playtest: Setup,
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
            typing_in: None,
            playtest,
            draft,
        }
    }

    /// Opens the level of a night in play, at the wave that it has reached.
    pub fn interrupting(playing: &RunSettings, sim: &Sim) -> Self {
        let wave = sim.world().waves.number.max(1);
        let playtest = Setup { wave: Some(wave), ..playing.setup.clone() };
        Self { selection: Selection::wave(wave), playtest, ..Self::open(playing.source.clone(), playing.path.clone()) }
    }

    /// Takes the window. `towers` are those of the night that was showing, if one was.
    pub fn enter(&mut self, view: &mut impl WorldView, towers: Option<Vec<StandingTower>>) {
        if let Some(towers) = towers {
            self.playtest.towers = towers;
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
    ) -> Option<EditorRequest> {
        ui.page("editor", 0);
        notices.make_room(ui, &mut ui.screen.pad(12.0, BELOW_THE_TOOLS));
        self.file_sync.follow_file(&mut self.draft, notices);
        self.selection.repair(&self.draft);
        let mut editor = PanelContext::new(&self.draft, &mut self.selection, view, &mut ui.listed);
        if !self.file_sync.is_asking() {
            toolbar::read_keys(context, input, &mut editor, &mut self.map.tools);
        }
        let bar = TopBottomPanel::top("toolbar").frame(side(6));
        bar.show(context, |ui| toolbar::show(ui, &mut editor, &self.file_sync, &mut self.text.is_open));
        if are_stacked(context) {
            show_forms_stacked(context, &mut editor);
        } else {
            show_forms(context, &mut editor);
        }
        if !self.draft.problems.is_empty() {
            TopBottomPanel::bottom("problems")
                .frame(side(6))
                .show(context, |ui| text::list_problems(ui, &mut editor, self.text.is_open));
        }
        // With no values to show, the text is all that there is to edit.
        self.text.is_open |= self.draft.json.is_null();
        if self.text.is_open {
            CentralPanel::default().frame(side(6)).show(context, |ui| self.text.show(ui, &mut editor));
        } else {
            CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.map.show(ui, &mut editor));
        }

        let PanelContext { edits, command, .. } = editor;
        self.seconds_unchanged = if edits.is_empty() { self.seconds_unchanged + ui.dt } else { 0.0 };
        self.draft.apply(&edits);
        let request = command.and_then(|command| self.execute(command, notices));
        self.revalidate(context, view);
        match self.file_sync.ask(context, &mut self.draft, notices) {
            Some(Exit::Open(source, path)) => *self = Self::open(source, path),
            Some(Exit::Title) => return Some(EditorRequest::Close),
            Some(Exit::Quit) => return Some(EditorRequest::Quit),
            None => {}
        }
        request
    }

    pub fn draw_world(&self, ticker: &mut Ticker<impl WorldView>) {
        ticker.draw(&self.preview, 1.0, 0.0, &Marks::default());
        ticker.view.set_music_intensity(0.0);
    }

    fn execute(&mut self, command: Command, notices: &mut Notices) -> Option<EditorRequest> {
        match command {
            Command::Undo => self.draft.undo(),
            Command::Redo => self.draft.redo(),
            Command::Rewrite(text) => {
                self.draft.rewrite(text);
                self.seconds_unchanged = 0.0;
            }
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

    /// Ends the step of undo when the hands have stopped, and loads what has changed.
    fn revalidate(&mut self, context: &Context, view: &mut View) {
        let focused = context.memory(|memory| memory.focused());
        let kept_focus = std::mem::replace(&mut self.typing_in, focused) == focused;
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
        // Another go at the same wave keeps the towers, so that only the edit differs.
        if wave != self.playtest.wave || wave.is_none() || bot.is_some() {
            self.playtest.towers.clear();
        }
        self.playtest.wave = wave;
        let (source, level, setup) = (self.draft.source.clone(), self.draft.level.clone(), self.playtest.clone());
        let path = self.file_sync.path().filter(|_| !self.has_unsaved_changes()).map(PathBuf::from);
        notices.post("F2 returns to the editor.");
        Some(EditorRequest::Play(Box::new(RunSettings { source, level, setup, bot, night: None, path })))
    }

    fn copy_link(&self) -> &'static str {
        let Some(fragment) = self.draft.source.to_link_fragment() else {
            return "This level is too large for a link. Download it and send the file.";
        };
        copy_to_clipboard(&format!("{}#{fragment}", page_address().unwrap_or_default()));
        "The link is copied. It holds the whole level, so nothing is uploaded."
    }
}

fn side(margin: i8) -> Frame {
    Frame::new().fill(SLATE_DEEP).inner_margin(margin)
}

/// The inspector on the right, and the graph and the timeline along the bottom.
fn show_forms(context: &Context, editor: &mut PanelContext) {
    let inspector = SidePanel::right("inspector").frame(side(10)).resizable(false).exact_width(310.0);
    inspector.show(context, |ui| inspector::show(ui, editor));
    let waves = TopBottomPanel::bottom("waves").frame(side(8)).resizable(true).height_range(130.0..=420.0);
    waves.default_height(context.screen_rect().height().min(720.0) * 0.28).show(context, |ui| {
        if editor.json().is_null() {
            ui.allocate_space(ui.available_size());
            return;
        }
        let gap = Frame::new().inner_margin(egui::Margin { right: 14, ..Default::default() });
        let graph = SidePanel::left("graph").frame(gap).show_separator_line(false).resizable(false);
        graph.exact_width(ui.available_width() * 0.34).show_inside(ui, |ui| graph::show(ui, editor));
        timeline::show(ui, editor);
    });
}

fn show_forms_stacked(context: &Context, editor: &mut PanelContext) {
    let height = context.screen_rect().height();
    let panel = |name: &'static str, share| TopBottomPanel::bottom(name).frame(side(8)).exact_height(height * share);
    panel("inspector under", 0.24).show(context, |ui| inspector::show(ui, editor));
    if !editor.json().is_null() {
        panel("timeline", 0.16).show(context, |ui| timeline::show(ui, editor));
        panel("graph over", 0.12).show(context, |ui| graph::show(ui, editor));
    }
}

#[cfg(test)]
mod tests {
    use super::{Command, Editor, EditorRequest, starter_level};
    use crate::app::ui::Notices;

    const PLAY: Command = Command::Play { wave: Some(1), bot: None };

    #[test]
    fn a_playtest_is_of_the_text_as_edited_and_is_never_scored() {
        let (mut editor, mut notices) = (Editor::open(starter_level(), None), Notices::default());
        editor.execute(Command::Rewrite(r#"{ "lives": 77, "map": ["."], "waves": [{}] }"#.into()), &mut notices);
        let Some(EditorRequest::Play(run)) = editor.execute(PLAY, &mut notices) else { panic!("it did not play") };
        assert_eq!((run.level.lives, run.setup.wave, run.scored_as()), (77, Some(1), None));
    }

    #[test]
    fn a_level_with_errors_is_not_played() {
        let (mut editor, mut notices) = (Editor::open(starter_level(), None), Notices::default());
        editor.execute(Command::Rewrite("{".into()), &mut notices);
        assert!(editor.execute(PLAY, &mut notices).is_none());
        assert!(notices.showing().is_some_and(|notice| notice.starts_with("Mend the errors")));
    }
}
