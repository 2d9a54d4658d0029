//! The designer's part of a frame: files that arrive or are saved, the panels, and the ways into the editor and replays.

use super::editor::{self, Departure, Editor};
use super::frame::{App, Field};
use super::hot_reload::same_wave;
use super::screens::{Go, Play, Screen, Viewer};
use super::{Assignment, arrivals};
use crate::content::Source;
use crate::platform::received_files;
use crate::play::Playback;
use crate::sim::{Order, Phase};
use macroquad::input::KeyCode;
use std::path::PathBuf;

/// Goes from play to the editor and back.
pub const EDITOR_KEY: KeyCode = KeyCode::F2;
const GIVE_UP: &str = "Press F2 again to give up this night and edit its level.";

impl App {
    pub(super) fn take_in_files(&mut self) {
        for file in received_files() {
            self.arrive(arrivals::receive(file, self.editor.is_some()));
        }
        let playing = if let Field::Play(play) = &self.field { Some(&play.assignment) } else { None };
        if let Some(assignment) = self.hot_reload.follow(playing) {
            self.reload(assignment);
        }
    }

    pub(super) fn arrive(&mut self, arrival: Result<Go, String>) {
        match arrival {
            Ok(go) => self.go(go),
            Err(cause) => self.shell.notices.post(cause),
        }
    }

    /// It comes before the field is drawn, because the editor moves the camera.
    pub(super) fn lay_out_panels(&mut self) -> Option<Go> {
        let mut editor = self.editor.as_mut().filter(|_| matches!(self.field, Field::Editor));
        if editor.is_none() && !self.overlay.is_open && self.hot_reload.errors.is_none() {
            self.panels.skip();
            return None;
        }
        let mut go = None;
        self.panels.lay_out(self.shell.ui.scale, !self.overlay.is_open, |context| {
            self.hot_reload.show_errors(context);
            self.overlay.lay_out(context, &mut self.shell, &mut self.field);
            // egui runs a frame twice when something new has to be measured first.
            if let Some(editor) = &mut editor {
                go = editor.show(context, &mut self.shell).or(go.take());
            }
        });
        go
    }

    /// The editor cannot give a scored night back, so there the key pauses and asks before it is obeyed.
    pub(super) fn wants_editor(&mut self) -> Option<Go> {
        let may_edit = matches!(self.screen, Screen::Title | Screen::Play | Screen::Pause | Screen::Results(_));
        if !(may_edit && self.shell.input.key_pressed(EDITOR_KEY)) {
            return None;
        }
        let is_at_stake = self.play().is_some_and(|play| play.is_at_stake());
        Some(if !is_at_stake || self.shell.notices.confirm(GIVE_UP) { Go::Edit } else { Go::Pause })
    }

    /// While the editor is open, every way out leads through it, so that it can ask about unsaved changes.
    pub(super) fn through_editor(&mut self, go: Go) -> Go {
        match (&mut self.editor, go) {
            (Some(editor), Go::Quit) if editor.has_unsaved_changes() => {
                editor.depart(Departure::Quit);
                Go::Edit
            }
            (Some(_), Go::Title | Go::Nights) => Go::Edit,
            (_, go) => go,
        }
    }

    /// Returns to the editor, or opens it on the level in play, or else on the starter.
    pub(super) fn edit(&mut self) -> Screen {
        self.close_night();
        let field = std::mem::replace(&mut self.field, Field::Editor);
        let play = if let Field::Play(play) = &field { Some(play) } else { None };
        let editor = self.editor.get_or_insert_with(|| match play {
            Some(play) => Box::new(Editor::interrupting(&play.assignment, play.night.sim())),
            None => Box::new(Editor::open(editor::starter(), None)),
        });
        editor.enter(&mut self.shell, play.map(|play| play.night.sim()));
        Screen::Bare
    }

    pub(super) fn edit_other(&mut self, source: Source, path: Option<PathBuf>) -> Screen {
        match &mut self.editor {
            Some(editor) => editor.depart(Departure::Open(source, path)),
            None => self.editor = Some(Box::new(Editor::open(source, path))),
        }
        self.edit()
    }

    pub(super) fn watch(&mut self, playback: Playback) -> Screen {
        self.close_night();
        let behind = match std::mem::replace(&mut self.field, Field::Editor) {
            Field::Play(play) => Some(play),
            Field::Replay(viewer) => viewer.behind,
            Field::Backdrop(_) | Field::Editor => None,
        };
        self.field = Field::Replay(Box::new(Viewer::begin(playback, behind, &mut self.shell)));
        Screen::Bare
    }

    /// Puts back the night that the replay interrupted, if any, and says where to go from there.
    pub(super) fn leave_replay(&mut self) -> Go {
        let Field::Replay(viewer) = &mut self.field else { return Go::Title };
        let Some(play) = viewer.behind.take() else { return Go::Title };
        self.shell.view.enter(play.night.sim());
        let go = if play.night.sim().world().outcome.is_some() { Go::Results } else { Go::Pause };
        self.field = Field::Play(play);
        go
    }

    fn reload(&mut self, assignment: Assignment) {
        self.close_night();
        let Field::Play(play) = &mut self.field else { return };
        let (before, shell) = (play.night.sim(), &mut self.shell);
        let (setup, was_fighting) =
            (same_wave(before, &assignment.setup), before.world().waves.phase == Phase::Fighting);
        let was_over = before.world().outcome.is_some();
        **play = Play::begin(Assignment { setup, ..assignment.clone() }, shell);
        // Restarting the night still starts where it first did.
        play.assignment = assignment;
        if was_fighting && !was_over {
            play.order_now(shell, Order::CallWave);
        }
        shell.notices.post(format!("Reloaded at wave {}.", play.night.sim().world().waves.number));
        // A designer leaves the window to save, which pauses it; the reloaded wave should be seen at once.
        if matches!(self.screen, Screen::Pause | Screen::Results(_)) {
            self.screen = Screen::Play;
        }
    }
}
