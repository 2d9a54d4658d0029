//! A Vigil from its start screen to its summary, and left and taken up at every point between.
//! Where a night must end soon, a yard is played in its place.

use super::harness::{DESKTOP, Harness, PHONE, PHONE_ON_ITS_SIDE, yard};
use crate::app::input::Control;
use crate::app::opening::{asked_by_page, open_address};
use crate::app::playing::{RunOptions, RunSettings};
use crate::app::save::{Ending, VigilRecord};
use crate::app::screens::{Request, Screen, VigilRequest};
use crate::app::tools::ProfilerRequest;
use crate::content::VigilPlan;
use crate::platform::PadButton;
use crate::play::{Series, Skill};
use crate::sim::Setup;
use glam::Vec2;
use macroquad::input::KeyCode;
use serde_json::json;
use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

fn begun(window: Vec2) -> Harness {
    Harness::new(window, Request::Vigil(VigilRequest::Begin(RunOptions { seed: Some(7), ..RunOptions::default() })))
}

fn record(game: &mut Harness) -> VigilRecord {
    game.play().run.vigil.as_ref().expect("it is a night of a Vigil").record.clone()
}

/// Puts a yard with this many lives in the place of the night that has just begun. One runner escapes from it.
fn swap_in_a_yard(game: &mut Harness, lives: u32) {
    let RunSettings { vigil, setup, .. } = game.play().run.clone();
    game.app().apply(Request::Play(Box::new(RunSettings { vigil, setup, ..yard(1, json!({ "lives": lives })) })));
}

fn end_night(game: &mut Harness, wins: bool, next: &str) {
    swap_in_a_yard(game, if wins { 10 } else { 1 });
    game.key(KeyCode::C);
    game.wait_for(next);
}

#[test]
fn five_nights_won_keep_the_vigil_and_open_the_next_rung() {
    let mut game = Harness::on_title();
    game.click("The Vigil");
    game.click("Curse I");
    game.click("Begin");
    assert_eq!(record(&mut game).terms.curse, 0, "that rung was not open");
    for night in 1..5 {
        end_night(&mut game, true, "crossroads");
        let offers = game.play().run.vigil.as_ref().unwrap().offers();
        game.click("Night 2");
        assert_eq!(game.play().run.source, offers[1].source);
        assert_eq!(game.play().run.setup.carried.money, 500 * night);
    }
    end_night(&mut game, true, "summary");
    let save = game.stored();
    assert!(save.vigils[0].ending == Some(Ending::Won) && save.journal.lock_on("reaper").is_none());
    assert_eq!((save.journal.rung, save.shelf.entries.len(), save.shelf.of_vigils.len()), (1, 0, 5));

    game.click("Watch");
    assert!(matches!(game.app().stack.top(), Some(Screen::Replay(it)) if it.later.len() == 4 && it.caption.is_some()));
    game.pad(PadButton::East);
    game.pad(PadButton::East);
    game.click("Curse I");
    game.click("Begin");
    assert_eq!(game.play().run.setup.curse, 1);
}

#[test]
fn no_key_menu_or_tool_restarts_or_spoils_a_night() {
    let mut game = begun(DESKTOP);
    game.frame(|input| input.press(Control::Key(KeyCode::R)));
    game.wait(1.0);
    for request in [Request::RestartWave, Request::RestartNight, Request::Profiler(ProfilerRequest::Stress(100))] {
        game.app().apply(request);
    }
    game.wait(0.1);
    assert!(game.play().stats.restarts == 0 && game.sim().ticks() > 60 && !game.sim().world().stats.stressed);
    game.key(KeyCode::P);
    assert!(!game.buttons().iter().any(|button| button.contains("Restart")));
}

#[test]
fn a_loss_outlasts_a_reload_in_its_very_frame_and_one_press_begins_anew() {
    let mut game = begun(DESKTOP);
    swap_in_a_yard(&mut game, 1);
    game.wait(2.5);
    let mut stale = game.second_copy();
    stale.click("Continue");
    stale.wait_for("pause");
    let before = game.app().save.export().0;
    game.key(KeyCode::C);
    while !game.play().night.is_over() {
        game.frame(|_| {});
    }
    let mut again = game.second_copy();
    again.drop_file(before);
    again.click("Import");
    assert!(!again.second_copy().buttons().contains(&"Continue".to_owned()));
    stale.click("Resume");
    assert_eq!(stale.stack(), ["title", "summary"]);

    game.wait_for("summary");
    let lost = record(&mut game);
    game.key(KeyCode::R);
    assert!(record(&mut game).id != lost.id && game.stack() == ["play"]);
}

#[test]
fn it_is_taken_up_in_a_night_and_between_two_and_after_an_export() {
    let mut game = begun(DESKTOP);
    end_night(&mut game, true, "crossroads");
    let mut game = game.second_copy();
    game.click("Continue");
    assert_eq!(game.stack(), ["title", "crossroads"]);
    game.click("Night 2");
    let source = game.play().run.source.clone();

    // Before the night is first stored, the choice already is.
    let mut early = game.second_copy();
    early.click("Continue");
    assert_eq!(early.play().run.source, source);

    game.wait(2.5);
    game.key(KeyCode::P);
    let mut elsewhere = Harness::on_title();
    elsewhere.drop_file(game.app().save.export().0);
    elsewhere.click("Import");
    for mut again in [game.second_copy(), elsewhere] {
        again.click("Continue");
        again.wait_for("pause");
        assert_eq!((again.sim().checksum(), record(&mut again).night()), (game.sim().checksum(), 2));
        assert!(again.play().run.vigil.as_ref().unwrap().is_whole());
    }
}

#[test]
fn its_night_opens_in_the_editor_and_the_vigil_waits_untouched() {
    let mut game = begun(DESKTOP);
    game.wait(2.5);
    game.key(KeyCode::F2);
    let (name, ticks) = (game.sim().level().name.clone(), game.sim().ticks());
    game.key(KeyCode::F2);
    assert_eq!(game.app().stack.editor().unwrap().level_name(), name);
    let mut again = game.second_copy();
    again.click("Continue");
    again.wait_for("pause");
    assert_eq!(again.sim().ticks(), ticks);
}

#[test]
fn the_daily_has_one_try_whose_recording_verifies() {
    let mut game = Harness::on_title();
    game.click("The Vigil");
    game.click("The Daily");
    let file = Rc::new(RefCell::new(Vec::new()));
    let kept = Rc::clone(&file);
    game.app().recorder = Some(Box::new(move |bytes| {
        bytes.clone_into(&mut kept.borrow_mut());
        Ok(())
    }));
    game.wait(2.5);
    game.key(KeyCode::P);
    game.click_and_confirm("End the Vigil");
    assert_eq!(game.stack(), ["play", "summary"]);
    let series = Series::from_bytes(&file.borrow()).unwrap();
    assert!(series.vigil.as_ref().is_some_and(|terms| terms.is_daily && terms.locked.is_empty()));
    assert_eq!(series.verify(|_, sim| sim.ticks()), Ok(vec![game.sim().ticks()]));

    game.click("Leave");
    game.click("The Daily");
    assert_eq!(game.stack(), ["title", "summary"]);
}

#[test]
fn a_bot_chooses_its_own_nights_and_nothing_of_them_is_kept() {
    let options = RunOptions { seed: Some(7), bot: Some(Skill::Expert), ..RunOptions::default() };
    let mut game = Harness::new(DESKTOP, Request::Vigil(VigilRequest::Begin(options)));
    let RunSettings { vigil, bot, .. } = game.play().run.clone();
    game.app().apply(Request::Play(Box::new(RunSettings { vigil, bot, ..yard(1, json!({})) })));
    game.wait_for("crossroads");
    game.wait_for("play");
    assert_eq!((record(&mut game).night(), game.play().is_human()), (2, false));
    assert_eq!(fs::read_dir(game.folder.path()).unwrap().count(), 0);
}

#[test]
fn only_the_latest_few_are_kept_beside_one_that_waits() {
    let mut game = begun(DESKTOP);
    game.wait(2.5);
    for _ in 0..5 {
        game.app().apply(Request::Vigil(VigilRequest::Begin(RunOptions::default())));
        end_night(&mut game, false, "summary");
    }
    let save = game.stored();
    assert_eq!((save.vigils.len(), save.shelf.of_vigils.len()), (4, 4));
    assert_eq!(save.waiting_vigil().unwrap().terms.seed, 7);
    game.app().apply(Request::Shelf);
    game.click_and_confirm("Delete");
    assert_eq!((game.stored().vigils.len(), game.stored().shelf.of_vigils.len()), (3, 3));
}

#[test]
fn a_damaged_record_is_set_aside_and_a_damaged_night_costs_only_its_replay() {
    let mut game = begun(DESKTOP);
    end_night(&mut game, true, "crossroads");
    game.stored();
    let folder = game.folder.path().to_owned();
    let file = |part: &str| {
        fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()).find(|it| it.to_string_lossy().contains(part))
    };
    fs::write(file(".replay").unwrap(), "GSREPLAY").unwrap();
    let mut again = game.second_copy();
    again.click("Continue");
    again.click("Night 1");
    end_night(&mut again, false, "summary");
    again.click("Watch");
    assert!(again.notice().contains("could not be read"), "{}", again.notice());

    again.stored();
    let path = file("vigil-").unwrap();
    let text = fs::read_to_string(&path).unwrap().replace("\"choices\":[", "\"choices\":[0,0,");
    fs::write(&path, &text).unwrap();
    again.app().apply(Request::Title);
    again.app().show_notices();
    assert!(again.notice().contains("its choices do not fit its nights"), "{}", again.notice());
    assert_eq!(fs::read_to_string(file(".json.aside-1").unwrap()).unwrap(), text);
}

#[test]
fn a_night_that_cannot_be_read_begins_again_and_one_deleted_elsewhere_is_put_back() {
    let mut game = begun(DESKTOP);
    game.wait(2.5);
    let id = record(&mut game).id;
    game.stored().delete_vigil(id).unwrap();
    for _ in 0..3 {
        game.wait(1.0);
        game.stored();
    }
    assert_eq!((game.stored().vigils.len(), game.stored().shelf.of_vigils.len()), (1, 1));

    let files = fs::read_dir(game.folder.path()).unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.to_string_lossy().ends_with(".replay")).for_each(|path| fs::write(path, "").unwrap());
    let mut again = game.second_copy();
    again.click("Continue");
    assert!(again.stack() == ["play"] && again.notice().contains("begins again"), "{}", again.notice());
}

#[test]
fn every_screen_of_it_is_worked_by_a_finger_on_a_phone() {
    for window in [PHONE, PHONE_ON_ITS_SIDE] {
        let mut game = Harness::new(window, Request::Title);
        let tap = |game: &mut Harness, names: &[&str]| {
            for name in names {
                let at = game.place_of(name);
                assert!(at.cmpgt(Vec2::ZERO).all() && at.cmplt(window).all(), "{name} is off {window}");
                game.wait(0.5);
                game.tap_at(&[at]);
            }
        };
        tap(&mut game, &["Almanac", "Curses", "Back", "The Vigil", "watchman", "Begin"]);
        end_night(&mut game, true, "crossroads");
        tap(&mut game, &["What You Hold", "Back", "Night 2"]);
        end_night(&mut game, false, "summary");
        tap(&mut game, &["New Vigil"]);
        assert_eq!(record(&mut game).night(), 1);
    }
}

fn opened_at(game: &mut Harness, address: &str) {
    let query = |name: &str| address.split('&').find_map(|pair| Some(pair.strip_prefix(name)?[1..].to_owned()));
    let asked = asked_by_page(&query, "normal").unwrap_or_else(|cause| Some(Request::Notice(cause)));
    open_address(game.app(), asked);
}

#[test]
fn the_address_names_a_seed_a_warden_and_a_rung_and_does_not_lead_past_that_vigil() {
    let (mut game, address) = (Harness::on_title(), "level=vigil&seed=9&warden=tinker&curse=4");
    opened_at(&mut game, address);
    assert_eq!(game.play().run.source, VigilPlan::built_in().offers(9, 1, &[])[0].source);
    assert!(matches!(&game.play().run.setup, Setup { curse: 4, wardens, .. } if wardens == &["tinker"]));
    let mut again = game.second_copy();
    opened_at(&mut again, address);
    assert_eq!(again.stack(), ["title"]);

    let faults = [
        ("level=vigil&seed=soon", "\"soon\" is not a whole number"),
        ("level=vigil&curse=11", "the ladder ends at 10"),
        ("level=first_watch&warden=ghoul", "there is no warden \"ghoul\""),
    ];
    for (address, cause) in faults {
        opened_at(&mut again, address);
        assert!(again.stack() == ["title"] && again.notice().contains(cause), "{}", again.notice());
    }
}
