//! Feats and what they open, the almanac, and the words for what the player holds.

use super::harness::{DESKTOP, Harness, scored_yard, yard};
use crate::app::catalogue::{catalogue, look_named};
use crate::app::feats::Feat;
use crate::app::input::Control;
use crate::app::playing::RunSettings;
use crate::app::screens::{Request, Screen};
use crate::app::tools::ProfilerRequest;
use crate::content::VigilPlan;
use crate::sim::{Belongings, Carried, Setup};
use macroquad::input::KeyCode;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;

/// A first wave that rises just east of the warden, who faces that way, and a second that is never called.
fn sitting_ducks(count: u32) -> Value {
    let group = json!({ "actor": "duck", "count": count, "from": "near", "every": 0.25 });
    json!({
        "spawners": { "near": [18.0, 9.5] },
        "actors": { "duck": { "faction": "enemy", "health": { "max": 1 }, "body": { "radius": 0.4 } } },
        "place": [{ "actor": "warden", "at": [16.5, 9.5] }],
        "waves": [{ "delay": 0.2, "groups": [group] }, { "delay": "call", "groups": [group] }]
    })
}

fn shoot_the_first_wave(mut game: Harness) -> Harness {
    game.frame(|input| input.press(Control::Key(KeyCode::J)));
    game.wait(5.0);
    assert_eq!(game.play().score().waves, 1);
    game
}

#[test]
fn each_thing_that_a_feat_opens_exists_and_has_no_other_lock() {
    let opened: Vec<_> = Feat::all().iter().flat_map(|feat| &feat.opens).collect();
    assert_eq!(opened.iter().collect::<BTreeSet<_>>().len(), opened.len());
    assert!(opened.iter().all(|name| look_named(name).is_some()));
    let plan = VigilPlan::built_in();
    assert!(plan.wardens().iter().enumerate().all(|(place, warden)| opened.contains(&warden) == (place > 0)));
    let campaigns = catalogue().boons.iter().map(|&boon| &catalogue()[boon].name);
    assert!(campaigns.into_iter().all(|boon| !opened.contains(&boon)), "the campaign's boons are never locked");
}

#[test]
fn a_feat_is_announced_and_kept_and_opens_its_warden_for_a_vigil_and_for_the_campaign() {
    let mut game = shoot_the_first_wave(Harness::playing(scored_yard(0, 2, sitting_ducks(12))));
    assert!(game.notice().starts_with("Feat earned: Arm's Length"), "{}", game.notice());
    let mut game = game.second_copy();
    for button in ["The Vigil", "digger", "tinker", "Begin"] {
        game.click(button);
    }
    assert_eq!(game.play().run.setup.wardens, ["digger"], "the tinker is still locked");
    let level = game.sim().level().clone();
    let offered: Vec<_> = level.boons.iter().map(|&boon| level[boon].name.as_str()).collect();
    assert!(offered.contains(&"tallow") && !offered.contains(&"blasting_caps"));

    game.app().apply(Request::Title);
    for button in ["Begin", "Change Warden", "Change Warden", "Begin"] {
        game.click(button);
    }
    assert_eq!(
        (game.play().run.setup.wardens.clone(), game.play().run.scored_as()),
        (vec!["digger".into()], Some("first_watch"))
    );
}

#[test]
fn none_is_earned_by_too_little_or_on_a_level_of_ones_own_or_with_enemies_added() {
    let mut stressed = Harness::playing(scored_yard(0, 2, sitting_ducks(12)));
    stressed.app().apply(Request::Profiler(ProfilerRequest::Stress(1)));
    let games = [
        Harness::playing(scored_yard(0, 2, sitting_ducks(11))),
        Harness::playing(yard(2, sitting_ducks(12))),
        stressed,
    ];
    for game in games {
        assert!(shoot_the_first_wave(game).stored().journal.lock_on("digger").is_some());
    }
}

#[test]
fn the_almanac_names_what_has_been_met_and_its_journal_travels_and_survives_damage() {
    let mut game = Harness::playing(scored_yard(0, 1, json!({})));
    let mut elsewhere = Harness::on_title();
    elsewhere.drop_file(game.app().save.export().0);
    for button in ["Import", "Almanac", "Towers"] {
        elsewhere.click(button);
    }
    let named: Vec<_> = elsewhere.buttons().into_iter().skip(8).filter(|name| name != "Not yet met").collect();
    assert_eq!(named, ["Sentry", "Brazier"]);

    fs::write(game.folder.child("journal.json"), "{ \"format\": 1, \"rung\": ").unwrap();
    game.app().apply(Request::Title);
    game.app().show_notices();
    assert!(game.notice().contains("journal.json.aside-1"), "{}", game.notice());
    assert!(!game.stored().journal.is_empty(), "what this copy of the game knew is written again");
}

#[test]
fn the_pause_menu_has_the_words_of_the_rule_each_boon_and_each_curse() {
    let run = yard(1, json!({}));
    let boons = ["oilskin", "tallow", "oilskin"].map(String::from).into();
    let carried = Carried { money: 0, players: vec![Belongings { boons, weapons: Vec::new() }] };
    let setup = Setup { wardens: vec!["digger".into()], curse: 1, carried, ..run.setup.clone() };
    let mut game = Harness::new(DESKTOP, Request::Play(Box::new(RunSettings { setup, ..run })));
    game.key(KeyCode::P);
    let Some(Screen::Pause(pause)) = game.app().stack.top() else { panic!("it is not paused") };
    let held: Vec<_> = pause.held.exhibits.iter().map(|it| (it.look.title.as_str(), it.count)).collect();
    assert_eq!(held, [("Spadework", 1), ("Shoulder", 1), ("Oilskin coat", 2), ("Tallow", 1), ("Mortmain", 1)]);
}
