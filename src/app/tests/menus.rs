//! The way from the title into a night, and back.

use super::harness::{DESKTOP, Harness, PHONE, played_out, scored_yard, yard};
use crate::app::input::{Action, Bindings, Control};
use crate::app::save::Score;
use crate::app::screens::{Briefing, Request, Screen};
use crate::content::Pack;
use crate::platform::PadButton;
use crate::sim::WavePhase;
use macroquad::input::KeyCode;
use serde_json::json;

#[test]
fn the_menus_lead_from_the_title_into_a_night_and_the_pause_menu_leads_back() {
    for window in [DESKTOP, PHONE] {
        let mut game = Harness::new(window, Request::Title);
        assert!(matches!(game.click("Choose a Night"), [Request::Nights]));
        assert_eq!(game.stack(), ["title", "nights"]);
        assert!(matches!(game.click("first_watch"), [Request::Briefing(night)] if night == "first_watch"));
        assert_eq!(game.stack(), ["title", "nights", "briefing"]);
        assert!(matches!(game.click("Begin"), [Request::Play(run)] if run.scored_as() == Some("first_watch")));
        assert_eq!(game.stack(), ["play"]);
        assert!(matches!(game.key(KeyCode::Escape), [Request::Pause]));
        assert_eq!(game.stack(), ["play", "pause"]);
        assert!(matches!(game.click("Leave"), [Request::Title]));
        assert_eq!(game.stack(), ["title"]);
    }
}

#[test]
fn a_gamepad_alone_goes_in_and_backs_out_a_screen_at_a_time() {
    let mut game = Harness::on_title();
    assert!(matches!(game.pad(PadButton::South), [Request::Briefing(_)]));
    for left in [&["title", "nights"][..], &["title"]] {
        assert!(matches!(game.pad(PadButton::East), [Request::Back]));
        assert_eq!(game.stack(), left);
    }
    assert!(game.pad(PadButton::East).is_empty());
    game.pad(PadButton::Up);
    game.pad(PadButton::Right);
    assert!(matches!(game.pad(PadButton::South), [Request::Quit]));
    assert!(game.app().is_closing);
}

#[test]
fn a_night_opens_once_the_one_before_is_won() {
    let (mut game, nights) = (Harness::on_title(), &Pack::campaign().manifest.nights);
    game.click("Choose a Night");
    assert!(matches!(game.click(&nights[1]), [Request::Notice(_)]));
    assert_eq!(game.stack(), ["title", "nights"]);
    game.app().save.progress.record(&nights[0], "normal", Score { stars: 1, waves: 1, kills: 1 });
    assert!(matches!(game.click(&nights[1]), [Request::Briefing(_)]));
    game.app().apply(Request::Title);
    assert!(matches!(game.click("Next Night"), [Request::Briefing(night)] if *night == nights[1]));
}

#[test]
fn the_difficulty_chosen_is_played_and_kept() {
    let mut game = Harness::on_title();
    game.click("Choose a Night");
    assert!(matches!(game.click("Hard"), [Request::ChangeSettings(_)]));
    game.click("first_watch");
    game.click("Begin");
    assert_eq!(game.play().run.setup.difficulty, "hard");
    assert_eq!(game.stored().settings.difficulty, "hard");
}

#[test]
fn the_press_that_begins_a_night_does_not_also_call_its_wave() {
    let mut game = Harness::on_title();
    game.app().stack.push(Screen::Briefing(Briefing::new(yard(1, json!({})))));
    game.settle();
    assert!(matches!(game.frame(|input| input.press(Control::Key(KeyCode::Enter))), [Request::Play(_)]));
    assert!(!game.app().input.is_down(&Bindings::default(), Action::CallWave));
    game.wait(0.2);
    assert_eq!(game.sim().world().waves.phase, WavePhase::AwaitingCall);
}

#[test]
fn the_last_night_leads_to_the_ending_and_that_to_the_endless_night() {
    let mut game =
        played_out(scored_yard(Pack::campaign().manifest.nights.len() - 1, 1, json!({ "epilogue": "Morning." })));
    assert!(matches!(game.click("Greet the Dawn"), [Request::Ending(epilogue)] if epilogue == "Morning."));
    assert_eq!(game.stack(), ["title", "ending"]);
    assert!(matches!(game.click("Endless Night"), [Request::Briefing(night)] if night == "endless"));
    assert_eq!(game.stack(), ["title", "nights", "briefing"]);
}
