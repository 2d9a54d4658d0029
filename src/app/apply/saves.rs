//! Keeping the night in play, taking one up again, and moving replays and the whole save in and out.

use crate::app::playing::{RunSettings, VigilRun, WorldView};
use crate::app::save::{Export, NightId, PackId};
use crate::app::screens::{Play, Reel, Request, Resuming, SavesRequest, Screen};
use crate::app::state::App;
use crate::app::ui::format::counted;
use crate::platform::offer_file;
use crate::play::Replay;
use std::sync::Arc;

const DIFFERS: &str = "This night has not come back exactly as it was left.";

impl<V: WorldView> App<V> {
    /// Stores the night that is showing and its score, if it is time to.
    pub(super) fn keep_night(&mut self, has_stopped: bool) {
        if let Some(play) = self.stack.play_mut() {
            play.keep(&mut self.save, has_stopped);
        }
        self.note_deeds();
        self.settle_night();
    }

    /// Stores all of the night that is showing, if one is.
    pub(super) fn close_night(&mut self) {
        self.keep_night(true);
        if let Some(recorder) = &mut self.recorder
            && let Some(replay) = self.stack.play().and_then(Play::recording)
            && let Err(cause) = recorder(&replay)
        {
            self.notices.post(cause);
        }
    }

    pub(super) fn apply_saves(&mut self, request: SavesRequest) {
        let done = match request {
            SavesRequest::Continue(id) => self.catch_up(id, None),
            SavesRequest::Watch(id) => self.watch_from_shelf(id),
            SavesRequest::Export(id) => self.export_night(id),
            SavesRequest::Delete(id) => self.save.delete_night(id),
            SavesRequest::ExportAll => self.export_all(),
            SavesRequest::Import(export) => self.import(*export),
        };
        if let Err(cause) = done {
            self.notices.post(cause);
            self.save.refresh();
        }
    }

    /// `vigil` is the one that the night belongs to, if any.
    pub(super) fn catch_up(&mut self, id: NightId, vigil: Option<Arc<VigilRun>>) -> Result<(), String> {
        let (replay, night) = (self.save.load_night(id)?, self.night_of(id));
        let campaign = night.as_ref().and_then(|key| self.save.packs.open(&PackId::split(key).0).ok());
        let pack = if campaign.is_none() { self.pack_for(replay.source()) } else { None };
        let place = |run: RunSettings| match (campaign, night) {
            (Some(campaign), Some(key)) => run.in_campaign(&campaign, PackId::split(&key).1),
            (_, night) => RunSettings { night, pack, vigil, ..run },
        };
        let resuming = Resuming::begin(id, place, replay, &mut self.ticker)?;
        self.party.take_if(|party| party.is_guest());
        self.stack.close_above(|_| false);
        self.stack.push(Screen::Resuming(Box::new(resuming)));
        Ok(())
    }

    /// The night comes back paused, or on its results if it was lost.
    pub(super) fn take_up_night(&mut self) {
        let Some(Screen::Resuming(resuming)) = self.stack.pop() else { return };
        let (play, is_true) = resuming.finish(&mut self.ticker);
        let request = play.pause_request();
        self.stack.push(Screen::Play(Box::new(play)));
        self.seat_party();
        self.keep_night(true);
        // Friends who are waiting in a room have no use for a pause.
        let is_shared = self.stack.shared_night().is_some_and(|play| !play.is_over());
        self.apply(if is_shared { Request::Resume } else { request });
        if !is_true {
            self.notices.post(DIFFERS);
        }
    }

    fn watch_from_shelf(&mut self, id: NightId) -> Result<(), String> {
        let reel = Reel::new(vec![self.save.load_night(id)?], None)?;
        self.apply(Request::Watch(Box::new(reel)));
        Ok(())
    }

    fn night_of(&self, id: NightId) -> Option<String> {
        self.save.shelf.entries.iter().find(|entry| entry.id == id)?.summary.night.clone()
    }

    fn export_night(&mut self, id: NightId) -> Result<(), String> {
        let (replay, night) = (self.save.load_night(id)?, self.night_of(id));
        self.offer_night(night, &replay);
        Ok(())
    }

    pub(super) fn save_replay(&mut self) {
        let Some(play) = self.stack.play() else { return };
        if let Some(replay) = play.night.session.replay() {
            self.offer_night(play.run.night.clone(), &replay);
        }
    }

    fn offer_night(&mut self, night: Option<String>, replay: &Replay) {
        self.offer_replay(night.as_deref().map_or("night", |key| PackId::split(key).1), &replay.to_bytes());
    }

    pub(super) fn offer_replay(&mut self, name: &str, file: &[u8]) {
        self.notices.post(match offer_file(&format!("{name}.{}", Replay::EXTENSION), file) {
            Ok(place) => format!("The replay is in {place}. Drop it on the game to watch it."),
            Err(error) => format!("The replay was not saved: {error}"),
        });
    }

    fn export_all(&mut self) -> Result<(), String> {
        let (file, left_out) = self.save.export();
        let place = offer_file(Export::NAME, &file).map_err(|error| format!("The save was not exported: {error}"))?;
        self.notices.post(format!("Your save is in {place}. Drop it on another copy of the game to import it."));
        if left_out > 0 {
            return Err(format!("It lacks {} that could not be read.", counted(left_out as u32, "night")));
        }
        Ok(())
    }

    fn import(&mut self, export: Export) -> Result<(), String> {
        self.save.import(export).map_err(|cause| format!("Not every night of that save could be stored: {cause}"))?;
        self.notices.post("The save is imported.");
        Ok(())
    }
}
