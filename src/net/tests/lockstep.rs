//! Whatever the lines do, everyone plays the same night.

use super::network::{CODE, Network, session_for, skirmish};
use crate::content::KindId;
use crate::net::limits::{AWAY_TICKS, HOST_GRACE_TICKS, READY_TICKS};
use crate::net::message::{OfNight, ToRelay};
use crate::net::trouble::Refusal;
use crate::net::{Client, Presence, Role, Trouble};
use crate::play::Playback;
use crate::sim::{Commands, Order, PlayerId, WavePhase};
use fastrand::Rng;
use glam::{Vec2, ivec2};

fn wild(rng: &mut Rng, tower: KindId) -> Commands {
    let order = match rng.u32(..600) {
        0 => Some(Order::RestartWave),
        1 => Some(Order::Object),
        2..6 => Some(Order::CallWave),
        6..10 => Some(Order::ChooseBoon(Some(rng.u8(..4)))),
        10..14 => Some(Order::Build { kind: tower, tile: ivec2(rng.i32(0..20), rng.i32(0..14)) }),
        14 => Some(Order::Build { kind: KindId(u16::MAX), tile: ivec2(1, 1) }),
        15 => Some(Order::Stress(100)),
        _ => None,
    };
    Commands {
        walk: [rng.i8(..), rng.i8(..)],
        aim: rng.u16(..),
        fire: rng.bool(),
        dash: rng.u8(..) < 4,
        order,
        away: false,
    }
}

/// Stops the night's clock, and lets everyone play what is left of it.
fn settle(network: &mut Network) {
    network.forge(0, &ToRelay::Night(OfNight::End { night: 1 }).to_bytes());
    network.run(200);
}

fn assert_alike(network: &Network) {
    let checksums: Vec<_> = (0..network.machines.len()).map(|machine| network.sim(machine).checksum()).collect();
    assert!(checksums.iter().all(|&checksum| checksum == checksums[0]), "{checksums:x?}");
    assert!(network.machines.iter().all(|machine| machine.client.trouble.is_none()));
}

#[test]
fn four_players_end_alike_through_delays_stalls_and_disconnections() {
    let (mut mishaps, mut falls) = ([0; 5], 0);
    for seed in 0..12 {
        let mut network = Network::room_of(seed, 4, 4);
        network.delay = 0..=network.rng.u32(..300);
        network.begin(session_for(&skirmish(), 4), 0b0100 * (seed as u8 % 2));
        let tower = network.sim(0).level().towers[0];
        for _ in 0..1500 {
            let (machine, until) = (network.rng.usize(..4), network.now + network.rng.u32(..200));
            let mishap = network.rng.usize(..600);
            match mishap {
                _ if network.machines[machine].line.is_none() && mishap < 30 => network.connect(machine),
                0 => network.machines[machine].frozen_until = until,
                1 => network.machines[machine].line.iter_mut().for_each(|line| line.stalled_until = until),
                2 => network.cut(machine),
                3 => network.connect(machine),
                // A reload, after which it has nothing but the link.
                4 if machine > 0 && network.machines.iter().all(|it| it.client.is_seated) => {
                    network.cut(machine);
                    (network.machines[machine].client, network.machines[machine].session) =
                        (Client::new(Role::Guest, CODE), None);
                    network.machines[machine].frozen_until = 0;
                    network.connect(machine);
                    network.run(40);
                }
                _ => {}
            }
            mishaps.get_mut(mishap).into_iter().for_each(|count| *count += 1);
            network.tick(|_, rng| Some(wild(rng, tower)));
            falls += network.sim(0).world().players.iter().filter(|player| player.fallen.is_some()).count();
        }
        (0..4).for_each(|machine| network.connect(machine));
        network.run(250);
        settle(&mut network);
        assert_alike(&network);
        assert!(network.sim(0).ticks() > 300 && !network.sim(0).world().stats.stressed, "seed {seed}");
        let replay = network.machines[3].session.as_ref().unwrap().replay().unwrap();
        assert_eq!(Playback::new(replay).unwrap().verify().unwrap().checksum(), network.sim(0).checksum());
    }
    assert!(mishaps.iter().all(|&count| count > 10) && falls > 0, "{mishaps:?} {falls}");
}

#[test]
fn a_hidden_tab_stops_nobody_and_is_not_asked_to_vote() {
    let mut network = Network::room_of(1, 2, 2);
    let mut source = skirmish();
    source.level.text =
        source.level.text.replace(r#""vote_time":1"#, r#""vote_time":60"#).replace(r#""delay":3"#, r#""delay":"call""#);
    network.machines[1].frozen_until = u32::MAX;
    network.begin(session_for(&source, 2), 0);
    network.run(READY_TICKS + AWAY_TICKS + 10);
    network.tick(|_, _| Some(Commands { order: Some(Order::CallWave), ..Commands::default() }));
    network.run(2);
    assert_eq!(network.sim(0).world().waves.phase, WavePhase::Fighting);
    network.machines[1].frozen_until = 0;
    settle(&mut network);
    assert_alike(&network);
}

#[test]
fn a_night_is_continued_from_its_replay_and_a_late_friend_takes_a_bots_seat() {
    let mut session = session_for(&skirmish(), 3);
    session.cover_seats(0b110);
    for _ in 0..400 {
        session.tick_with(&[Commands::steering(Vec2::X, Vec2::X), Commands::AWAY, Commands::AWAY], &mut ());
    }
    let mut network = Network::room_of(1, 2, 4);
    network.begin(session, 0b100);
    network.run(100);
    let is_bot = |network: &Network| network.machines[0].session.as_ref().unwrap().is_bot(PlayerId(2));
    assert!(is_bot(&network));
    let late = network.add(Role::Guest, CODE);
    network.run(10);
    assert!(!is_bot(&network) && network.machines[late].client.seat == Some(PlayerId(2)));
    settle(&mut network);
    assert_alike(&network);

    let spare = network.add(Role::Guest, CODE);
    assert!(network.machines[spare].client.is_seated && network.machines[spare].session.is_none());
}

#[test]
fn a_guest_whose_game_differs_is_told_so_and_the_host_hears_of_it() {
    let mut network = Network::room_of(1, 3, 3);
    network.begin(session_for(&skirmish(), 3), 0);
    network.run(70);
    network.machines[2].session.as_mut().unwrap().tick_alone(&mut ());
    network.run(70);
    assert_eq!(network.machines[2].client.trouble, Some(Trouble::OutOfStep(120)));
    network.machines[2].client.leave();
    network.run(2);
    assert_eq!(network.machines[0].client.roster.presence[1..3], [Presence::Here, Presence::OutOfStep]);
    assert_eq!(network.machines[1].client.trouble, None);
}

#[test]
fn guests_are_told_at_once_of_a_host_who_leaves_and_after_a_wait_of_one_who_drops() {
    let left = Some(Trouble::Refused(Refusal::HostLeft));
    let mut network = Network::room_of(1, 2, 2);
    network.cut(0);
    network.run(HOST_GRACE_TICKS);
    assert_eq!(network.machines[1].client.trouble, None);
    network.run(2);
    assert_eq!(network.machines[1].client.trouble, left);

    let mut network = Network::room_of(1, 2, 2);
    network.machines[0].client.leave();
    network.run(1);
    assert_eq!(network.machines[1].client.trouble, left);
}
