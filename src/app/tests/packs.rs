//! Packs: installed, listed, scored, continued, replaced and removed.

use super::harness::{DESKTOP, Harness, PHONE, PHONE_ON_ITS_SIDE, yard};
use super::pack_files::{edited, pack, tide, write_folder};
use crate::app::opening::{PackLaunch, open_pack};
use crate::app::screens::{PackRequest, Request, Screen};
use crate::content::{Pack, PackFiles};
use crate::play::Series;
use macroquad::input::KeyCode;
use serde_json::json;
use std::fs;
use std::sync::Arc;
use temp_dir::TempDir;

fn after_the_first_night() -> (Harness, u32) {
    let mut game = Harness::with_pack(&tide());
    game.begin("ebb");
    game.win();
    let money = game.sim().world().economy.money;
    (game, money)
}

fn money(game: &mut Harness) -> u32 {
    game.sim().world().economy.money
}

#[test]
fn a_dropped_pack_is_played_in_order_to_its_ending_with_what_each_night_left() {
    let mut game = Harness::with_pack(&tide());
    assert_eq!(game.stack(), ["title", "packs", "nights"]);
    game.click("flow");
    assert_eq!(game.notice(), "Win the night before it first.");
    game.click("ebb");
    assert_eq!(game.pictures(), ["", "Tide"]);
    game.click("Begin");
    assert_eq!(game.pictures(), ["Tide", "Tide"]);
    game.win();
    let left = money(&mut game);
    game.click("Next Night");
    game.click("Begin");
    assert_eq!(money(&mut game), 500 + left);
    game.win();
    game.click("Greet the Dawn");
    game.click("Packs");
    assert_eq!((game.stack(), game.pictures()), (vec!["title", "packs"], [""; 2].map(String::from)));
    let progress = game.stored().progress.clone();
    assert!(progress.has_won("Tide/flow") && !progress.has_won("flow"));
}

#[test]
fn a_night_is_continued_after_a_restart_with_its_pictures_its_money_and_its_score() {
    let (mut game, left) = after_the_first_night();
    let mut game = game.second_copy();
    game.click("Packs");
    game.click("Play Tide");
    game.begin("flow");
    game.wait(2.5);
    let mut game = game.second_copy();
    game.click("Continue");
    game.wait_for("pause");
    assert_eq!((game.pictures()[0].clone(), money(&mut game), game.notice()), ("Tide".into(), 500 + left, ""));
    game.click("Resume");
    game.win();
    assert!(game.stored().progress.has_won("Tide/flow"));
}

#[test]
fn the_same_pack_twice_is_one_and_a_newer_version_keeps_the_scores() {
    let (mut game, _) = after_the_first_night();
    game.click("Leave");
    game.drop_file(tide().to_zip());
    assert_eq!((game.stack(), game.installed()), (vec!["title", "packs", "nights"], vec!["Tide".into()]));
    game.drop_file(pack("Tide", &["ebb", "flood"]).to_zip());
    game.click("Replace");
    let mut game = game.second_copy();
    assert_eq!(game.installed(), ["Tide"]);
    game.click("Packs");
    game.click("Play Tide");
    game.begin("flood");
    assert_eq!(game.sim().level().name, "flood");
}

#[test]
fn two_packs_of_one_name_are_both_kept_with_scores_of_their_own() {
    let (mut game, _) = after_the_first_night();
    game.click("Leave");
    game.drop_file(edited(tide(), "levels/ebb.json", "500", "77").to_zip());
    game.click("Keep Both");
    game.click("flow");
    assert_eq!(game.notice(), "Win the night before it first.");
    game.drop_file(pack("Tide", &["other"]).to_zip());
    assert_eq!(game.second_copy().installed(), ["Tide", "Tide (2)", "Tide (3)"]);
}

#[test]
fn a_bad_pack_names_the_file_the_place_and_the_cause_and_the_good_one_stays() {
    let mut cut_short = tide();
    let picture = cut_short.iter().map(|(path, _)| path.to_owned()).find(|path| path.ends_with(".png")).unwrap();
    cut_short.insert(&picture, cut_short.get(&picture).unwrap()[..40].to_vec());
    let misspelt = edited(tide(), "levels/flow.json", "\"warden\"", "\"wardn\"");
    let faults = [
        (misspelt.to_zip(), vec!["levels/flow.json, line 1, column ", "wardn"]),
        (cut_short.to_zip(), vec![&picture]),
        (tide().to_zip()[..200].to_vec(), vec!["dropped", "zip"]),
    ];
    let mut game = Harness::with_pack(&tide());
    for (zip, words) in faults {
        game.drop_file(zip);
        let Some(Screen::Question(told)) = game.app().stack.top() else { panic!("nothing was said") };
        assert!(words.iter().all(|word| told.text.contains(word)), "{}", told.text);
        game.click("Close");
    }
    let mut game = game.second_copy();
    game.app().apply(Request::Briefing("Tide/flow".into()));
    assert_eq!(game.stack().last(), Some(&"briefing"));
}

#[test]
fn a_pack_dropped_in_a_fight_is_installed_and_ends_nothing() {
    let mut game = Harness::playing(yard(1, json!({})));
    game.drop_file(tide().to_zip());
    game.click("Cancel");
    assert_eq!((game.stack(), game.installed()), (vec!["play", "pause"], vec!["Tide".into()]));
}

#[test]
fn a_replay_has_the_pictures_of_its_pack_until_that_is_removed_and_the_scores_outlast_it() {
    let (mut game, _) = after_the_first_night();
    let replay = game.play().night.session.replay().unwrap().to_bytes();
    let mut game = game.second_copy();
    game.drop_file(replay.clone());
    assert_eq!(game.pictures()[0], "Tide");
    game.app().apply(Request::Pack(PackRequest::List));
    game.click_and_confirm("Remove");
    assert_eq!(game.second_copy().installed(), [""; 0]);
    game.drop_file(replay);
    assert_eq!((game.stack(), game.pictures()[0].clone()), (vec!["replay"], String::new()));
    game.drop_file(tide().to_zip());
    game.begin("flow");
    assert_eq!(game.sim().level().name, "flow");
}

#[test]
fn an_exported_save_has_a_packs_scores_and_what_its_nights_left() {
    let (mut here, left) = after_the_first_night();
    let mut there = Harness::on_title();
    there.drop_file(here.app().save.export().0);
    there.click("Import");
    let mut there = there.second_copy();
    there.drop_file(tide().to_zip());
    there.begin("flow");
    assert_eq!(money(&mut there), 500 + left);
}

#[test]
fn a_pack_that_storage_refuses_says_so_and_plays() {
    let mut game = Harness::on_title();
    fs::write(game.folder.child("packs"), "in the way").unwrap();
    game.drop_file(tide().to_zip());
    assert!(game.notice().contains("cannot be kept"), "{}", game.notice());
    game.begin("ebb");
    game.win();
    game.click("Next Night");
    assert_eq!((game.pictures()[1].clone(), game.installed()), ("Tide".into(), vec!["Tide".into()]));
}

#[test]
fn a_folder_is_played_as_it_now_is_and_from_the_kept_copy_once_it_has_gone() {
    let (mut game, folder) = (Harness::on_title(), TempDir::new().unwrap());
    write_folder(&tide(), folder.path());
    game.app().apply(Request::OpenFile(folder.child("pack.json")));
    write_folder(&edited(tide(), "levels/ebb.json", "500", "77"), folder.path());
    game.begin("ebb");
    assert_eq!(money(&mut game), 77);
    drop(folder);
    let mut game = game.second_copy();
    game.app().apply(Request::Briefing("Tide/ebb".into()));
    game.click("Begin");
    assert_eq!(money(&mut game), 77);
}

#[test]
fn a_saved_picture_leaves_the_wave_alone_and_a_saved_level_starts_it_again() {
    let reload = |files| Request::Pack(PackRequest::Reload(Arc::new(Pack::read(files).unwrap())));
    let mut game = Harness::with_pack(&tide());
    game.begin("ebb");
    game.wait(1.0);
    let mut repainted = tide();
    let picture = repainted.iter().find(|(path, _)| path.ends_with(".png")).unwrap().1.to_vec();
    repainted.insert("sprites/new.png", picture);
    game.app().apply(reload(repainted));
    assert!(game.sim().ticks() >= 60 && game.play().run.pack.as_ref().unwrap().pictures.contains_key("new"));
    game.app().apply(reload(edited(tide(), "levels/ebb.json", "500", "77")));
    assert_eq!((game.sim().ticks(), money(&mut game)), (0, 77));
}

#[test]
fn the_command_line_goes_on_from_the_last_night_won_or_plays_a_named_one_alone() {
    let (mut game, left) = after_the_first_night();
    for (night, expected) in [(None, 500 + left), (Some("flow".into()), 500)] {
        let pack = Arc::new(Pack::read(tide()).unwrap());
        open_pack(
            game.app(),
            PackLaunch { pack, path: "tide.zip".into(), night, wave: None, options: Default::default() },
        );
        assert_eq!(
            (game.play().run.scored_as().map(String::from), money(&mut game)),
            (Some("Tide/flow".into()), expected)
        );
    }
}

#[test]
fn the_packs_that_come_with_the_game_are_listed_from_the_start() {
    let mut game = Harness::on_title();
    game.click("Packs");
    let buttons = game.buttons();
    for pack in Pack::built_in_names().filter_map(Pack::built_in) {
        assert!(buttons.contains(&format!("Play {}", pack.manifest.name)), "{buttons:?}");
    }
    assert!(!buttons.contains(&"Remove".into()));
}

#[test]
fn an_export_of_the_built_in_campaign_is_a_pack_of_its_own_that_follows_its_folder() {
    let (mut game, folder) = (Harness::on_title(), TempDir::new().unwrap());
    write_folder(&Pack::campaign().files, folder.path());
    game.app().apply(Request::OpenFile(folder.path().into()));
    game.begin("first_watch");
    let run = &game.play().run;
    assert_eq!((run.scored_as(), run.folder.is_some()), (Some("Graveyard Shift/first_watch"), true));
}

#[test]
fn every_night_of_a_long_pack_is_reached_at_any_size_of_window() {
    let nights: Vec<_> = (1..=14).map(|number| format!("night{number:02}")).collect();
    let files: PackFiles = pack(&"Long/".repeat(12), &nights.iter().map(String::as_str).collect::<Vec<_>>());
    for window in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        let mut game = Harness::new(window, Request::Title);
        game.drop_file(files.to_zip());
        game.click("Page 1 of 2");
        assert!(game.buttons().starts_with(&nights[12..]));
        game.click("Page 2 of 2");
        game.begin("night01");
        game.key(KeyCode::Escape);
        assert_eq!(game.play().run.chapter(), Some(0));
    }
}

#[test]
fn the_replay_of_a_whole_pack_goes_from_night_to_night() {
    let (mut game, _) = after_the_first_night();
    let first = game.play().night.session.replay().unwrap();
    game.click("Next Night");
    game.click("Begin");
    game.win();
    let nights = vec![first, game.play().night.session.replay().unwrap()];
    let mut game = game.second_copy();
    game.drop_file(Series::new(tide().manifest().unwrap().carry, nights).to_bytes());
    game.wait(4.0);
    assert_eq!(game.app().ticker.view.drawn, "ebb");
    game.key(KeyCode::Enter);
    assert_eq!(game.pictures()[0], "Tide");
    assert_eq!((game.app().ticker.view.drawn.clone(), game.stack()), ("flow".into(), vec!["replay"]));
    assert!(!game.buttons().contains(&"Next".into()));
}
