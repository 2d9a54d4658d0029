//! Installing, showing and removing packs, and the way from a pack's menu into one of its nights.

use crate::app::playing::{Capacity, RunSettings, WorldView};
use crate::app::save::{Campaign, Kinship, PackId};
use crate::app::screens::{Briefing, Ending, Nights, PackList, PackRequest, Question, Request, Screen};
use crate::app::state::App;
use crate::content::{Pack, Source};
use std::path::PathBuf;
use std::sync::Arc;

impl<V: WorldView> App<V> {
    pub(super) fn apply_pack(&mut self, request: PackRequest) {
        let done = match request {
            PackRequest::List => return self.list_packs(),
            PackRequest::Offer(pack, folder) => return self.offer_pack(pack, folder),
            PackRequest::Install(campaign) => return self.install(campaign),
            PackRequest::Reload(pack) => return self.reload_pack(pack),
            PackRequest::Show(id) => self.save.packs.open(&id).map(|campaign| self.open_campaign(&campaign)),
            PackRequest::Edit(id) => {
                self.save.packs.open(&id).map(|campaign| self.apply(Request::EditPack(campaign.pack, campaign.folder)))
            }
            PackRequest::Remove(id) => {
                let removed = self.save.packs.remove(&id);
                self.list_packs();
                removed.map_err(|error| format!("The pack could not be removed: {error}"))
            }
        };
        if let Err(cause) = done {
            self.notices.post(cause);
        }
    }

    fn list_packs(&mut self) {
        self.open_menus([Screen::Packs(PackList::new(self.save.packs.list()))]);
    }

    /// Only the player can tell a newer version from someone else's pack of the same name.
    fn offer_pack(&mut self, pack: Arc<Pack>, folder: Option<PathBuf>) {
        let (kinship, name) = (self.save.packs.kinship(&pack, folder.as_deref()), &pack.manifest.name);
        let install =
            |id| Request::Pack(PackRequest::Install(Campaign { id, pack: pack.clone(), folder: folder.clone() }));
        let beside = install(self.save.packs.fresh_id(name));
        self.apply(match kinship {
            Kinship::New => beside,
            Kinship::Same(id) => install(id),
            Kinship::Akin(id) => {
                let text = format!(
                    "You have a pack called {}. A newer version takes its place and keeps its scores.",
                    id.title(name)
                );
                let answers = vec![("Keep Both", beside), ("Replace", install(id))];
                Request::Ask(Box::new(Question { title: "Replace This Pack?", text, answers }))
            }
        });
    }

    fn install(&mut self, campaign: Campaign) {
        self.keep_pack(&campaign);
        if self.stack.has_night() || self.stack.editor().is_some() {
            let text = format!(
                "{} is now among your packs. Leave this night for it?",
                campaign.id.title(&campaign.pack.manifest.name)
            );
            let show = Request::Pack(PackRequest::Show(campaign.id));
            self.apply(Request::Ask(Box::new(Question::new("Open This Pack?", text, "Open", show))));
        } else {
            self.open_campaign(&campaign);
        }
    }

    pub fn keep_pack(&mut self, campaign: &Campaign) {
        if let Err(error) = self.save.packs.keep(campaign.clone()) {
            self.notices
                .post(format!("This pack plays until the game is closed, but cannot be kept: {}.", error.cause));
        }
    }

    /// New pictures and sounds show at once. The wave starts again only if the night itself has changed.
    fn reload_pack(&mut self, pack: Arc<Pack>) {
        let Some(play) = self.stack.play_mut() else { return };
        let before = play.run.pack.replace(pack.clone());
        let [old, new] = [before.as_ref(), Some(&pack)].map(|pack| pack?.source(play.run.night_name()?));
        let changed = new.filter(|new| old.is_none_or(|old| !rules_of(old).eq(rules_of(new)))).cloned();
        match changed.map(|source| play.run.on(source)) {
            Some(Ok(run)) => self.apply(Request::Reload(Box::new(run))),
            Some(Err(errors)) => self.notices.post(errors.to_string()),
            None => self.notices.post("Reloaded the pack."),
        }
    }

    /// Opens its nights, over the list of packs unless it is the title's own.
    pub(super) fn open_campaign(&mut self, campaign: &Campaign) {
        let is_from_list = self.stack.screens().iter().any(|screen| matches!(screen, Screen::Packs(_)));
        if is_from_list || !campaign.id.is_main() {
            self.list_packs();
        } else {
            self.open_menus([]);
        }
        let has_sizes = Campaign::built_in(Pack::GREAT_RISING).is_some_and(|rising| rising.id == campaign.id);
        let capacity = has_sizes.then(|| Capacity::new(self.ticker.workers.clone()));
        self.stack.push(Screen::Nights(Nights::new(campaign.clone(), &self.save.progress, capacity)));
    }

    /// Of the night that is showing, or else the built-in one.
    pub(super) fn campaign_in_play(&mut self) -> Campaign {
        let night = self.stack.play().and_then(|play| play.run.night.clone()).unwrap_or_default();
        self.save.packs.open(&PackId::split(&night).0).unwrap_or_else(|_| Campaign::main())
    }

    pub(super) fn brief(&mut self, key: &str) {
        let (id, night) = PackId::split(key);
        match self.save.packs.open(&id).and_then(|campaign| Ok((self.next_run(&campaign, night)?, campaign))) {
            Ok((mut run, campaign)) => {
                // The next night keeps the warden and the curses of the one that has just been won.
                if let Some(before) = self.stack.play().map(|play| &play.run.setup) {
                    (run.setup.wardens, run.setup.curse) = (before.wardens.clone(), before.curse);
                }
                self.open_campaign(&campaign);
                self.stack.push(Screen::Briefing(Briefing::new(self.for_party(run))));
            }
            Err(cause) => self.notices.post(cause),
        }
    }

    /// A night at the chosen difficulty, which begins with what the night before it left.
    pub fn next_run(&self, campaign: &Campaign, night: &str) -> Result<RunSettings, String> {
        let mut run = RunSettings::of_night(campaign, night, &self.save.settings.difficulty)?;
        if let Some(before) = run.chapter().and_then(|chapter| chapter.checked_sub(1)) {
            run.setup.carried = self.save.leftovers.of(&campaign.nights()[before]);
        }
        Ok(run)
    }

    pub(super) fn show_ending(&mut self, epilogue: String) {
        let ending = Ending::new(self.campaign_in_play(), epilogue);
        self.open_menus([Screen::Ending(ending)]);
    }

    /// The installed pack that has the pictures and sounds for a recorded night.
    pub(super) fn pack_for(&mut self, source: &Source) -> Option<Arc<Pack>> {
        let campaign = self.save.packs.find(&source.pack.as_ref()?.name, &source.level.text)?;
        Some(campaign.pack)
    }
}

/// The texts that a night is made from, whatever their files are called.
fn rules_of(source: &Source) -> impl Iterator<Item = &String> {
    let documents = [&source.level].into_iter().chain(&source.definitions).chain(source.pack_definitions());
    documents.map(|document| &document.text).chain(source.included.values().flatten())
}
