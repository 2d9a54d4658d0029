//! A night in play, and the screens that open over it: pause, boons and results.

use super::harness::{Harness, played_out, scored_yard, yard};
use crate::app::input::{Control, Input};
use crate::app::playing::{RunSettings, local_player};
use crate::app::save::{Progress, Score};
use crate::app::screens::Request;
use crate::app::tools::ProfilerRequest;
use crate::content::Pack;
use crate::platform::PadButton;
use crate::play::{Replay, Skill};
use crate::sim::TICKS_PER_SECOND;
use macroquad::input::KeyCode;
use serde_json::json;
use std::cell::Cell;
use std::rc::Rc;

#[test]
fn time_stands_under_the_pause_menu_and_the_night_is_still_drawn() {
    let mut game = Harness::playing(yard(1, json!({})));
    game.key(KeyCode::P);
    let paused_at = game.sim().ticks();
    game.click("Settings");
    game.app().ticker.view.drawn.clear();
    game.wait(0.5);
    assert_eq!(game.stack(), ["play", "pause", "settings"]);
    assert_eq!(game.app().ticker.view.drawn, "Yard");
    game.key(KeyCode::Escape);
    assert!(matches!(game.key(KeyCode::P), [Request::Resume]));
    assert_eq!(game.sim().ticks(), paused_at);
    game.wait(0.5);
    assert!(game.sim().ticks().abs_diff(paused_at + TICKS_PER_SECOND / 2) <= 1);
}

#[test]
fn losing_focus_pauses_a_person_but_not_a_bot_or_a_window_that_has_just_opened() {
    for (bot, seconds, pauses) in [(None, 1.0, true), (None, 0.0, false), (Some(Skill::Expert), 1.0, false)] {
        let mut game = Harness::playing(RunSettings { bot, ..yard(9, json!({})) });
        game.wait(seconds);
        assert_eq!(matches!(game.frame(Input::lose_focus), [Request::Pause]), pauses, "{bot:?} after {seconds} s");
    }
}

#[test]
fn leaving_a_night_keeps_the_score_and_the_recording() {
    let (mut game, recordings) = (Harness::playing(scored_yard(0, 2, json!({}))), Rc::new(Cell::new(0)));
    let count = Rc::clone(&recordings);
    game.app().recorder = Some(Box::new(move |bytes| {
        count.set(count.get() + u32::from(Replay::is_replay(bytes)));
        Ok(())
    }));
    game.key(KeyCode::C);
    game.wait(3.0);
    game.key(KeyCode::Escape);
    game.settle();
    assert!(matches!(game.click("Leave"), [Request::Title]));
    assert_eq!(game.stack(), ["title"]);
    assert_eq!(game.stored().progress.best("first_watch", "normal"), Some(Score { stars: 0, waves: 1, kills: 0 }));
    assert_eq!((recordings.get(), game.app().recorder.is_some()), (1, false));
}

#[test]
fn the_restart_key_must_be_held() {
    let mut game = Harness::playing(yard(
        1,
        json!({ "waves": [{ "delay": 0, "groups": [{ "actor": "ghoul", "from": "west" }] }] }),
    ));
    game.key(KeyCode::R);
    game.wait(1.0);
    assert_eq!(game.play().stats.restarts, 0);
    game.frame(|input| input.press(Control::Key(KeyCode::R)));
    game.wait(2.0);
    assert_eq!(game.play().stats.restarts, 1);
}

fn offered_boons() -> Harness {
    let mut game = Harness::playing(yard(2, json!({ "rules": { "boon_every": 1 } })));
    game.key(KeyCode::C);
    game.wait_for("boons");
    game
}

#[test]
fn boons_ignore_the_buttons_being_mashed_and_then_take_a_choice() {
    let mut game = offered_boons();
    let second = local_player::boons_offered(game.sim(), local_player::OWNER)[1];
    for key in [KeyCode::Space, KeyCode::Space, KeyCode::Key1] {
        assert!(game.mash(Control::Key(key)).is_empty());
    }
    assert!(matches!(game.key(KeyCode::Key2), [Request::ChooseBoon(_, 1)]));
    assert_eq!(game.stack(), ["play"]);
    assert_eq!(local_player::boons_taken(game.sim(), local_player::OWNER), [second]);
}

#[test]
fn a_level_sets_how_many_boons_are_offered() {
    let mut game = Harness::playing(yard(2, json!({ "rules": { "boon_every": 1, "boon_choices": 4 } })));
    game.key(KeyCode::C);
    game.wait_for("boons");
    assert_eq!(
        [game, offered_boons()].map(|mut game| local_player::boons_offered(game.sim(), local_player::OWNER).len()),
        [4, 3]
    );
}

#[test]
fn a_pause_over_the_boons_comes_back_to_them() {
    let mut game = offered_boons();
    assert!(matches!(game.key(KeyCode::Escape), [Request::Pause]));
    assert_eq!(game.stack(), ["play", "pause"]);
    game.click("Resume");
    assert_eq!(game.stack(), ["play", "boons"]);
}

#[test]
fn a_win_is_stored_and_leads_to_the_next_night() {
    let mut game = played_out(scored_yard(0, 1, json!({})));
    assert_eq!(game.stack(), ["play", "results"]);
    assert_eq!(game.stored().progress.best("first_watch", "normal").map(|score| score.stars), Some(2));
    assert!(
        matches!(game.click("Next Night"), [Request::Briefing(night)] if *night == Pack::campaign().manifest.nights[1])
    );
    assert_eq!(game.stack(), ["title", "nights", "briefing"]);
}

#[test]
fn a_bots_win_counts_for_nothing() {
    let mut game = played_out(RunSettings { bot: Some(Skill::Expert), ..scored_yard(0, 1, json!({})) });
    assert_eq!(game.buttons(), ["Play Again", "Watch", "Save Replay", "Leave"]);
    assert_eq!(game.stored().progress, Progress::default());
    assert!(matches!(game.click("Leave"), [Request::Nights]));
    assert_eq!(game.stack(), ["title", "nights"]);
}

#[test]
fn a_loss_offers_the_wave_again_or_the_whole_night() {
    let mut game = played_out(yard(1, json!({ "lives": 1 })));
    assert_eq!(game.buttons()[0], "Retry Wave");
    assert!(matches!(game.key(KeyCode::R), [Request::RestartWave]));
    assert_eq!(game.stack(), ["play"]);
    assert_eq!((game.sim().world().outcome, game.play().stats.restarts), (None, 1));

    game.key(KeyCode::C);
    game.wait_for("results");
    assert!(matches!(game.click("Play Again"), [Request::RestartNight]));
    assert_eq!((game.sim().ticks(), game.play().stats.restarts), (0, 0));
}

#[test]
fn a_reload_closes_the_pause_menu_but_not_the_settings() {
    let mut game = Harness::playing(yard(1, json!({})));
    let reload = |lives: u32| Request::Reload(Box::new(yard(1, json!({ "lives": lives }))));
    game.key(KeyCode::Escape);
    game.app().apply(reload(7));
    assert_eq!((game.stack(), game.sim().world().economy.lives), (vec!["play"], 7));
    game.key(KeyCode::Escape);
    game.click("Settings");
    game.app().apply(reload(8));
    assert_eq!((game.stack(), game.sim().world().economy.lives), (vec!["play", "pause", "settings"], 8));
}

#[test]
fn the_profiler_steps_a_night_one_tick_at_a_time_until_it_is_released() {
    let mut game = Harness::playing(yard(1, json!({})));
    let before = game.sim().ticks();
    game.app().apply(Request::Profiler(ProfilerRequest::Step));
    game.wait(0.2);
    assert_eq!(game.sim().ticks(), before + 1);
    game.app().apply(Request::Profiler(ProfilerRequest::Release));
    game.wait(0.2);
    assert!(game.sim().ticks() > before + 10);
}

#[test]
fn a_win_is_stored_in_its_tick_and_is_still_a_new_best_after_watching_it() {
    let mut game = Harness::playing(scored_yard(0, 1, json!({})));
    game.key(KeyCode::C);
    while !game.play().night.is_over() {
        game.frame(|_| {});
    }
    assert!(game.stored().progress.has_won("first_watch"));
    game.wait_for("results");
    game.click("Watch");
    game.click("Leave");
    assert!(game.play().is_best);
    assert!(matches!(game.pad(PadButton::East), [Request::Nights]));
}

#[test]
fn every_batch_of_enemies_that_the_profiler_adds_arrives_even_under_a_menu() {
    let mut game = Harness::playing(yard(1, json!({})));
    game.key(KeyCode::P);
    for _ in 0..2 {
        game.app().apply(Request::Profiler(ProfilerRequest::Stress(7)));
    }
    assert_eq!(game.sim().world().counts.hostiles, 14);
}
