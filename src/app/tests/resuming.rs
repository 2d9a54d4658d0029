//! A night that is cut off, and continued from the title.

use super::harness::{DESKTOP, Harness, played_out, scored_yard, yard};
use crate::app::input::Control;
use crate::app::opening::open_address;
use crate::app::playing::RunSettings;
use crate::app::save::Outcome;
use crate::app::screens::Request;
use crate::play::{Playback, Skill};
use crate::sim::{Edition, Setup, TICKS_PER_SECOND};
use macroquad::input::KeyCode;
use serde_json::json;
use std::fs;

/// Walks and fires, so that the commands change all the time.
fn fight(game: &mut Harness, seconds: u32) {
    for key in [KeyCode::A, KeyCode::J, KeyCode::D].into_iter().cycle().take(4 * seconds as usize) {
        game.mash(Control::Key(key));
        game.wait(0.235);
    }
}

fn continued(mut game: Harness) -> Harness {
    game.click("Continue");
    game.wait_for("pause");
    game
}

fn assert_verifies(game: &mut Harness) {
    let id = game.stored().shelf.entries[0].id;
    let verified = Playback::new(game.stored().load_night(id).unwrap()).unwrap().verify().unwrap();
    assert_eq!(verified.checksum(), game.sim().checksum());
}

#[test]
fn a_night_that_is_cut_off_comes_back_paused_within_two_seconds_of_where_it_was() {
    for seconds in [3, 63, 125] {
        let mut game = Harness::playing(scored_yard(0, 3, json!({})));
        game.key(KeyCode::C);
        fight(&mut game, seconds);
        let mut again = continued(game.second_copy());
        assert!(game.sim().ticks() - again.sim().ticks() <= 2 * TICKS_PER_SECOND);
        assert_eq!((again.stack(), again.notice()), (vec!["play", "pause"], ""));
        assert_eq!(again.stored().progress.best("first_watch", "normal").unwrap().waves, 1);

        again.click("Resume");
        for _ in 0..2 {
            again.key(KeyCode::C);
            fight(&mut again, 3);
        }
        again.wait_for("results");
        assert!(again.stored().progress.has_won("first_watch"));
        assert_verifies(&mut again);
        assert_eq!(
            fs::read_dir(again.folder.path()).unwrap().count(),
            5,
            "the save, the journal, the lock and one night's two"
        );
        assert!(again.stored().shelf.to_continue().is_none());
    }
}

#[test]
fn a_night_from_before_an_update_goes_on_under_its_own_rules_and_starts_over_under_the_new() {
    let run = yard(2, json!({}));
    let mut game =
        Harness::playing(RunSettings { setup: Setup { edition: Edition::FIRST, ..run.setup.clone() }, ..run });
    fight(&mut game, 3);
    let mut again = continued(game.second_copy());
    assert_eq!(again.play().run.setup.edition, Edition::FIRST);
    again.click_and_confirm("Restart the Night");
    assert_eq!(again.play().run.setup.edition, Edition::LATEST);
}

#[test]
fn a_night_comes_back_to_its_boons_or_to_the_offer_to_retry() {
    let mut game = Harness::playing(yard(2, json!({ "rules": { "boon_every": 1 } })));
    fight(&mut game, 2);
    game.key(KeyCode::C);
    game.wait_for("boons");
    let mut again = continued(game.second_copy());
    again.click("Resume");
    assert_eq!(again.stack(), ["play", "boons"]);

    let mut again = played_out(yard(1, json!({ "lives": 1 }))).second_copy();
    again.click("Continue");
    again.wait_for("results");
    assert!(again.play().stats.cause_of_loss.contains("reached the gate"));
    again.click("Retry Wave");
    fight(&mut again, 3);
    again.key(KeyCode::P);
    assert_eq!(again.stored().shelf.entries[0].summary.outcome, Outcome::Unfinished);
    assert_verifies(&mut again);
}

#[test]
fn two_copies_that_go_on_from_one_night_each_keep_their_own() {
    let mut one = Harness::playing(yard(2, json!({})));
    fight(&mut one, 3);
    let mut other = continued(one.second_copy());
    other.click("Resume");
    for (game, seconds) in [(&mut other, 9), (&mut one, 5)] {
        for _ in 0..seconds {
            fight(game, 1);
            game.stored();
        }
        game.key(KeyCode::P);
        assert_verifies(game);
    }
    assert_eq!(one.stored().shelf.entries.len(), 2);
}

#[test]
fn a_damaged_piece_costs_only_what_follows_it() {
    let mut game = Harness::playing(yard(2, json!({})));
    fight(&mut game, 65);
    let id = game.stored().shelf.entries[0].id;
    let mut files = fs::read_dir(game.folder.path()).unwrap().map(|file| file.unwrap().path());
    fs::write(files.find(|path| path.to_string_lossy().ends_with(".1.piece")).unwrap(), "GSREPLAY").unwrap();
    let replay = game.stored().load_night(id).unwrap();
    assert!((3600..=3720).contains(&replay.steps()));
    assert!(Playback::new(replay).unwrap().verify().is_ok());
}

#[test]
fn refused_storage_is_said_and_leaving_then_asks_and_the_night_is_stored_once_it_can_be() {
    let mut game = Harness::playing(yard(3, json!({})));
    let lock = game.folder.child("lock");
    fs::create_dir(&lock).unwrap();
    game.key(KeyCode::C);
    fight(&mut game, 3);
    game.key(KeyCode::P);
    assert!(game.stored().shelf.entries.is_empty());
    game.app().show_notices();
    assert!(game.notice().contains("not being saved"));
    assert!(game.click("Leave").is_empty());

    fs::remove_dir(lock).unwrap();
    game.click("Resume");
    fight(&mut game, 1);
    game.key(KeyCode::P);
    assert_verifies(&mut game);
}

#[test]
fn a_bots_night_and_a_glimpse_of_one_are_not_kept() {
    for (bot, seconds) in [(Some(Skill::Expert), 3.0), (None, 1.0)] {
        let mut game = Harness::playing(RunSettings { bot, ..yard(9, json!({})) });
        game.wait(seconds);
        game.app().apply(Request::Title);
        assert!(game.stored().shelf.entries.is_empty());
    }
}

#[test]
fn the_address_that_a_reload_comes_back_to_does_not_lead_past_the_night() {
    let (linked, built_in) = (|| Box::new(yard(2, json!({}))), |chapter| Box::new(scored_yard(chapter, 2, json!({}))));
    let cases: [(_, _, &[&str]); 5] = [
        (linked(), Request::Offer(linked()), &["title"]),
        (linked(), Request::Offer(Box::new(yard(3, json!({})))), &["title", "briefing"]),
        (built_in(0), Request::Play(built_in(0)), &["title"]),
        (built_in(0), Request::Play(built_in(1)), &["title", "briefing"]),
        (built_in(0), Request::Play(Box::new(RunSettings { bot: Some(Skill::Expert), ..*built_in(0) })), &["play"]),
    ];
    for (played, asked, opens) in cases {
        let mut game = Harness::new(DESKTOP, Request::Play(played));
        game.wait(2.5);
        let mut again = game.second_copy();
        open_address(again.app(), Some(asked));
        assert_eq!(again.stack(), opens);
    }
}
