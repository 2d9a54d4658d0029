//! What the relay and a client refuse, and that the others play on meanwhile.

use super::network::{CODE, Network, session_for, skirmish};
use crate::net::fuzzing::exchange;
use crate::net::limits::{HELLO_TICKS, MESSAGE_BURST, NIGHT_BYTES, WRONG_CODE_BURST};
use crate::net::message::{Hello, OfNight, PROTOCOL, ToPlayer, ToRelay, game_version};
use crate::net::trouble::Refusal;
use crate::net::{Role, Trouble};
use crate::sim::{Commands, PlayerId};
use fastrand::Rng;
use glam::Vec2;
use std::net::Ipv4Addr;

fn hello(code: &str) -> Hello {
    Hello { protocol: PROTOCOL, version: game_version(), code: code.into(), ..Hello::default() }
}

/// The relay's first answer, to a new connection from this address.
fn answer(network: &mut Network, address: u8, hello: Hello) -> String {
    let peer = network.stranger(Ipv4Addr::new(10, 0, 0, address));
    network.relay.receive(peer, &ToRelay::Hello(hello).to_bytes());
    format!("{:?}", ToPlayer::from_bytes(&network.relay.next_message(peer).unwrap()).unwrap())
}

fn refusal(network: &Network, machine: usize) -> Option<Refusal> {
    if let Some(Trouble::Refused(refusal)) = network.machines[machine].client.trouble { Some(refusal) } else { None }
}

#[test]
fn each_way_of_not_getting_in_has_its_own_words() {
    let mut network = Network::room_of(1, 2, 2);
    let tries = [(Role::Guest, "CANDLE99"), (Role::Guest, CODE), (Role::Host(2), CODE)];
    let refusals = tries.map(|(role, code)| network.add(role, code)).map(|machine| refusal(&network, machine));
    assert_eq!(refusals, [Refusal::NoSuchRoom, Refusal::RoomFull, Refusal::CodeTaken].map(Some));
    let rooms = [(); 3].map(|()| network.add(Role::Host(2), ""));
    assert_eq!(rooms.map(|machine| refusal(&network, machine)), [None, None, Some(Refusal::RelayFull)]);
    assert!(
        network.machines[rooms[0]].client.code.len() == 8
            && network.machines[rooms[0]].client.code != network.machines[rooms[1]].client.code
    );

    for other in [Hello { version: "9.9".into(), ..hello(CODE) }, Hello { protocol: PROTOCOL + 1, ..hello(CODE) }] {
        assert_eq!(answer(&mut network, 1, other), format!("OtherVersion({:?})", game_version()));
    }
    assert!(Refusal::ALL.iter().zip(0..).all(|(&refusal, number)| refusal as u8 == number));
}

#[test]
fn guessing_codes_shuts_out_only_the_guesser_and_only_for_a_while() {
    let mut network = Network::room_of(1, 1, 4);
    for _ in 0..WRONG_CODE_BURST {
        assert_eq!(answer(&mut network, 1, hello("CANDLE99")), "Refused(NoSuchRoom)");
    }
    assert_eq!(answer(&mut network, 1, hello(CODE)), "Refused(TooManyTries)");
    assert!(answer(&mut network, 2, hello(CODE)).starts_with("Welcome"));
    network.run(60);
    assert!(answer(&mut network, 1, hello(CODE)).starts_with("Welcome"));
}

#[test]
fn a_guest_moves_only_their_own_warden_and_one_who_breaks_the_rules_is_sent_away_alone() {
    let forbidden = [
        ToRelay::Night(OfNight::End { night: 1 }).to_bytes(),
        ToRelay::Night(OfNight::Begin { night: 2, players: 2, bytes: 1 }).to_bytes(),
        ToRelay::Hello(hello(CODE)).to_bytes(),
        [ToRelay::Input(Commands::default()).to_bytes(), vec![0]].concat(),
        Vec::new(),
    ];
    let flood = (ToRelay::Ping(0).to_bytes(), MESSAGE_BURST + 1, Refusal::TooFast);
    for (bytes, times, why) in forbidden.map(|bytes| (bytes, 1, Refusal::Garbled)).into_iter().chain([flood]) {
        let mut network = Network::room_of(1, 3, 3);
        network.begin(session_for(&skirmish(), 3), 0);
        let places = |network: &Network| {
            let world = network.sim(0).world();
            [0, 1, 2].map(|player| world.actors.body.at[world.warden_row(PlayerId(player)).unwrap()])
        };
        network.run(10);
        let before = places(&network);
        (0..20).for_each(|_| network.tick(|machine, _| (machine == 1).then(|| Commands::steering(Vec2::X, Vec2::X))));
        let after = places(&network);
        assert_eq!([0, 1, 2].map(|player| after[player] != before[player]), [false, true, false]);

        (0..times).for_each(|_| network.forge(1, &bytes));
        let ticks = network.sim(0).ticks();
        network.run(30);
        assert_eq!([0, 1, 2].map(|machine| refusal(&network, machine)), [None, Some(why), None]);
        assert_eq!(network.sim(2).ticks(), ticks + 30);
    }
}

#[test]
fn a_night_too_large_or_that_is_no_night_is_refused_and_a_silent_stranger_is_let_go() {
    let mut network = Network::room_of(1, 2, 2);
    let silent = network.stranger(Ipv4Addr::LOCALHOST);
    for message in [OfNight::Begin { night: 1, players: 2, bytes: 5 }, OfNight::Piece(b"hello")] {
        network.forge(0, &ToRelay::Night(message).to_bytes());
    }
    network.run(HELLO_TICKS + 60);
    assert_eq!(network.machines[1].client.trouble, Some(Trouble::BadNight("it is cut short".into())));
    assert!(network.relay.is_done_with(silent));

    let mut network = Network::room_of(1, 1, 2);
    network
        .forge(0, &ToRelay::Night(OfNight::Begin { night: 1, players: 2, bytes: NIGHT_BYTES as u32 + 1 }).to_bytes());
    network.run(1);
    assert_eq!(refusal(&network, 0), Some(Refusal::Garbled));
}

#[test]
fn no_mangled_message_panics_either_side() {
    let (mut rng, seed) = (Rng::with_seed(1), include_bytes!("../../../fuzz/seeds/messages.bin"));
    let steps = (0..3000).map(|_| {
        let mut bytes = seed.to_vec();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() { rng.u8(..) } else { rng.u8(..16) };
        }
        exchange(&bytes)
    });
    assert!(steps.filter(|&steps| steps > 0).count() > 500, "the mangling left no night to play");
}
