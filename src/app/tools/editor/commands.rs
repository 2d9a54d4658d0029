//! Does what the editor's panels and keys command.

use super::context::{Command, Selection};
use super::document::pack::{self, MANIFEST};
use super::document::{Contents, Draft};
use super::panels::text::TextPanel;
use super::{Editor, EditorRequest, Opening};
use crate::app::playing::RunSettings;
use crate::app::save::Save;
use crate::app::ui::Notices;
use crate::platform::{copy_to_clipboard, page_address};
use crate::play::Skill;
use crate::sim::Setup;
use egui::Context;
use std::path::PathBuf;

impl Editor {
    pub(super) fn execute(
        &mut self,
        command: Command,
        context: &Context,
        save: &Save,
        notices: &mut Notices,
    ) -> Option<EditorRequest> {
        match command {
            Command::Undo => self.travel(context, Draft::undo),
            Command::Redo => self.travel(context, Draft::redo),
            Command::Tell(notice) => notices.post(notice),
            Command::Reveal(byte) => self.text.reveal(byte),
            Command::Save => self.file_sync.save(&self.draft, notices),
            Command::SaveAs => self.file_sync.ask_where_to_save(&self.draft),
            Command::OpenFile => return Some(EditorRequest::PickFile),
            Command::Exit(exit) => self.file_sync.request_exit(exit),
            Command::RunBots => self.run_bots(notices),
            Command::Restore(place) => self.restore(place, save, notices),
            Command::MakePack => self.make_pack(save, notices),
            Command::Export => self.file_sync.export(&self.draft, notices),
            Command::OpenNight(night) => self.draft.open_night(&night),
            Command::AddNight(text) => self.add_night(&text),
            Command::RemoveNight(index) => self.remove_night(index, notices),
            Command::CopyLink => notices.post(self.copy_link()),
            Command::Play { wave, bot } => return self.play(wave, bot, notices),
        }
        None
    }

    /// Goes back or forward in the draft's history.
    fn travel(&mut self, context: &Context, step: fn(&mut Draft)) {
        let before = self.draft.text().to_owned();
        step(&mut self.draft);
        if context.memory(|memory| memory.has_focus(TextPanel::id())) {
            self.text.follow_change(&before, self.draft.text());
        } else if self.focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some()) {
            // A field of a form holds what was typed in it, and would put that back.
            context.memory_mut(egui::Memory::stop_text_input);
        }
    }

    fn is_playable(&mut self, notices: &mut Notices) -> bool {
        self.draft.check();
        if self.draft.has_errors() {
            notices.post("Mend the errors first: click one to go to it.");
        }
        !self.draft.has_errors()
    }

    fn run_bots(&mut self, notices: &mut Notices) {
        if self.is_playable(notices) {
            self.report.start(&self.draft);
        }
    }

    fn play(&mut self, wave: Option<u32>, bot: Option<Skill>, notices: &mut Notices) -> Option<EditorRequest> {
        if !self.is_playable(notices) {
            return None;
        }
        self.watched_bot = bot.is_some();
        // Another go at the same wave keeps the towers, so that only the edit differs.
        let keeps_towers = wave == self.playtest.wave && wave.is_some() && !self.watched_bot;
        let towers = if keeps_towers { self.playtest.towers.clone() } else { Vec::new() };
        let setup = Setup { wave, towers, ..self.playtest.clone() };
        if !self.watched_bot {
            self.playtest = setup.clone();
        }
        let (source, level) = (self.draft.source.clone(), self.draft.level.clone());
        let path = self
            .file_sync
            .path()
            .filter(|_| !self.has_unsaved_changes() && self.draft.pack().is_none())
            .map(PathBuf::from);
        notices.post("F2, or Leave in the pause menu, returns to the editor.");
        let run = RunSettings {
            source,
            level,
            setup,
            bot,
            night: None,
            path,
            pack: self.pack().cloned(),
            folder: None,
            vigil: None,
            guest: None,
        };
        Some(EditorRequest::Play(Box::new(run)))
    }

    fn copy_link(&mut self) -> &'static str {
        let Some(fragment) = self.draft.source.to_link_fragment() else {
            return "This level is too large for a link. Download it and send the file.";
        };
        copy_to_clipboard(&format!("{}#{fragment}", page_address().unwrap_or_default()));
        self.draft.check();
        if self.draft.has_errors() {
            return "The link is copied, but the level has errors: it will open in the editor, and not play.";
        }
        "The link is copied. It holds the whole level, so nothing is uploaded."
    }

    /// Nothing is asked, since the pack holds all that was unsaved.
    fn make_pack(&mut self, save: &Save, notices: &mut Notices) {
        match Opening::pack_around(&self.draft) {
            Ok(opening) => {
                let page = self.selection.path.clone();
                self.keeper.forget(save);
                self.reopen(opening);
                self.selection.select(&page);
            }
            Err(cause) => notices.post(cause),
        }
    }

    fn add_night(&mut self, text: &str) {
        let Some(mut files) = self.draft.pack().cloned() else { return };
        if let Some(night) = pack::add_night(&mut files, text) {
            self.draft.adopt(Contents::Pack(files), &night);
        }
    }

    fn remove_night(&mut self, index: usize, notices: &mut Notices) {
        let (Some(mut files), open) = (self.draft.pack().cloned(), self.draft.night().to_owned()) else { return };
        let name = pack::path_of(MANIFEST).read(&self.draft.json)["nights"][index].as_str().unwrap_or_default();
        if pack::remove_night(&mut files, index, name).is_some() {
            notices.post(format!("{} is removed. Undo brings it back.", pack::file_of(name)));
            self.draft.adopt(Contents::Pack(files), &open);
        }
    }

    /// What belongs to one night of a pack must not pass to the next.
    pub(super) fn begin_night(&mut self) {
        let page = std::mem::replace(&mut self.selection, Selection::wave(1)).path;
        self.selection.select(&page);
        (self.playtest.wave, self.report) = (None, Default::default());
        self.map.fit_again();
    }
}

#[cfg(test)]
mod tests {
    use crate::app::playing::RunSettings;
    use crate::app::tools::editor::document::Edit;
    use crate::app::tools::editor::{Editor, EditorRequest, Opening, starter_level};
    use crate::app::ui::Notices;
    use crate::play::Skill;
    use crate::sim::StandingTower;

    fn edited(text: &str) -> Editor {
        let mut editor = Editor::open(Opening::level(starter_level(), None));
        editor.draft.apply(&[Edit::Rewrite(text.into())]);
        editor
    }

    fn play(editor: &mut Editor, bot: Option<Skill>) -> RunSettings {
        let Some(EditorRequest::Play(run)) = editor.play(Some(1), bot, &mut Notices::default()) else {
            panic!("it did not play")
        };
        *run
    }

    #[test]
    fn a_playtest_is_of_the_text_as_edited_and_is_never_scored() {
        let run = play(&mut edited(r#"{ "lives": 77, "map": ["."], "waves": [{}] }"#), None);
        assert_eq!((run.level.lives, run.setup.wave, run.scored_as()), (77, Some(1), None));
    }

    #[test]
    fn a_level_with_errors_is_not_played() {
        let mut notices = Notices::default();
        assert!(edited("{").play(Some(1), None, &mut notices).is_none());
        assert!(notices.showing().is_some_and(|notice| notice.starts_with("Mend the errors")));
    }

    #[test]
    fn the_users_towers_outlast_a_bots_go_and_the_bots_are_not_kept() {
        let tower = |kind: &str| StandingTower { kind: kind.into(), tile: [3, 3], strategy: None, paid: 1 };
        let mut editor = Editor::open(Opening::level(starter_level(), None));
        play(&mut editor, None);
        editor.keep_towers(vec![tower("sentry")]);
        assert!(play(&mut editor, Some(Skill::Expert)).setup.towers.is_empty());
        editor.keep_towers(vec![tower("brazier")]);
        let kept = play(&mut editor, None).setup.towers;
        assert_eq!(Vec::from_iter(kept.into_iter().map(|tower| tower.kind)), ["sentry"]);
    }
}
