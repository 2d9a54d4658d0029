//! The screens that are open. Only the top one is shown and takes input, over the nearest one that has a world.
//!
//! ```text
//! Title  Packs   Nights    Briefing
//! Play   Pause   Settings  Rebinding
//! Editor Play    Replay
//! ```

use super::{
    Almanac, Boons, Briefing, Crossroads, Ending, FileBrowser, Nights, PackList, Pause, Play, Question, Rebinding,
    ReplayViewer, Request, Results, Resuming, SharedBoons, ShelfPage, VigilStart, VigilSummary, lobby, question,
    settings, title, together,
};
use crate::app::input::{Controls, Input};
use crate::app::party::Party;
use crate::app::playing::{AttractMode, Ticker, WorldView, draw_waiting};
use crate::app::save::{Save, Settings};
use crate::app::tools::{EDITOR_KEY, Editor};
use crate::app::ui::{Notices, Ui};
use crate::content::{Area, Pack};
use crate::sim::Sim;
use std::sync::Arc;

pub enum Screen {
    // Each of these has a world, which it draws.
    Title(Box<AttractMode>),
    Editor(Box<Editor>),
    Play(Box<Play>),
    Replay(Box<ReplayViewer>),
    Resuming(Box<Resuming>),

    // Each of these is a menu over the world beneath it, and holds what it needs to know of that.
    Packs(PackList),
    Nights(Nights),
    Briefing(Briefing),
    Ending(Ending),
    VigilStart(Box<VigilStart>),
    Crossroads(Box<Crossroads>),
    VigilSummary(Box<VigilSummary>),
    Almanac(Almanac),
    Settings,
    Rebinding(Rebinding),
    Together,
    Boons(Boons),
    SharedBoons(SharedBoons),
    Pause(Pause),
    Results(Box<Results>),
    Shelf(ShelfPage),
    Files(FileBrowser),
    Question(Box<Question>),
}

impl Screen {
    fn has_world(&self) -> bool {
        matches!(self, Self::Title(_) | Self::Editor(_) | Self::Play(_) | Self::Replay(_) | Self::Resuming(_))
    }

    /// Whose pictures and sounds it has, if not the game's own.
    fn pack(&self) -> Option<&Arc<Pack>> {
        match self {
            Self::Play(play) => play.run.pack.as_ref(),
            Self::Replay(viewer) => viewer.pack.as_ref(),
            Self::Resuming(resuming) => resuming.play.run.pack.as_ref(),
            Self::Briefing(briefing) => briefing.run.pack.as_ref(),
            Self::Editor(editor) => editor.pack(),
            _ => None,
        }
    }

    pub fn is_choice_of_boons(&self) -> bool {
        matches!(self, Self::Boons(_) | Self::SharedBoons(_))
    }

    /// Whether a dropped file or a link put it up, or it is there to pick a file.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Question(_) | Self::Files(_))
            || matches!(self, Self::Briefing(briefing) if briefing.is_unasked)
    }
}

#[derive(Default)]
pub struct Stack {
    screens: Vec<Screen>,
}

impl Stack {
    /// From the bottom up.
    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    pub fn top(&self) -> Option<&Screen> {
        self.screens.last()
    }

    pub fn push(&mut self, screen: Screen) {
        self.screens.push(screen);
    }

    pub fn pop(&mut self) -> Option<Screen> {
        self.screens.pop()
    }

    /// Takes screens off the top for as long as they are wanted, and returns them from the bottom up.
    pub fn take_while(&mut self, is_wanted: impl Fn(&Screen) -> bool) -> Vec<Screen> {
        let count = self.screens.iter().rev().take_while(|screen| is_wanted(screen)).count();
        self.screens.split_off(self.screens.len() - count)
    }

    /// Leaves the world that is showing on top.
    pub fn close_menus(&mut self) {
        self.close_above(Screen::has_world);
    }

    /// Closes all that lie above the highest screen that stays, or all if none does.
    pub fn close_above(&mut self, stays: impl Fn(&Screen) -> bool) {
        self.screens.truncate(self.screens.iter().rposition(stays).map_or(0, |place| place + 1));
    }

    pub fn is_under_a_menu(&self) -> bool {
        !self.top().is_some_and(Screen::has_world)
    }

    /// Showing, or waiting beneath a replay.
    pub fn has_night(&self) -> bool {
        self.screens.iter().any(|screen| matches!(screen, Screen::Play(_)))
    }

    /// The night that a relay clocks, showing or not.
    pub fn shared_night(&mut self) -> Option<&mut Play> {
        self.screens.iter_mut().find_map(|screen| match screen {
            Screen::Play(play) if play.follower.is_some() => Some(&mut **play),
            _ => None,
        })
    }

    /// The screen whose world is showing.
    pub fn world(&self) -> Option<&Screen> {
        self.screens.iter().rfind(|screen| screen.has_world())
    }

    pub fn world_mut(&mut self) -> Option<&mut Screen> {
        self.screens.iter_mut().rfind(|screen| screen.has_world())
    }

    /// The night that is showing, with or without a menu over it.
    pub fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = self.world()? { Some(play) } else { None }
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        if let Screen::Play(play) = self.world_mut()? { Some(play) } else { None }
    }

    /// It stays open, at the bottom, while its level is tried out.
    pub fn editor(&self) -> Option<&Editor> {
        if let Screen::Editor(editor) = self.screens.first()? { Some(editor) } else { None }
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        if let Screen::Editor(editor) = self.screens.first_mut()? { Some(editor) } else { None }
    }

    /// Of the night or the replay that is showing. It is for what changes nothing in the game, such as tracing.
    pub fn sim_mut(&mut self) -> Option<&mut Sim> {
        match self.world_mut()? {
            Screen::Play(play) => Some(play.night.session.sim_mut()),
            Screen::Replay(viewer) => Some(viewer.playback.sim_mut()),
            _ => None,
        }
    }

    /// Steps the world that is showing, and draws it.
    pub fn update_world(
        &mut self,
        ticker: &mut Ticker<impl WorldView>,
        input: &mut Input,
        ui: &mut Ui,
        settings: &Settings,
        party: Option<&mut Party>,
    ) {
        let pack = self.world().and_then(Screen::pack);
        ticker.view.use_packs(pack, if let Some(top @ Screen::Briefing(_)) = self.top() { top.pack() } else { pack });
        let (is_under_a_menu, is_choosing) =
            (self.is_under_a_menu(), self.top().is_some_and(Screen::is_choice_of_boons));
        match self.world_mut() {
            Some(Screen::Title(attract_mode)) => attract_mode.update(ticker, ui),
            Some(Screen::Editor(editor)) => editor.draw_world(ticker),
            Some(Screen::Play(play)) if is_under_a_menu => {
                play.update_under_menu(ticker, input, ui.dt, is_choosing, party)
            }
            Some(Screen::Play(play)) => play.update(ticker, input, ui, settings, party),
            Some(Screen::Replay(viewer)) => viewer.update(ticker, if is_under_a_menu { 0.0 } else { ui.dt }),
            Some(Screen::Resuming(resuming)) => resuming.update(),
            _ => {}
        }
    }

    /// Draws the top screen, and returns what the player asked of it. `visible` is the part of the world in view.
    pub fn show_top(
        &mut self,
        ui: &mut Ui,
        input: &mut Input,
        notices: &mut Notices,
        save: &Save,
        visible: Area,
        party: Option<&Party>,
        awaited: Option<u8>,
    ) -> Vec<Request> {
        let mut controls = Controls { input, bindings: &save.settings.bindings };
        let is_night_stored = self.play().is_some_and(Play::is_stored);
        let requests = match self.screens.last_mut() {
            Some(Screen::Title(_)) if let Some(party) = party => Vec::from_iter(lobby::show(ui, party, save, awaited)),
            Some(Screen::Together) => Vec::from_iter(together::show(ui)),
            Some(Screen::SharedBoons(boons)) => boons.show(ui, &mut controls),
            Some(Screen::Title(_)) => Vec::from_iter(title::show(ui, save)),
            Some(Screen::Packs(list)) => Vec::from_iter(list.show(ui, &save.progress)),
            Some(Screen::Files(browser)) => Vec::from_iter(browser.show(ui, controls.input)),
            Some(Screen::Nights(nights)) => nights.show(ui, &save.settings, &save.progress),
            Some(Screen::Briefing(briefing)) => Vec::from_iter(briefing.show(ui, save)),
            Some(Screen::Ending(ending)) => Vec::from_iter(ending.show(ui, &save.progress)),
            Some(Screen::VigilStart(start)) => Vec::from_iter(start.show(ui, save)),
            Some(Screen::Crossroads(crossroads)) => Vec::from_iter(crossroads.show(ui, &controls)),
            Some(Screen::VigilSummary(summary)) => Vec::from_iter(summary.show(ui, &controls)),
            Some(Screen::Almanac(almanac)) => Vec::from_iter(almanac.show(ui)),
            Some(Screen::Settings) => settings::show(ui, &save.settings),
            Some(Screen::Rebinding(rebinding)) => rebinding.show(ui, controls.input, &save.settings),
            Some(Screen::Play(play)) => play.show(ui, &controls, notices, &save.settings, visible, party),
            Some(Screen::Boons(boons)) => Vec::from_iter(boons.show(ui, &controls)),
            Some(Screen::Pause(pause)) => Vec::from_iter(pause.show(ui, &controls, is_night_stored)),
            Some(Screen::Results(results)) => Vec::from_iter(results.show(ui, &controls)),
            Some(Screen::Replay(viewer)) => viewer.show(ui, &controls, notices),
            Some(Screen::Resuming(resuming)) => Vec::from_iter(resuming.show(ui)),
            Some(Screen::Shelf(page)) => Vec::from_iter(page.show(ui, save)),
            Some(Screen::Question(asked)) => Vec::from_iter(question::show(ui, asked)),
            // The editor's panels are egui's, and are shown in its pass.
            Some(Screen::Editor(_)) | None => Vec::new(),
        };
        if let Some(play) = self.play().filter(|_| self.is_under_a_menu()) {
            draw_waiting(ui, play.night.sim(), &mut ui.screen.inset(4.0));
        }
        requests
    }

    /// The keys that several screens share.
    pub fn shortcut(&self, input: &Input) -> Option<Request> {
        let may_edit = matches!(
            self.top()?,
            Screen::Title(_)
                | Screen::Play(_)
                | Screen::Boons(_)
                | Screen::SharedBoons(_)
                | Screen::Pause(_)
                | Screen::Results(_)
        );
        (may_edit && input.key_pressed(EDITOR_KEY)).then_some(Request::EditAfterAsking)
    }
}
