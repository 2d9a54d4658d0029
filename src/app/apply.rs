//! The one place that acts on requests. Nothing else changes the stack of screens, the settings or the progress.

use super::playing::{AttractMode, HudRequest, RunSettings, WorldView};
use super::save::Progress;
use super::screens::{
    Boons, Briefing, Ending, Nights, Pause, Play, Rebinding, ReplayRequest, ReplayViewer, Request, Results, Screen,
};
use super::state::App;
use super::tools::{Editor, EditorRequest, Exit, ProfilerRequest, graveyard_area, same_wave, starter_level};
use crate::content::Source;
use crate::platform::offer_file;
use crate::play::{Playback, Replay};
use crate::sim::{Order, WavePhase};
use std::path::PathBuf;

const GIVE_UP: &str = "Press F2 again to give up this night and edit its level.";

impl<V: WorldView> App<V> {
    /// Acts on a frame's requests, and then on a shortcut whose press none of them has spent.
    pub fn apply_all(&mut self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            self.apply(request);
        }
        if let Some(request) = self.stack.shortcut(&self.input) {
            self.apply(request);
        }
    }

    pub fn apply(&mut self, request: Request) {
        let is_transition = request.is_transition();
        match request {
            Request::Back => drop(self.stack.pop()),
            // While the editor is open, every way out leads through it, so that it can ask about unsaved changes.
            Request::Title | Request::Nights if self.stack.editor().is_some() => self.edit(),
            Request::Title => self.open_menus([]),
            Request::Nights => self.open_menus([Screen::Nights(Nights::default())]),
            Request::Briefing(night) => self.brief(&night),
            Request::Ending(epilogue) => self.open_menus([Screen::Ending(Ending::new(epilogue))]),
            Request::Settings => self.stack.push(Screen::Settings),
            Request::Rebinding => self.stack.push(Screen::Rebinding(Rebinding::default())),
            Request::ChangeSettings(settings) => self.save.settings = *settings,
            Request::FullScreen => self.wants_full_screen = true,
            Request::Notice(text) => self.notices.post(text),
            Request::Quit => self.quit(),

            Request::Play(run) => self.play(*run),
            Request::Reload(run) => self.reload(*run),
            Request::Hud(request) => self.apply_hud(request),
            Request::Pause => self.pause(),
            Request::Resume | Request::OfferBoons => self.resume(),
            Request::ChooseBoon(place) => self.resume_with(Order::ChooseBoon(Some(place))),
            Request::RestartWave => self.resume_with(Order::RestartWave),
            Request::RestartNight => self.restart_night(),
            Request::Results => self.show_results(),

            Request::Watch(playback) => self.watch(*playback),
            Request::WatchReplay => self.watch_own_replay(),
            Request::SaveReplay => self.save_replay(),
            Request::Replay(request) => self.apply_replay(request),
            Request::LeaveReplay => self.leave_replay(),

            Request::Edit => self.edit(),
            Request::EditAfterAsking => self.edit_after_asking(),
            Request::EditOther(source, path) => self.edit_other(*source, path),
            Request::Editor(request) => self.apply_editor(request),
            Request::Profiler(request) => self.apply_profiler(request),
        }
        if is_transition {
            // The press that changed the screen is spent: it must not also fire a gun or call a wave.
            self.input.spend_presses();
            self.save.flush();
        }
    }

    /// Opens these over the title, leaving whatever else was open.
    fn open_menus<const N: usize>(&mut self, menus: [Screen; N]) {
        self.close_night();
        self.stack.close_above(|screen| matches!(screen, Screen::Title(_)));
        if self.stack.top().is_none() {
            // A night chosen from the menus must not replace the recording that was asked for.
            self.recorder = None;
            self.stack.push(Screen::Title(Box::new(AttractMode::begin(&mut self.ticker))));
        }
        menus.into_iter().for_each(|menu| self.stack.push(menu));
    }

    fn brief(&mut self, night: &str) {
        match RunSettings::built_in(night, &self.save.settings.difficulty) {
            Ok(run) => self.open_menus([Screen::Nights(Nights::default()), Screen::Briefing(Briefing::new(run))]),
            Err(cause) => self.notices.post(cause),
        }
    }

    fn quit(&mut self) {
        if let Some(editor) = self.stack.editor_mut().filter(|editor| editor.has_unsaved_changes()) {
            editor.request_exit(Exit::Quit);
            self.edit();
        } else {
            self.close_night();
            self.is_closing = true;
        }
    }

    fn play(&mut self, run: RunSettings) {
        self.close_night();
        self.stack.close_above(|screen| matches!(screen, Screen::Editor(_)));
        self.stack.push(Screen::Play(Box::new(Play::begin(run, &mut self.ticker))));
        self.resume();
    }

    fn restart_night(&mut self) {
        if let Some(play) = self.stack.play() {
            self.play(play.run.clone());
        }
    }

    fn reload(&mut self, run: RunSettings) {
        self.close_night();
        let Some(play) = self.stack.play_mut() else { return };
        let (before, was_over) = (play.night.sim(), play.night.is_over());
        let (setup, was_fighting) = (same_wave(before, &run.setup), before.world().waves.phase == WavePhase::Fighting);
        *play = Play::begin(RunSettings { setup, ..run.clone() }, &mut self.ticker);
        // Restarting the night still starts where it first did.
        play.run = run;
        if was_fighting && !was_over {
            play.order_now(&mut self.ticker, Order::CallWave);
        }
        self.notices.post(format!("Reloaded at wave {}.", play.night.sim().world().waves.number));

        // A designer leaves the window to save, which pauses it; the reloaded wave should be seen at once.
        let is_settings = |screen: &Screen| matches!(screen, Screen::Settings | Screen::Rebinding(_));
        let settings = self.stack.take_while(is_settings);
        if settings.is_empty() {
            self.resume();
        } else {
            self.pause();
            settings.into_iter().for_each(|screen| self.stack.push(screen));
        }
    }

    fn apply_hud(&mut self, request: HudRequest) {
        let Some(play) = self.stack.play_mut() else { return };
        let (sim, buffer) = (play.night.sim(), &mut play.steering.buffer);
        match request {
            HudRequest::Pause => {
                let request = play.pause_request();
                self.apply(request);
            }
            HudRequest::ToggleFastForward => play.fast ^= true,
            HudRequest::NextGun => play.steering.change_gun(sim, 1),
            HudRequest::Dash => buffer.dashed = true,
            HudRequest::ToggleTower(kind) => {
                self.ui.cue = Some(play.builder.toggle(&self.ticker.view, sim, kind, buffer.aim));
            }
            HudRequest::Build => self.ui.cue = play.builder.build(sim, buffer).or(self.ui.cue),
            HudRequest::Order(order) => buffer.order(order),
        }
    }

    /// Puts this one menu over the night, or none.
    fn show_over_play(&mut self, menu: impl FnOnce(&Play, &Progress) -> Option<Screen>) {
        let Some(play) = self.stack.play() else { return };
        let menu = menu(play, &self.save.progress);
        self.stack.close_menus();
        if let Some(menu) = menu {
            self.stack.push(menu);
        }
    }

    fn pause(&mut self) {
        self.show_over_play(|play, _| Some(Screen::Pause(Pause::new(play))));
    }

    /// Goes back to the night, or to the choice of a boon if the night waits for that.
    fn resume(&mut self) {
        self.show_over_play(|play, _| play.is_choosing_boon().then(|| Screen::Boons(Boons::new(play))));
    }

    fn resume_with(&mut self, order: Order) {
        if let Some(play) = self.stack.play_mut() {
            play.order_now(&mut self.ticker, order);
        }
        self.resume();
    }

    fn show_results(&mut self) {
        let is_best = self.close_night();
        self.show_over_play(|play, progress| Some(Screen::Results(Box::new(Results::new(play, progress, is_best)))));
    }

    /// Keeps the score and the recording of the night that is showing, if one is. Returns whether it is a new best.
    fn close_night(&mut self) -> bool {
        let Some(play) = self.stack.play() else { return false };
        if let Some(recorder) = &mut self.recorder
            && let Some(replay) = play.night.session.replay()
            && let Err(cause) = recorder(&replay.to_bytes())
        {
            self.notices.post(cause);
        }
        play.record_score(&mut self.save.progress)
    }

    /// A night that the replay interrupts waits beneath it.
    fn watch(&mut self, playback: Playback) {
        self.close_night();
        self.stack.close_above(|screen| matches!(screen, Screen::Editor(_) | Screen::Play(_)));
        self.stack.push(Screen::Replay(Box::new(ReplayViewer::begin(playback, &mut self.ticker.view))));
    }

    fn watch_own_replay(&mut self) {
        match self.stack.play().and_then(|play| play.night.session.replay()).map(Playback::new) {
            Some(Ok(playback)) => self.watch(playback),
            Some(Err(cause)) => self.notices.post(cause.to_string()),
            None => {}
        }
    }

    fn save_replay(&mut self) {
        let Some(play) = self.stack.play() else { return };
        let Some(replay) = play.night.session.replay() else { return };
        let name = format!("{}.{}", play.run.night.as_deref().unwrap_or("night"), Replay::EXTENSION);
        self.notices.post(match offer_file(&name, &replay.to_bytes()) {
            Ok(place) => format!("The replay is in {place}."),
            Err(error) => format!("The replay was not saved: {error}"),
        });
    }

    fn apply_replay(&mut self, request: ReplayRequest) {
        let Some(Screen::Replay(viewer)) = self.stack.world_mut() else { return };
        match request {
            ReplayRequest::PlayOrPause => viewer.play_or_pause(),
            ReplayRequest::Seek(position) => viewer.seek(position),
            ReplayRequest::SetSpeed(place) => viewer.set_speed(place),
            ReplayRequest::Step => viewer.step_once(&mut self.ticker),
        }
    }

    fn leave_replay(&mut self) {
        self.stack.pop();
        let Some(play) = self.stack.play() else { return self.apply(Request::Title) };
        self.ticker.view.enter(play.night.sim());
        self.apply(play.pause_request());
    }

    /// Returns to the editor, or opens it on the level in play, or else on the starter.
    fn edit(&mut self) {
        self.enter_editor(|play| match play {
            Some(play) => Editor::interrupting(&play.run, play.night.sim()),
            None => Editor::open(starter_level(), None),
        });
    }

    /// The editor cannot give a scored night back, so there its key pauses and asks before it is obeyed.
    fn edit_after_asking(&mut self) {
        if self.stack.play().is_some_and(Play::is_scorable) && !self.notices.confirm(GIVE_UP) {
            self.pause();
        } else {
            self.edit();
        }
    }

    fn edit_other(&mut self, source: Source, path: Option<PathBuf>) {
        if let Some(editor) = self.stack.editor_mut() {
            editor.request_exit(Exit::Open(source, path));
            self.edit();
        } else {
            self.enter_editor(|_| Editor::open(source, path));
        }
    }

    /// Closes all but the editor. If there is none, `open` makes one, given the night that is left.
    fn enter_editor(&mut self, open: impl FnOnce(Option<&Play>) -> Editor) {
        self.close_night();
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

    fn apply_editor(&mut self, request: EditorRequest) {
        match request {
            EditorRequest::Play(run) => self.play(*run),
            EditorRequest::Close => self.open_menus([]),
            EditorRequest::Quit => self.is_closing = true,
        }
    }

    fn apply_profiler(&mut self, request: ProfilerRequest) {
        match (request, self.stack.world_mut()) {
            (ProfilerRequest::TogglePause, Some(Screen::Play(play))) => play.frozen ^= true,
            (ProfilerRequest::TogglePause, Some(Screen::Replay(viewer))) => viewer.is_paused ^= true,
            (ProfilerRequest::Step, Some(Screen::Play(play))) => {
                play.frozen = true;
                play.step_as_steered(&mut self.ticker);
            }
            (ProfilerRequest::Step, Some(Screen::Replay(viewer))) => viewer.step_once(&mut self.ticker),
            (ProfilerRequest::Stress(count), Some(Screen::Play(play))) => {
                play.night.session.queue_order(Order::Stress(count))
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
