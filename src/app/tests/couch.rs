//! Several people at one screen.

use super::harness::{Harness, PIXELS_A_TILE, yard};
use crate::app::input::{Control, Hand, Input};
use crate::app::party::Occupant;
use crate::app::playing::local_player;
use crate::app::screens::{Request, VigilRequest};
use crate::platform::{PadButton, PadId};
use crate::sim::{Order, PlayerId, WavePhase};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;
use serde_json::{Value, json};

const PADS: [PadId; 2] = [7, 3];

fn tap(input: &mut Input, pad: PadId, button: PadButton) {
    input.pad(pad).press(Control::Pad(button));
    input.pad(pad).release(Control::Pad(button));
    input.press(Control::Pad(button));
    input.release(Control::Pad(button));
}

fn press(game: &mut Harness, pad: PadId, button: PadButton) {
    game.settle();
    game.frame(|input| tap(input, pad, button));
}

fn seats(game: &mut Harness) -> [Occupant; 4] {
    [0, 1, 2, 3].map(|seat| game.app().party.as_ref().unwrap().occupant(PlayerId(seat)))
}

/// The keyboard and two gamepads.
fn in_the_lobby() -> Harness {
    let mut game = Harness::on_title();
    game.click("Play Together");
    game.click("One Screen");
    PADS.into_iter().for_each(|pad| press(&mut game, pad, PadButton::South));
    game
}

fn in_the_yard(waves: usize, changes: Value) -> Harness {
    let mut game = in_the_lobby();
    game.app().apply(Request::Play(Box::new(yard(waves, changes))));
    game.settle();
    game
}

fn places(game: &mut Harness) -> [Vec2; 3] {
    [0, 1, 2].map(|player| local_player::position(game.sim(), PlayerId(player)).unwrap())
}

#[test]
fn a_button_joins_and_does_nothing_else_and_back_gives_the_seat_up() {
    let mut game = in_the_lobby();
    let [first, second] = PADS.map(|pad| Occupant::Here(Hand::Pad(pad)));
    assert_eq!(
        (seats(&mut game), game.stack()),
        ([Occupant::Here(Hand::Desk), first, second, Occupant::Nobody], vec!["title"])
    );
    game.click("Violet");
    press(&mut game, PADS[0], PadButton::East);
    assert_eq!(seats(&mut game)[1..], [Occupant::Bot, second, Occupant::Bot]);
    game.click("Begin");
    game.click("Begin");
    assert_eq!(game.sim().world().players.len(), 4);
}

#[test]
fn each_device_walks_and_builds_for_its_own_warden_at_the_same_time() {
    let mut game = in_the_yard(1, json!({}));
    let before = places(&mut game);
    game.frame(|input| {
        input.press(Control::Key(KeyCode::W));
        (input.pad(PADS[0]).left_stick, input.left_stick) = (Vec2::X, Vec2::X);
    });
    game.wait(0.5);
    let moved: Vec<_> =
        places(&mut game).iter().zip(before).map(|(now, was)| (*now - was).normalize_or_zero().round()).collect();
    assert_eq!(moved, [Vec2::NEG_Y, Vec2::X, Vec2::ZERO]);

    press(&mut game, PADS[1], PadButton::Right);
    game.key(KeyCode::Key2);
    let in_hand: Vec<_> = game.play().seats.iter().map(|seat| seat.builder.in_hand).collect();
    let towers = game.sim().level().towers.clone();
    assert_eq!(in_hand, [Some(towers[1]), None, Some(towers[0])]);
    assert_eq!(game.app().ticker.view.marks.each_cursor().filter(|(_, cursor)| cursor.build.is_some()).count(), 2);
    press(&mut game, PADS[1], PadButton::South);
    game.click_at(vec2(12.5, 5.5) * PIXELS_A_TILE);
    game.wait(0.1);
    assert_eq!(game.sim().standing_towers().len(), 2);
}

#[test]
fn nobody_walks_further_from_the_others_than_the_camera_can_hold() {
    let mut game = in_the_yard(1, json!({ "map": vec![".".repeat(99); 18] }));
    game.frame(|input| input.pad(PADS[0]).left_stick = Vec2::X);
    game.wait(12.0);
    let [_, far, near] = places(&mut game);
    assert!((33.0..35.0).contains(&(far.x - near.x)), "{far} {near}");
}

#[test]
fn the_wave_comes_when_all_have_called_and_each_then_chooses_a_boon_with_their_own_device() {
    let mut game = in_the_yard(2, json!({ "rules": { "boon_every": 1 } }));
    game.key(KeyCode::C);
    press(&mut game, PADS[0], PadButton::North);
    assert_eq!(game.sim().world().waves.phase, WavePhase::AwaitingCall);
    press(&mut game, PADS[1], PadButton::North);
    game.wait_for("shared boons");
    let offers = [0, 1, 2].map(|player| local_player::boons_offered(game.sim(), PlayerId(player)).to_vec());
    press(&mut game, PADS[0], PadButton::Right);
    press(&mut game, PADS[0], PadButton::South);
    game.key(KeyCode::Key3);
    game.wait(1.0);
    assert_eq!(game.stack().last(), Some(&"shared boons"));
    // The third says nothing.
    game.wait_for("play");
    let taken = [0, 1, 2].map(|player| local_player::boons_taken(game.sim(), PlayerId(player))[0]);
    assert_eq!(taken, [offers[0][2], offers[1][1], offers[2][0]]);
}

#[test]
fn an_unplugged_pad_pauses_and_a_bot_stands_in_until_any_pad_takes_the_seat() {
    let mut game = in_the_yard(1, json!({}));
    game.frame(|input| input.pads.retain(|&(pad, _)| pad != PADS[0]));
    assert!(game.stack().last() == Some(&"pause") && game.notice().contains("Gold's gamepad is unplugged"));
    game.click("Resume");
    game.wait(0.2);
    assert!(game.play().night.session.is_bot(PlayerId(1)));
    press(&mut game, 99, PadButton::West);
    game.wait(0.2);
    assert!(!game.play().night.session.is_bot(PlayerId(1)) && seats(&mut game)[1] == Occupant::Here(Hand::Pad(99)));
}

#[test]
fn a_shared_night_is_continued_as_it_was_left_with_bots_in_the_empty_seats() {
    let mut game = in_the_yard(2, json!({}));
    game.app().stack.play_mut().unwrap().seats[1].steering.buffer.order(Order::CallWave);
    game.frame(|input| input.pad(PADS[0]).left_stick = Vec2::Y);
    game.wait(3.0);
    game.key(KeyCode::Escape);
    let checksum = game.sim().checksum();

    let mut again = game.second_copy();
    again.click("Continue");
    again.wait_for("pause");
    assert_eq!(again.sim().checksum(), checksum);
    assert_eq!(seats(&mut again), [Occupant::Here(Hand::Desk), Occupant::Bot, Occupant::Bot, Occupant::Nobody]);
    again.click("Resume");
    again.wait(3.0);
    assert_eq!(again.sim().world().waves.number, 2, "the vote that was open has passed");
}

#[test]
fn a_vigil_has_a_warden_for_each_of_the_party() {
    let mut game = in_the_lobby();
    game.app().apply(Request::Vigil(VigilRequest::Begin(Default::default())));
    assert_eq!(game.play().run.setup.wardens, ["watchman", "digger", "poacher"]);
    assert_eq!(game.play().seats.here().count(), 3);
}
