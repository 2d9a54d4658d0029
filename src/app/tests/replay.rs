//! Watching a replay: its controls, and the way back from it.

use super::harness::{Harness, yard};
use crate::app::screens::{ReplayRequest, Request, Screen};
use crate::app::tools::ProfilerRequest;
use crate::play::Playback;
use crate::sim::TICKS_PER_SECOND;
use macroquad::input::KeyCode;
use serde_json::json;

fn watching() -> Harness {
    let mut game = Harness::playing(yard(1, json!({})));
    game.wait(6.0);
    game.key(KeyCode::C);
    game.wait_for("results");
    assert!(matches!(game.click("Watch"), [Request::WatchReplay]));
    game
}

fn playback(game: &mut Harness) -> &Playback {
    let Some(Screen::Replay(viewer)) = game.app().stack.top() else { panic!("no replay is open") };
    &viewer.playback
}

/// In half a second.
fn steps_played(game: &mut Harness) -> u32 {
    let before = playback(game).position();
    game.wait(0.5);
    playback(game).position() - before
}

#[test]
fn a_replay_is_paused_stepped_and_sped_up() {
    let mut game = watching();
    assert!(steps_played(&mut game).abs_diff(30) <= 1);
    assert!(matches!(game.key(KeyCode::Up), [Request::Replay(ReplayRequest::SetSpeed(_))]));
    assert!(steps_played(&mut game).abs_diff(60) <= 1);
    assert!(matches!(game.click("Pause"), [Request::Replay(ReplayRequest::PlayOrPause)]));
    assert_eq!(steps_played(&mut game), 0);
    let before = playback(&mut game).position();
    game.key(KeyCode::Period);
    assert_eq!(playback(&mut game).position(), before + 1);
}

#[test]
fn keys_and_the_track_seek_either_way() {
    let mut game = watching();
    game.key(KeyCode::Space);
    let (start, length) = (playback(&mut game).position(), playback(&mut game).length());
    game.key(KeyCode::Right);
    game.wait(1.0);
    assert_eq!(playback(&mut game).position(), start + 5 * TICKS_PER_SECOND);
    assert!(game.click("Seek").is_empty(), "it waits until the knob is let go");
    assert!(matches!(game.frame(|_| {}), [Request::Replay(ReplayRequest::Seek(_))]));
    game.wait(1.0);
    assert!(playback(&mut game).position().abs_diff(length / 2) <= 1);
}

#[test]
fn leaving_a_nights_replay_returns_to_its_results() {
    let mut game = watching();
    assert_eq!(game.stack(), ["play", "replay"]);
    assert!(matches!(game.click("Leave"), [Request::LeaveReplay]));
    assert_eq!(game.stack(), ["play", "results"]);
}

#[test]
fn a_dropped_replay_gives_back_the_night_that_it_interrupted_or_the_title() {
    let mut game = Harness::playing(yard(1, json!({})));
    game.wait(0.5);
    let (bytes, tick) = (game.play().night.session.replay().unwrap().to_bytes(), game.sim().ticks());
    for _ in 0..2 {
        game.drop_file(bytes.clone());
        assert_eq!(game.stack(), ["play", "replay"]);
    }
    game.key(KeyCode::Escape);
    assert_eq!((game.stack(), game.sim().ticks()), (vec!["play", "pause"], tick));

    game.click("Leave");
    game.drop_file(bytes[..bytes.len() / 2].to_vec());
    assert!(game.notice().starts_with("dropped: "));
    game.drop_file(bytes);
    assert_eq!(game.stack(), ["replay"]);
    game.key(KeyCode::Escape);
    assert_eq!(game.stack(), ["title"]);
}

#[test]
fn the_profiler_goes_to_a_step_of_the_night_in_its_replay_and_the_night_waits() {
    let mut game = Harness::playing(yard(1, json!({})));
    game.wait(3.0);
    let (number, ticks) = (game.play().number, game.sim().ticks());
    for step in [100, 40] {
        game.app().apply(Request::Profiler(ProfilerRequest::Revisit(step)));
        game.wait(1.0);
        assert_eq!((playback(&mut game).position(), game.stack()), (step, vec!["play", "replay"]));
    }
    assert!(matches!(game.app().stack.top(), Some(Screen::Replay(viewer)) if viewer.number == number));
    game.click("Leave");
    assert_eq!((game.sim().ticks(), game.stack()), (ticks, vec!["play", "pause"]));
}
