//! The ways into the editor and out of it, and what the profiler asks of the night.

use crate::app::playing::WorldView;
use crate::app::screens::{Play, Question, Request, Screen};
use crate::app::state::App;
use crate::app::tools::{
    Editor, EditorRequest, Exit, KeptWork, Opening, ProfilerRequest, graveyard_area, starter_level,
};
use crate::content::Source;
use crate::sim::Order;
use std::path::PathBuf;

const LEAVE_TO_EDIT: &str = "Press F2 again to leave this night and edit its level.";

impl<V: WorldView> App<V> {
    /// Returns to the editor, or opens it on the level in play, or else on the starter.
    pub(super) fn edit(&mut self) {
        self.enter_editor(|play| match play {
            Some(play) => Editor::interrupting(&play.run, play.night.sim()),
            None => Editor::open(Opening::level(starter_level(), None)),
        });
    }

    /// The editor does not lead back to a scored night, so there its key pauses and asks before it is obeyed.
    pub(super) fn edit_after_asking(&mut self) {
        if self.stack.play().is_some_and(Play::is_scorable) && !self.notices.confirm(LEAVE_TO_EDIT) {
            self.pause();
        } else {
            self.edit();
        }
    }

    pub(super) fn edit_dropped(&mut self, source: Box<Source>, path: Option<PathBuf>) {
        if self.stack.has_night() {
            let text = format!("{} opens in the editor. Leave this night for it?", source.level.name);
            let question = Question::new("Open the Editor?", text, "Open", Request::EditOther(source, path));
            self.apply(Request::Ask(Box::new(question)));
        } else {
            self.edit_other(*source, path);
        }
    }

    pub(super) fn edit_other(&mut self, source: Source, path: Option<PathBuf>) {
        self.open_in_editor(Opening::level(source, path));
    }

    /// Work that the last run left unsaved would otherwise wait unseen.
    pub(in crate::app) fn mention_kept_work(&mut self) {
        if let Some(kept) = KeptWork::all(self.save.storage()).first() {
            self.notices.post(format!("The Level Editor has kept your unsaved work: {}.", kept.describe()));
        }
    }

    pub(super) fn open_in_editor(&mut self, opening: Opening) {
        if let Some(editor) = self.stack.editor_mut() {
            editor.request_exit(Exit::Open(Box::new(opening)));
            self.edit();
        } else {
            self.enter_editor(|_| Editor::open(opening));
        }
    }

    /// Closes all but the editor. If there is none, `open` makes one, given the night that is left.
    fn enter_editor(&mut self, open: impl FnOnce(Option<&Play>) -> Editor) {
        self.close_night();
        (self.party, self.awaited) = (None, None);
        let towers = self.stack.play().map(|play| play.night.sim().standing_towers());
        let opened = self.stack.editor().is_none().then(|| open(self.stack.play()));
        self.stack.close_above(|screen| matches!(screen, Screen::Editor(_)));
        if let Some(editor) = opened {
            self.stack.push(Screen::Editor(Box::new(editor)));
        }
        if let Some(editor) = self.stack.editor_mut() {
            editor.enter(&mut self.ticker.view, towers);
        }
    }

    pub(super) fn apply_editor(&mut self, request: EditorRequest) {
        match request {
            EditorRequest::Play(run) => self.play_unbriefed(*run),
            EditorRequest::PickFile => self.apply(Request::PickFile),
            EditorRequest::Close => self.open_menus([]),
            EditorRequest::Quit => self.is_closing = true,
        }
    }

    pub(super) fn apply_profiler(&mut self, request: ProfilerRequest) {
        let is_under_a_menu = self.stack.is_under_a_menu();
        match (request, self.stack.world_mut()) {
            (
                ProfilerRequest::TogglePause
                | ProfilerRequest::Step
                | ProfilerRequest::Stress(_)
                | ProfilerRequest::Revisit(_),
                Some(Screen::Play(play)),
            ) if play.follower.is_some() => {
                self.notices.post("A shared night keeps the relay's time. Its replay can be paused and stepped.");
            }
            (ProfilerRequest::Step | ProfilerRequest::Stress(_), Some(Screen::Play(play)))
                if play.run.vigil.is_some() =>
            {
                self.notices.post("A Vigil is played fair. Edit the level to try this on it.");
            }
            (ProfilerRequest::TogglePause, Some(Screen::Play(play))) => play.frozen ^= true,
            (ProfilerRequest::TogglePause, Some(Screen::Replay(viewer))) => viewer.is_paused ^= true,
            (ProfilerRequest::Step, Some(Screen::Play(play))) => {
                play.frozen = true;
                play.step_as_steered(&mut self.ticker);
            }
            (ProfilerRequest::Step, Some(Screen::Replay(viewer))) => viewer.step_once(&mut self.ticker),
            (ProfilerRequest::Stress(count), Some(Screen::Play(play))) => {
                play.night.session.queue_order(Order::Stress(count));
                // Only a tick can add them.
                if play.frozen || is_under_a_menu {
                    play.step_as_steered(&mut self.ticker);
                }
            }
            (ProfilerRequest::Revisit(step), Some(screen)) => {
                if matches!(screen, Screen::Play(_)) {
                    self.watch_own_replay();
                }
                if let Some(Screen::Replay(viewer)) = self.stack.world_mut() {
                    viewer.seek(step);
                    viewer.is_paused = true;
                }
            }
            (ProfilerRequest::Release, Some(Screen::Play(play))) => {
                play.frozen = false;
                self.ticker.view.follow_player();
            }
            (ProfilerRequest::LookIntoGraveyard, _) => {
                if let Some(sim) = self.stack.sim_mut() {
                    self.ticker.view.frame_area(graveyard_area(sim));
                }
            }
            (ProfilerRequest::LookBack, _) => self.ticker.view.follow_player(),
            _ => {}
        }
    }
}
