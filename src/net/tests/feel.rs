//! What a player sees over 150 ms of round trip, with 30 ms of jitter each way.

use super::network::{Network, session_for, skirmish};
use crate::net::Pacer;
use crate::sim::{Commands, DT, PlayerId};
use glam::Vec2;

const SECONDS: u32 = 20;

#[test]
fn the_picture_moves_evenly_ones_own_walk_is_foreseen_and_the_traffic_is_small() {
    let mut source = skirmish();
    source.level.text =
        source.level.text.replace(r#""delay":3"#, r#""delay":"call""#).replace("[10.5,8.5]", "[30.5,8.5]");
    let mut network = Network::room_of(3, 4, 4);
    network.delay = 60..=90;
    network.begin(session_for(&source, 4), 0);
    network.run(60);
    network.machines[1].is_eager = false;
    let (mut pacer, mut shown, mut guesses, mut places) = (Pacer::default(), Vec::new(), Vec::new(), Vec::new());
    for frame in 0..(5 + SECONDS) * 60 {
        if frame == 5 * 60 {
            (network.machines[1].bytes_moved, shown, guesses) = (0, Vec::new(), Vec::new());
        }
        let way = Vec2::from_angle(frame as f32 * 0.05);
        // The others go their own ways, so that nobody is jostled.
        let own = Commands { dash: frame % 250 == 100, ..Commands::steering(way, way) };
        network.tick(|machine, rng| {
            Some(if machine == 1 { own } else { Commands { aim: rng.u16(..), ..Commands::steering(-Vec2::X, way) } })
        });
        let guest = &mut network.machines[1];
        for _ in 0..pacer.due(DT, guest.client.night.as_ref().unwrap().backlog()) {
            guest.step();
            let world = guest.session.as_ref().unwrap().sim().world();
            places.push(world.actors.body.at[world.warden_row(PlayerId(1)).unwrap()]);
        }
        let sim = guest.session.as_ref().unwrap().sim();
        shown.push(sim.ticks() as f32 + pacer.blend());
        let delay = guest.client.pending().count();
        guesses.push((places.len() + delay, delay, sim.predict(PlayerId(1), guest.client.pending()).unwrap().0));
    }

    let uneven = shown.windows(2).filter(|pair| !(0.85..1.15).contains(&(pair[1] - pair[0]))).count();
    assert!(uneven <= 3, "{uneven} frames jerked");
    let longest = guesses.iter().map(|&(_, delay, _)| delay).max().unwrap();
    assert!((9..=16).contains(&longest), "a shot came {longest} ticks late");
    let mut errors: Vec<_> =
        guesses.iter().filter_map(|&(step, _, at)| Some(places.get(step - 1)?.distance(at))).collect();
    errors.sort_by(f32::total_cmp);
    let (usual, worst) = (errors[errors.len() * 8 / 10], errors[errors.len() - 1]);
    assert!(usual < 0.01 && worst < 0.4, "the guess was out by {usual} tiles, and at worst {worst}");
    let a_second = network.machines[1].bytes_moved / SECONDS as usize;
    assert!((7_000..10_000).contains(&a_second), "{a_second} bytes a second");
}
