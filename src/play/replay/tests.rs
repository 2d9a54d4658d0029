//! Recording, verifying and seeking.

use std::sync::Arc;

use super::digest::{digest, fingerprint};
use super::keyframes::Keyframes;
use super::{Playback, Replay};
use crate::content::{self, Source};
use crate::play::{Session, Skill};
use crate::sim::{Commands, Edition, Order, Setup, Tick, World};

const LEVEL: &str = r#"{
        "map": ["....................", "....................", "....................", "...................."],
        "spawners": { "gate": [0.5, 0.5] },
        "routes": { "road": { "points": [[0.5, 0.5], [19.5, 0.5]] } },
        "place": [{ "actor": "warden", "at": [10.5, 3.5] }],
        "waves": [{ "delay": 0, "groups": [{ "actor": "ghoul", "count": 30, "from": "gate", "route": "road" }] }]
    }"#;

fn session(bot: Option<Skill>) -> Session {
    let source = Source::from_text("level.json", LEVEL);
    let level = content::load(&source).unwrap().level;
    Session::new(Arc::new(level), &Setup::with_seed(3), bot).recorded(&source)
}

fn recorded(steps: u32) -> (Replay, Vec<u64>) {
    let mut session = session(Some(Skill::Expert));
    let mut checksums = vec![session.sim().checksum()];
    for _ in 0..steps {
        session.tick_alone(&mut ());
        checksums.push(session.sim().checksum());
    }
    (Replay::from_bytes(&session.replay().unwrap().to_bytes()).unwrap(), checksums)
}

#[test]
fn seeking_either_way_finds_the_game_as_it_was_played() {
    let (replay, checksums) = recorded(400);
    let mut playback = Playback::new(replay).unwrap();
    for position in [250, 31, 400, 0, 399] {
        while !playback.seek_some(position, 100) {}
        assert_eq!(playback.sim().checksum(), checksums[position as usize]);
    }
    assert_eq!(playback.doubt(), None);
}

fn doubt_after_playing(replay: Replay) -> String {
    Playback::new(replay).unwrap().verify().err().unwrap()
}

#[test]
fn one_changed_command_is_named_by_its_tick() {
    let walk = |stumbles_at: Tick| {
        let mut session = session(None);
        for tick in 1..=130 {
            let walk = [if tick == stumbles_at { -19 } else { -20 }, 0];
            session.apply(&[Commands { walk, ..Commands::default() }], &mut ());
        }
        session.replay().unwrap()
    };
    let steady = walk(0);
    for tick in [37, 60, 130] {
        let doubt = doubt_after_playing(Replay { tapes: walk(tick).tapes, ..steady.clone() });
        assert!(doubt.contains(&format!("at tick {tick}. It can be trusted up to tick {} ", tick - 1)), "{doubt}");
    }
}

#[test]
fn a_replay_from_other_rules_plays_on_and_says_how_far_it_can_be_trusted() {
    let (mut replay, _) = recorded(400);
    replay.game = "0.0.1".into();
    replay.source.level.text = LEVEL.replace(r#""count": 30"#, r#""count": 30, "every": 2.5"#);
    let doubt = doubt_after_playing(replay);
    assert!(
        ["at tick 61.", "up to tick 60 (0:01)", "version 0.0.1"].iter().all(|said| doubt.contains(said)),
        "{doubt}"
    );
}

#[test]
fn a_difference_that_the_fingerprints_miss_is_placed_between_two_digests() {
    let (mut replay, _) = recorded(400);
    replay.digests[3..].fill(0);
    let doubt = doubt_after_playing(replay);
    assert!(doubt.contains("in ticks 121 to 180. It can be trusted up to tick 120 (0:02)"), "{doubt}");
}

#[test]
fn a_restart_is_recorded_like_any_other_command() {
    let mut session = session(None);
    for step in 0..200 {
        let order = (step == 90).then_some(Order::RestartWave);
        session.apply(&[Commands { walk: [40, 0], fire: true, order, ..Commands::default() }], &mut ());
    }
    let mut playback = Playback::new(session.replay().unwrap()).unwrap();
    playback.seek_some(200, 200);
    assert_eq!((playback.sim().checksum(), playback.doubt()), (session.sim().checksum(), None));
}

#[test]
fn a_seek_to_anywhere_already_played_takes_under_half_a_second_of_steps() {
    let (replay, checksums) = recorded(900);
    let mut playback = Playback::new(replay).unwrap();
    playback.seek_some(900, 900);
    for position in [899, 1, 629, 30, 900, 0] {
        assert!(playback.seek_some(position, 30), "{position}");
        assert_eq!(playback.sim().checksum(), checksums[position as usize]);
    }
}

#[test]
fn keyframes_thin_out_evenly_to_fit_their_budget() {
    let session = session(None);
    let state = session.sim().state();
    for (room, steps) in [(5, vec![0, 960, 1920, 2880]), (0, vec![0])] {
        let mut keyframes = Keyframes::with_budget(room * state.bytes());
        (0..=3000).for_each(|step| keyframes.offer(step, &[], state));
        let mut kept: Vec<u32> = (0..=3000).map(|step| keyframes.at_or_before(step).unwrap().step).collect();
        kept.dedup();
        assert_eq!(kept, steps);
    }
}

#[test]
fn each_players_commands_are_kept_apart() {
    let source = Source::from_text("level.json", LEVEL);
    let (level, setup) = (content::load(&source).unwrap().level, Setup { players: 2, ..Setup::with_seed(3) });
    let mut session = Session::new(Arc::new(level), &setup, None).recorded(&source);
    let commands = [[-90, 0], [90, -20]].map(|walk| Commands { walk, fire: walk[0] > 0, ..Commands::default() });
    (0..100).for_each(|_| _ = session.apply(&commands, &mut ()));

    let mut replay = Replay::from_bytes(&session.replay().unwrap().to_bytes()).unwrap();
    assert_eq!(replay.setup, setup);
    assert_eq!(Playback::new(replay.clone()).unwrap().verify().unwrap().checksum(), session.sim().checksum());
    replay.tapes.swap(0, 1);
    assert!(doubt_after_playing(replay).contains("at tick 1."));
}

#[test]
fn format_1_means_the_first_edition_and_is_stored_again_with_nothing_lost() {
    let old = Replay::from_bytes(include_bytes!("../../../tests/fixtures/replay-format-1.replay")).unwrap();
    assert_eq!((old.setup.edition, old.setup.players), (Edition::FIRST, 1));
    assert_eq!(Replay::from_bytes(&old.to_bytes()).unwrap(), old);
}

#[test]
fn format_1_is_verified_at_every_tick() {
    let mut old = Replay::from_bytes(include_bytes!("../../../tests/fixtures/replay-format-1.replay")).unwrap();
    old.fingerprints[76] ^= 1;
    assert!(doubt_after_playing(old).contains("at tick 77."));
}

#[test]
fn what_verifies_a_replay_ignores_row_order_and_hidden_state_and_sees_the_rest() {
    let mut session = session(None);
    (0..200).for_each(|_| _ = session.tick_alone(&mut ()));
    assert!(session.sim().world().actors.len() > 1);
    let after = |change: &dyn Fn(&mut World)| {
        let (mut sim, mut state) = (session.sim().clone(), session.sim().state().clone());
        change(&mut state.world);
        sim.restore(state);
        (fingerprint(sim.world()), digest(&sim))
    };
    let unchanged = after(&|_| {});
    let reverse_rows = |World { actors: it, .. }: &mut World| {
        it.tags.id.reverse();
        it.tags.kind.reverse();
        it.tags.faction.reverse();
        it.body.at.reverse();
        it.body.facing.reverse();
        it.health.current.reverse();
    };
    assert_eq!(after(&reverse_rows), unchanged);
    assert_eq!(after(&|world| world.actors.mind.search_until.fill(7)), unchanged);
    // The warden and a ghoul trade their health, which plain sums cannot see.
    let traded = after(&|world| world.actors.health.current.swap(0, 1));
    assert!(traded.0 == unchanged.0 && traded.1 != unchanged.1);
}
