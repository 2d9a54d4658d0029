//! What becomes of unsaved work as the editor opens and closes: it is offered, kept, or given up.

use super::dialogs::{Answer, Dialogs};
use super::file_sync::Leaving;
use super::{Editor, EditorRequest, Exit, KeptWork, Opening};
use crate::app::save::Save;
use crate::app::ui::Notices;
use crate::content::STARTER;
use egui::Context;

/// Of kept work, as the editor opens.
pub enum Offer {
    Due,
    /// With its place in the list.
    Showing(usize),
    /// The list is to be read again, and nothing offered.
    Answered,
    Over,
}

impl Editor {
    /// Shows the question that is open, if any, and leaves once nothing holds that back.
    pub(super) fn ask(&mut self, dialogs: &mut Dialogs, save: &Save, notices: &mut Notices) -> Option<EditorRequest> {
        self.offer_kept_work(dialogs, save, notices);
        let leaving = self.file_sync.ask(dialogs, &mut self.draft, notices)?;
        self.leave(leaving, dialogs.context, save)
    }

    pub(super) fn restore(&mut self, place: usize, save: &Save, notices: &mut Notices) {
        match self.kept.get(place).map(|kept| kept.clone().restore(save.storage())) {
            Some(Ok(opening)) => self.request_exit(Exit::Open(Box::new(opening))),
            Some(Err(cause)) => notices.post(format!("That work cannot be restored: {cause}")),
            None => {}
        }
    }

    pub(super) fn keep_work(&mut self, save: &Save) {
        self.seconds_since_kept = 0.0;
        self.keeper.keep(save, &self.draft, &self.file_sync.saved, self.file_sync.path());
    }

    /// Offers what was kept of the level that is open, or on the starter the newest of all.
    fn offer_kept_work(&mut self, dialogs: &mut Dialogs, save: &Save, notices: &mut Notices) {
        match self.offer {
            Offer::Due | Offer::Answered => {
                self.kept = KeptWork::all(save.storage());
                self.kept.retain(|kept| !self.keeper.owns(kept));
                let place =
                    self.kept.iter().position(|kept| kept.is_about(&self.draft) || self.draft.text() == STARTER);
                self.offer = place.filter(|_| matches!(self.offer, Offer::Due)).map_or(Offer::Over, Offer::Showing);
            }
            Offer::Showing(place) => {
                let Some(answer) = dialogs.kept_work(&self.kept[place].describe()) else { return };
                match answer {
                    Answer::Yes => self.restore(place, save, notices),
                    Answer::Discard => self.kept[place].discard(save),
                    Answer::Later | Answer::Cancel => {}
                }
                self.offer = Offer::Answered;
            }
            Offer::Over => {}
        }
    }

    fn leave(
        &mut self,
        Leaving { exit, keeps_work }: Leaving,
        context: &Context,
        save: &Save,
    ) -> Option<EditorRequest> {
        if keeps_work {
            self.keep_work(save)
        } else {
            self.keeper.forget(save)
        }
        // egui outlives the editor, and would give the focus back to the same button in the next one.
        context.memory_mut(egui::Memory::stop_text_input);
        match exit {
            Exit::Open(opening) => self.reopen(*opening),
            Exit::Title => return Some(EditorRequest::Close),
            Exit::Quit => return Some(EditorRequest::Quit),
        }
        None
    }

    pub(super) fn reopen(&mut self, opening: Opening) {
        // Work on the starter is not offered to one who has just asked for a new level.
        let is_settled = opening.restores.is_some() || opening.draft.text() == STARTER;
        *self = Self { offer: if is_settled { Offer::Answered } else { Offer::Due }, ..Self::open(opening) };
    }
}
