//! Plays a replay again, forwards or from any point, and notices where it stops matching what was recorded.

use std::sync::Arc;

use super::fingerprint::fingerprint;
use super::tape::Head;
use super::{CHECK_EVERY, GAME_VERSION, Replay, ReplayError};
use crate::content;
use crate::sim::{Order, Probe, Sim, TICKS_PER_SECOND, Tick};

pub struct Playback {
    replay: Replay,
    sim: Sim,
    head: Head,
    /// The first tick that no checksum has vouched for.
    unchecked: Tick,
    /// The earliest and the latest tick at which the game may have left the recording, once it has.
    first_differed: Option<[Tick; 2]>,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Playback, ReplayError> {
        let level = content::load(&replay.source).map_err(ReplayError::Level)?.level;
        let mut head = Head::default();
        let mut orders = std::iter::from_fn(|| replay.tape.read(&mut head)).filter_map(|commands| commands.order);
        if orders.any(|order| matches!(order, Order::Build { kind, .. } if kind.index() >= level.kinds.len())) {
            return Err(ReplayError::Damaged("it builds a tower that its level does not have"));
        }
        let sim = Sim::new(Arc::new(level), &replay.setup);
        let mut playback = Playback { replay, sim, head: Head::default(), unchecked: 0, first_differed: None };
        playback.compare();
        Ok(playback)
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// For what changes nothing in the game, such as threads and tracing.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn seed(&self) -> u64 {
        self.replay.setup.seed
    }

    /// The steps played, of [`Playback::length`].
    pub fn position(&self) -> u32 {
        self.head.step
    }

    pub fn length(&self) -> u32 {
        self.replay.tape.steps()
    }

    pub fn is_over(&self) -> bool {
        self.position() == self.length()
    }

    /// Plays one step. Says whether time moved on.
    pub fn tick(&mut self, probe: &mut impl Probe) -> bool {
        let Some(commands) = self.replay.tape.read(&mut self.head) else { return false };
        let before = self.sim.ticks();
        self.sim.tick(&commands, probe);
        self.compare();
        self.sim.ticks() != before
    }

    /// Plays at most `max_steps` toward a position, from the start if that lies behind. Says whether it has arrived.
    pub fn seek_some(&mut self, position: u32, max_steps: u32) -> bool {
        let position = position.min(self.length());
        if position < self.position() {
            (self.sim, self.head) = (Sim::new(self.sim.level().clone(), &self.replay.setup), Head::default());
        }
        for _ in 0..max_steps.min(position - self.position()) {
            self.tick(&mut ());
        }
        self.position() == position
    }

    pub fn has_diverged(&self) -> bool {
        self.first_differed.is_some()
    }

    /// Once the game has been seen to differ from the recording: where, and the likely reason.
    pub fn doubt(&self) -> Option<String> {
        let [earliest, latest] = self.first_differed?;
        let when =
            if earliest == latest { format!("at tick {latest}") } else { format!("in ticks {earliest} to {latest}") };
        let trusted = match earliest.checked_sub(1) {
            Some(tick) => {
                let seconds = tick / TICKS_PER_SECOND;
                format!("It can be trusted up to tick {tick} ({}:{:02}).", seconds / 60, seconds % 60)
            }
            None => "None of it can be trusted.".into(),
        };
        let reason = match self.replay.game.as_str() {
            GAME_VERSION => "It may come from a build with other rules.".into(),
            other => format!("It was recorded by version {other}, and this is {GAME_VERSION}."),
        };
        Some(format!("The game first differs from the recording {when}. {trusted} {reason}"))
    }

    fn compare(&mut self) {
        if self.has_diverged() {
            return;
        }
        let (step, tick) = (self.position(), self.sim.ticks());
        let seen = step.checked_sub(1).and_then(|index| self.replay.fingerprints.get(index as usize));
        let periodic = self.replay.checksums.get((step / CHECK_EVERY) as usize);
        let periodic = periodic.copied().filter(|_| step.is_multiple_of(CHECK_EVERY));
        let checksums = [periodic, self.replay.final_checksum.filter(|_| self.is_over())];
        if seen.is_some_and(|&seen| seen != fingerprint(self.sim.world())) {
            self.first_differed = Some([tick; 2]);
        } else if checksums.iter().flatten().any(|&recorded| recorded != self.sim.checksum()) {
            // Nothing that can be seen differs yet, so only the checksums can say when it began.
            self.first_differed = Some([self.unchecked.min(tick), tick]);
        } else if checksums != [None; 2] {
            self.unchecked = self.unchecked.max(tick + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Source;
    use crate::play::{Session, Skill};
    use crate::sim::{Commands, Setup};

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
        let mut playback = Playback::new(replay).unwrap();
        assert!(playback.seek_some(u32::MAX, u32::MAX));
        playback.doubt().unwrap()
    }

    #[test]
    fn one_changed_command_is_named_by_its_tick() {
        let walk = |stumbles_at: Tick| {
            let mut session = session(None);
            for tick in 1..=130 {
                let walk = [if tick == stumbles_at { -19 } else { -20 }, 0];
                session.apply(&Commands { walk, ..Commands::default() }, &mut ());
            }
            session.replay().unwrap()
        };
        let steady = walk(0);
        for tick in [37, 60, 130] {
            let doubt = doubt_after_playing(Replay { tape: walk(tick).tape, ..steady.clone() });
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
    fn a_difference_that_cannot_be_seen_is_placed_between_two_checksums() {
        let (mut replay, _) = recorded(400);
        replay.checksums[3..].fill(0);
        let doubt = doubt_after_playing(replay);
        assert!(doubt.contains("in ticks 121 to 180. It can be trusted up to tick 120 (0:02)"), "{doubt}");
    }

    #[test]
    fn a_restart_is_recorded_like_any_other_command() {
        let mut session = session(None);
        for step in 0..200 {
            let order = (step == 90).then_some(Order::RestartWave);
            session.apply(&Commands { walk: [40, 0], fire: true, order, ..Commands::default() }, &mut ());
        }
        let mut playback = Playback::new(session.replay().unwrap()).unwrap();
        playback.seek_some(200, 200);
        assert_eq!((playback.sim().checksum(), playback.doubt()), (session.sim().checksum(), None));
    }
}
