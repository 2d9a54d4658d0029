//! Unsaved work, after a restart.

use super::desk::{Desk, opening_at, path};
use crate::app::tools::editor::context::Command;
use crate::app::tools::editor::document::Edit;
use crate::app::tools::editor::{Exit, KeptWork, Opening, starter_level};
use crate::content::{Pack, PackFiles, STARTER};
use std::fs;
use std::sync::Arc;
use temp_dir::TempDir;

const RESTORE: usize = 0;
const NOT_NOW: usize = 1;
const DISCARD: usize = 2;

fn starter() -> Opening {
    Opening::level(starter_level(), None)
}

fn with_lives(opening: Opening, lives: u32) -> Desk {
    let mut desk = Desk::new(opening);
    desk.editor.draft.apply(&[Edit::Set(path("lives"), lives.into())]);
    desk
}

fn count_kept(desk: &mut Desk) -> usize {
    desk.editor.keep_work(&desk.save);
    KeptWork::all(desk.save.storage()).len()
}

#[test]
fn it_is_offered_until_it_is_restored_or_discarded() {
    let mut killed = with_lives(starter(), 77);
    let mut declining = killed.second_copy(starter());
    declining.answer(NOT_NOW);
    assert_eq!((declining.text(), declining.editor.kept.len()), (STARTER, 1));

    let mut restoring = declining.second_copy(starter());
    restoring.answer(RESTORE);
    assert_eq!(restoring.text(), killed.text());
    assert!(restoring.editor.has_unsaved_changes());
    assert_eq!(count_kept(&mut restoring), 1);

    let mut discarding = restoring.second_copy(starter());
    discarding.answer(DISCARD);
    assert_eq!(count_kept(&mut discarding), 0);
}

#[test]
fn two_copies_keep_their_own_and_leaving_keeps_it_only_when_asked_to() {
    let mut one = with_lives(starter(), 5);
    let mut other = one.second_copy(starter());
    other.answer(NOT_NOW);
    other.editor.draft.apply(&[Edit::Rewrite("{ not JSON".into())]);
    assert_eq!(count_kept(&mut other), 2);
    for (desk, answer) in [(&mut one, 1), (&mut other, 2)] {
        desk.command(Command::Exit(Exit::Title));
        desk.answer(answer);
        desk.save.storage();
    }
    let kept = KeptWork::all(other.save.storage());
    let texts = kept.into_iter().map(|kept| kept.restore(other.save.storage()).unwrap().draft.source.level.text);
    assert_eq!(Vec::from_iter(texts), ["{ not JSON"]);
}

#[test]
fn restoring_touches_no_file_and_a_save_asks_if_the_file_has_changed_since() {
    let folder = TempDir::new().unwrap();
    let file = folder.child("night.json");
    fs::write(&file, STARTER).unwrap();
    let mut killed = with_lives(opening_at(&file), 77);
    let theirs = STARTER.replace("My First", "Their");
    fs::write(&file, &theirs).unwrap();
    let mut desk = killed.second_copy(opening_at(&file));
    desk.answer(RESTORE);
    desk.command(Command::Save);
    assert_eq!((desk.text(), fs::read_to_string(&file).unwrap()), (killed.text(), theirs));
    assert!(desk.editor.file_sync.is_asking());
    (0..2).for_each(|_| desk.press(egui::Key::ArrowLeft, egui::Modifiers::NONE));
    desk.answer(0);
    assert_eq!((fs::read_to_string(&file).unwrap(), count_kept(&mut desk)), (killed.text().into(), 0));
}

#[test]
fn a_pack_comes_back_with_its_new_night_and_its_pictures() {
    let mut killed = Desk::new(Opening::pack(Arc::new(Pack::read(PackFiles::starter()).unwrap()), None, None));
    killed.command(Command::AddNight(STARTER.into()));
    killed.command(Command::RemoveNight(0));
    let mut desk = killed.second_copy(starter());
    desk.answer(RESTORE);
    assert_eq!((desk.editor.draft.contents(), desk.editor.draft.night()), (killed.editor.draft.contents(), "night_1"));
    assert!(desk.editor.pack().is_some_and(|pack| pack.pictures.contains_key("gourd")));
}

#[test]
fn damaged_and_newer_work_is_neither_offered_nor_removed() {
    let mut desk = with_lives(starter(), 5);
    desk.editor.keep_work(&desk.save);
    let storage = desk.save.storage();
    let name = storage.names().into_iter().find(|name| name.starts_with("draft")).unwrap();
    let text = String::from_utf8(storage.read(&name).unwrap().unwrap()).unwrap();
    for stored in [&text[..text.len() / 2], &text.replacen(r#""format":1"#, r#""format":2"#, 1)] {
        storage.write(&name, stored.as_bytes()).unwrap();
        assert!(KeptWork::all(storage).is_empty() && storage.read(&name).unwrap().is_some());
    }
}
