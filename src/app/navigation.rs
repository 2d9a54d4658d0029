//! Going from one screen to another, and what is kept of the night that is left.

use super::backdrop::Backdrop;
use super::frame::{App, Field};
use super::screens::{self, Go, Play, Screen};
use crate::sim::Order;

impl App {
    pub fn go(&mut self, go: Go) {
        let in_play = self.play().is_some();
        self.screen = match self.through_editor(go) {
            Go::Back if in_play => Screen::Pause,
            Go::Title | Go::Back => self.leave_play_for(Screen::Title),
            Go::Nights => self.leave_play_for(Screen::Nights(screens::Nights::default())),
            Go::Briefing(assignment) => self.leave_play_for(Screen::Briefing(screens::Briefing::new(*assignment))),
            Go::Ending(epilogue) => self.leave_play_for(Screen::Ending(screens::Ending::new(epilogue))),
            Go::Settings => Screen::Settings(screens::Settings::default()),
            Go::Play(assignment) => {
                self.close_night();
                self.field = Field::Play(Box::new(Play::begin(*assignment, &mut self.shell)));
                Screen::Play
            }
            Go::Pause => Screen::Pause,
            Go::Resume => Screen::Play,
            Go::RestartWave => {
                if let Field::Play(play) = &mut self.field {
                    play.order_now(&mut self.shell, Order::RestartWave);
                }
                Screen::Play
            }
            Go::Results => {
                let Field::Play(play) = &self.field else { return };
                let results = screens::Results::new(&mut self.shell, play);
                self.close_night();
                Screen::Results(results)
            }
            Go::Edit => self.edit(),
            Go::EditOther(source, path) => self.edit_other(source, path),
            Go::CloseEditor(then) => {
                self.editor = None;
                return self.go(*then);
            }
            Go::Watch(playback) => self.watch(*playback),
            Go::LeaveReplay => {
                let then = self.leave_replay();
                return self.go(then);
            }
            Go::Quit => {
                self.is_closing = true;
                self.close_night();
                Screen::Title
            }
        };
        // The press that changed the screen is spent: it must not also fire a gun or call a wave.
        self.shell.input.spend_presses();
        self.shell.save.keep();
    }

    fn leave_play_for(&mut self, screen: Screen) -> Screen {
        if !matches!(self.field, Field::Backdrop(_)) {
            self.close_night();
            // A night chosen from the menus must not replace the recording that was asked for.
            self.recorder = None;
            self.field = Field::Backdrop(Box::new(Backdrop::begin(&mut self.shell)));
        }
        screen
    }

    /// Keeps the score and the recording of the night on the field, if there is one.
    pub fn close_night(&mut self) {
        let Field::Play(play) = &self.field else { return };
        play.keep_score(&mut self.shell.save.progress);
        if let Some(recorder) = &mut self.recorder
            && let Some(replay) = play.night.session.replay()
            && let Err(cause) = recorder(&replay.to_bytes())
        {
            self.shell.notices.post(cause);
        }
    }
}
