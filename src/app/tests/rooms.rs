//! Two copies of the game in one room, over real sockets on this machine.

use super::harness::{Harness, yard};
use crate::app::input::Control;
use crate::app::party::Party;
use crate::app::playing::local_player;
use crate::app::screens::{PartyRequest, Request, Screen};
use crate::net::Invitation;
use crate::sim::{Outcome, PlayerId};
use macroquad::input::KeyCode;
use serde_json::{Value, json};
use std::net::TcpListener;
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn until<const N: usize>(games: &mut [Harness; N], what: &str, holds: impl Fn(&mut [Harness; N]) -> bool) {
    let start = Instant::now();
    while !holds(games) {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}: {:?}", games.each_mut().map(Harness::stack));
        games.iter_mut().for_each(|game| _ = game.frame(|_| {}));
        std::thread::sleep(Duration::from_millis(12));
    }
}

fn until_on(games: &mut [Harness; 2], screen: &str) {
    until(games, screen, |games| games.iter_mut().all(|game| game.stack().last() == Some(&screen)));
}

fn link(game: &mut Harness) -> Option<String> {
    let Some(Party::Online(online)) = &game.app().party else { return None };
    Some(online.link.as_ref()?.0.clone())
}

fn told(game: &mut Harness) -> Option<String> {
    if let Some(Screen::Question(question)) = game.app().stack.top() { Some(question.text.clone()) } else { None }
}

fn join(game: &mut Harness, link: &str) {
    game.app().apply(Request::Party(PartyRequest::Join(Invitation::parse(link).unwrap(), None)));
}

fn in_a_night(waves: usize, changes: Value) -> [Harness; 2] {
    let mut games = [Harness::on_title(), Harness::on_title()];
    games[0].click("Play Together");
    games[0].click("Host");
    until(&mut games, "the link", |[host, _]| link(host).is_some());
    let link = link(&mut games[0]).unwrap();
    join(&mut games[1], &link);
    until(&mut games, "the guest", |[host, _]| host.notice() == "Gold has joined.");
    games[0].app().apply(Request::Play(Box::new(yard(waves, changes))));
    until_on(&mut games, "play");
    until(&mut games, "the first tick", |games| games.iter_mut().all(|game| game.sim().ticks() > 5));
    games
}

#[test]
fn two_windows_play_a_night_to_the_same_end_and_go_on_to_the_next_together() {
    let mut games = in_a_night(2, json!({ "rules": { "boon_every": 1, "vote_time": 0.5 } }));
    let place = |game: &mut Harness| local_player::position(game.sim(), PlayerId(1)).unwrap();
    let start = place(&mut games[1]);
    games[1].frame(|input| input.press(Control::Key(KeyCode::D)));
    games[1].wait(0.05);
    let drawn = games[1].app().ticker.view.marks.predicted.unwrap().at;
    assert!(drawn.x > start.x + 0.1, "it is drawn at {drawn}, having stood at {start}");
    until(&mut games, "the host to see the guest walk", |[host, _]| place(host).x > start.x + 1.0);

    games[1].mash(Control::Key(KeyCode::C));
    until_on(&mut games, "boons");
    games.iter_mut().for_each(|game| _ = game.key(KeyCode::Key2));
    until(&mut games, "the boons", |games| games.iter_mut().all(|game| !game.sim().world().is_waiting()));
    // The night goes on under the host's menu.
    games[0].key(KeyCode::Escape);
    games[1].mash(Control::Key(KeyCode::C));
    until(&mut games, "the win", |games| games.iter_mut().all(|game| game.sim().world().outcome == Some(Outcome::Won)));
    assert_eq!(games[0].sim().checksum(), games[1].sim().checksum());
    games[0].key(KeyCode::Escape);
    until_on(&mut games, "results");
    assert!(!games[1].buttons().contains(&"Play Again".into()));
    games[0].click("Play Again");
    until_on(&mut games, "play");
    assert_eq!(games[1].stored().shelf.entries.len(), 1);
}

#[test]
fn a_guest_is_sent_back_to_the_lobby_with_the_host_and_told_when_the_room_closes() {
    let mut games = in_a_night(1, json!({}));
    games[0].app().apply(Request::Title);
    until_on(&mut games, "title");
    assert!(games[1].app().party.is_some());
    games[0].app().apply(Request::Play(Box::new(yard(1, json!({})))));
    until_on(&mut games, "play");
    games[0].app().apply(Request::Quit);
    until(&mut games, "the news", |[_, guest]| told(guest).is_some());
    assert!(told(&mut games[1]).unwrap().starts_with("The host has left.") && games[1].app().party.is_none());
    assert!(!games[1].notice().starts_with("Blue"), "a closed room waits for nobody");
}

#[test]
fn a_port_in_use_and_a_link_to_nowhere_are_put_in_words() {
    let (taken, mut games) = (TcpListener::bind("127.0.0.1:0").unwrap(), [Harness::on_title()]);
    let address = taken.local_addr().unwrap();
    games[0].app().hosting.listen = address;
    games[0].app().apply(Request::Party(PartyRequest::Host));
    assert!(told(&mut games[0]).unwrap().starts_with(&format!("Port {} is in use", address.port())));
    // It listens, and never answers.
    join(&mut games[0], &format!("http://{address}/#room=LANTERN7"));
    until(&mut games, "the refusal", |[game]| told(game).is_some());
    assert!(told(&mut games[0]).unwrap().starts_with("No room can be reached"));
}
