//! The one place that acts on requests. Nothing else changes the stack of screens, the settings or the progress.

mod packs;
mod party;
mod replays;
mod saves;
mod tools;
mod vigil;

use super::incoming::receive;
use super::playing::{AttractMode, HudRequest, RunSettings, Seat, WorldView};
use super::save::{Autosave, Progress};
use super::screens::{
    Almanac, Boons, Briefing, FileBrowser, Pause, Play, Rebinding, Request, Results, Screen, SharedBoons, ShelfPage,
};
use super::state::App;
use super::tools::{Exit, Opening, same_wave};
use crate::platform::{IS_WEB, ReceivedFile, pick_file};
use crate::sim::{Edition, Order, PlayerId, Setup, WavePhase};
use std::path::{Path, PathBuf};

impl<V: WorldView> App<V> {
    /// Acts on a frame's requests, and then on a shortcut whose press none of them has spent. Then it stores
    /// what has changed, since a tab that is hidden or closed gets no later frame in which to.
    pub fn apply_all(&mut self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            self.apply(request);
        }
        if let Some(request) = self.stack.shortcut(&self.input) {
            self.apply(request);
        }
        self.follow_party();
        // A shared night does not stop for a menu, and writing it in every frame would cost too much.
        let goes_on = self.stack.play().is_some_and(|play| play.is_co_op() && !play.night.sim().is_idle())
            && (self.stack.shared_night().is_some() || self.stack.top().is_some_and(Screen::is_choice_of_boons));
        self.keep_night(self.stack.is_under_a_menu() && !goes_on);
        self.save.flush();
    }

    pub fn apply(&mut self, request: Request) {
        let is_transition = request.is_transition();
        match request {
            Request::Back => drop(self.stack.pop()),
            // While the editor is open, every way out leads through it, so that it can ask about unsaved changes.
            Request::Title | Request::Nights if self.stack.editor().is_some() => self.edit(),
            Request::Title => self.open_menus([]),
            Request::Nights => {
                let campaign = self.campaign_in_play();
                self.open_campaign(&campaign);
            }
            Request::Briefing(night) => self.brief(&night),
            Request::Ending(epilogue) => self.show_ending(epilogue),
            Request::Almanac => self.stack.push(Screen::Almanac(Almanac::of(&self.save.journal))),
            Request::Holdings(held) => self.stack.push(Screen::Almanac(Almanac::of_holdings(held))),
            Request::Settings => self.stack.push(Screen::Settings),
            Request::Rebinding => self.stack.push(Screen::Rebinding(Rebinding::default())),
            Request::ChangeSettings(settings) => self.save.settings = *settings,
            Request::FullScreen => self.wants_full_screen = true,
            Request::Notice(text) => self.notices.post(text),
            Request::Quit => self.quit(),
            Request::Ask(question) => self.interrupt(Screen::Question(question)),
            Request::Answer(place) => self.answer(place),

            Request::PickFile if IS_WEB => pick_file(),
            Request::PickFile => self.interrupt(Screen::Files(FileBrowser::new(self.browsed.clone()))),
            Request::Browse(folder) => self.interrupt(Screen::Files(FileBrowser::new(Some(folder)))),
            Request::OpenFile(path) => self.open_file(path),

            Request::Party(request) => self.apply_party(request),
            Request::Pack(request) => self.apply_pack(request),
            Request::Vigil(request) => self.apply_vigil(request),
            Request::Shelf => self.open_menus([Screen::Shelf(ShelfPage::default())]),
            Request::Saves(request) => self.apply_saves(request),
            Request::CaughtUp => self.take_up_night(),

            Request::Offer(run) => self.interrupt(Screen::Briefing(Briefing::unasked(*run))),
            Request::Play(run) => self.play(*run),
            Request::PlayUnbriefed(run) => self.play_unbriefed(*run),
            Request::Reload(run) => self.reload(*run),
            Request::Hud(player, request) => self.apply_hud(player, request),
            Request::Pause => self.pause(),
            Request::Resume if self.vigil_in_play().is_some_and(|run| self.follow_other_copy(&run)) => {}
            Request::Resume | Request::OfferBoons => self.resume(),
            Request::RestartWave | Request::RestartNight if self.vigil_in_play().is_some() => {}
            Request::ChooseBoon(player, place) => self.choose_boon(player, place),
            Request::RestartWave => self.resume_with(Order::RestartWave),
            Request::RestartNight => self.restart_night(),
            Request::Results => self.show_results(),

            Request::Watch(reel) => self.watch(*reel),
            Request::WatchReplay => self.watch_own_replay(),
            Request::SaveReplay => self.save_replay(),
            Request::Replay(request) => self.apply_replay(request),
            Request::WatchNextNight => self.watch_next_night(),
            Request::LeaveReplay => self.leave_replay(),

            Request::Edit | Request::EditAfterAsking if self.party.as_ref().is_some_and(|it| it.client().is_some()) => {
                self.notices.post("Leave the room first: the editor is for one.");
            }
            Request::Edit => self.edit(),
            Request::EditAfterAsking => self.edit_after_asking(),
            Request::EditDropped(source, path) => self.edit_dropped(source, path),
            Request::EditOther(source, path) => self.edit_other(*source, path),
            Request::EditPack(pack, folder) => self.open_in_editor(Opening::pack(pack, None, folder)),
            Request::Editor(request) => self.apply_editor(request),
            Request::Profiler(request) => self.apply_profiler(request),
        }
        if is_transition {
            // The press that changed the screen is spent: it must not also fire a gun or call a wave.
            self.input.spend_presses();
        }
    }

    /// Opens these over the title or the lobby, leaving whatever else was open.
    fn open_menus<const N: usize>(&mut self, menus: [Screen; N]) {
        self.close_night();
        self.save.refresh();
        self.stack.close_above(|screen| matches!(screen, Screen::Title(_)));
        if self.stack.top().is_none() {
            // A night chosen from the menus must not replace the recording that was asked for.
            self.recorder.take_if(|_| self.party.as_ref().is_none_or(|party| party.client().is_none()));
            self.stack.push(Screen::Title(Box::new(AttractMode::begin(&mut self.ticker))));
        }
        menus.into_iter().for_each(|menu| self.stack.push(menu));
    }

    /// Puts up a screen that a dropped file or a link leads to. Whatever was open waits beneath it, paused.
    fn interrupt(&mut self, screen: Screen) {
        self.stack.take_while(Screen::is_interruption);
        if let Some(Screen::Play(play)) = self.stack.top() {
            self.apply(play.pause_request());
        }
        if self.stack.top().is_none() {
            self.open_menus([]);
        }
        self.stack.push(screen);
    }

    fn answer(&mut self, place: usize) {
        if let Some(Screen::Question(mut question)) = self.stack.pop() {
            self.apply(question.answers.swap_remove(place).1);
        }
    }

    fn open_file(&mut self, path: PathBuf) {
        self.stack.take_while(Screen::is_interruption);
        self.browsed = path.parent().map(Path::to_owned);
        self.apply(receive(ReceivedFile::at(path), self.stack.editor().is_some()));
    }

    fn quit(&mut self) {
        if let Some(editor) = self.stack.editor_mut().filter(|editor| editor.has_unsaved_changes()) {
            editor.request_exit(Exit::Quit);
            self.edit();
        } else {
            self.close_night();
            self.save.flush();
            self.party = None;
            self.is_closing = true;
        }
    }

    fn play(&mut self, run: RunSettings) {
        self.close_night();
        self.party.take_if(|party| party.is_guest() && run.guest.is_none());
        let run = self.for_party(run);
        self.stack.close_above(|screen| matches!(screen, Screen::Editor(_)));
        // A playtest belongs to the editor's level, and would crowd real nights off the shelf.
        let is_kept = run.vigil.as_ref().map_or(run.bot.is_none(), |vigil| vigil.is_kept());
        let autosave = (is_kept && self.stack.editor().is_none()).then(|| Autosave::new(None));
        self.stack.push(Screen::Play(Box::new(Play::begin(run, autosave, &mut self.ticker))));
        self.seat_party();
        self.resume();
    }

    fn play_unbriefed(&mut self, run: RunSettings) {
        self.play(run);
        if let Some(play) = self.stack.play_mut() {
            play.show_briefing();
        }
    }

    fn restart_night(&mut self) {
        if let Some(play) = self.stack.play() {
            // A night that was continued after an update was still under its old rules.
            let setup = Setup { edition: Edition::LATEST, ..play.run.setup.clone() };
            self.play(RunSettings { setup, ..play.run.clone() });
        }
    }

    fn reload(&mut self, run: RunSettings) {
        self.close_night();
        let Some(play) = self.stack.play_mut() else { return };
        let (before, was_over) = (play.night.sim(), play.night.is_over());
        let (setup, was_fighting) = (same_wave(before, &run.setup), before.world().waves.phase == WavePhase::Fighting);
        let autosave = play.autosave.as_ref().map(Autosave::successor);
        *play = Play::begin(RunSettings { setup, ..run.clone() }, autosave, &mut self.ticker);
        // Restarting the night still starts where it first did.
        play.run = run;
        if was_fighting && !was_over {
            play.order_now(&mut self.ticker, Order::CallWave);
        }
        self.notices.post(format!("Reloaded at wave {}.", play.night.sim().world().waves.number));
        self.seat_party();

        // A designer leaves the window to save, which pauses it; the reloaded wave should be seen at once.
        let is_settings = |screen: &Screen| matches!(screen, Screen::Settings | Screen::Rebinding(_));
        self.stack.take_while(Screen::is_interruption);
        let settings = self.stack.take_while(is_settings);
        if settings.is_empty() {
            self.resume();
        } else {
            self.pause();
            settings.into_iter().for_each(|screen| self.stack.push(screen));
        }
    }

    fn apply_hud(&mut self, player: PlayerId, request: HudRequest) {
        let Some(play) = self.stack.play_mut() else { return };
        let (sim, Some(Seat { steering, builder, .. })) = (play.night.sim(), play.seats.get_mut(player.index())) else {
            return;
        };
        let buffer = &mut steering.buffer;
        match request {
            HudRequest::Pause => {
                let request = play.pause_request();
                self.apply(request);
            }
            HudRequest::ToggleFastForward => play.fast ^= true,
            HudRequest::ToggleWholeMap => play.shows_whole_map ^= true,
            HudRequest::NextGun => steering.change_gun(sim, 1),
            HudRequest::Dash => buffer.dashed = true,
            HudRequest::ToggleTower(kind) => {
                self.ui.cue = Some(builder.toggle(&self.ticker.view, sim, kind, buffer.aim));
            }
            HudRequest::OfferBranches => builder.offer_branches(),
            HudRequest::Deselect => builder.selected = None,
            HudRequest::Build => self.ui.cue = builder.build(sim, buffer).or(self.ui.cue),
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
        self.show_over_play(|play, _| {
            play.choosing_boons().next()?;
            Some(if play.seats.is_shared() {
                Screen::SharedBoons(SharedBoons::new(play))
            } else {
                Screen::Boons(Boons::new(play))
            })
        });
    }

    /// Among several, the screen stays until all who are here have chosen.
    fn choose_boon(&mut self, player: PlayerId, place: u8) {
        match self.stack.play_mut().filter(|play| play.is_co_op()) {
            Some(play) => play.seats[player.index()].choose_boon(place),
            None => {
                self.resume_with(Order::ChooseBoon(Some(place)));
                self.input.spend_presses();
            }
        }
    }

    fn resume_with(&mut self, order: Order) {
        if let Some(play) = self.stack.play_mut() {
            play.order_now(&mut self.ticker, order);
        }
        self.resume();
    }

    fn show_results(&mut self) {
        self.close_night();
        match self.vigil_in_play() {
            Some(run) => self.show_after_night(run),
            None => self.show_over_play(|play, progress| Some(Screen::Results(Box::new(Results::new(play, progress))))),
        }
    }
}
