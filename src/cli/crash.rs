//! Keeps the replay of a run that panics. Runs go side by side, so a panic hook could not tell whose it was.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Failure;
use crate::platform::offer_file;
use crate::play::{Replay, Session};

pub fn guard(
    session: &mut Session,
    seed: u64,
    play: impl FnOnce(&mut Session) -> Result<(), Failure>,
) -> Result<(), Failure> {
    catch_unwind(AssertUnwindSafe(|| play(session))).unwrap_or_else(|_| {
        let name = format!("crash-seed-{seed}.{}", Replay::EXTENSION);
        let sequel = match session.unfinished_replay().map(|replay| offer_file(&name, &replay.to_bytes())) {
            Some(Ok(place)) => format!("; the replay that led to it is in {place}"),
            Some(Err(cause)) => format!(", and its replay could not be kept: {cause}"),
            None => String::new(),
        };
        Err(format!("the game crashed on seed {seed}{sequel}").into())
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::{Failure, Replay, Session, guard, offer_file};
    use crate::content::{Source, load};
    use crate::platform::on_crash;
    use crate::platform::subprocess::{as_subprocess, subprocess_folder, this_program};
    use crate::play::{Playback, Skill, crash_replay};
    use crate::sim::{Probe, Setup};
    use std::sync::Arc;

    /// One that a digest was due after.
    const FATAL_STEP: u32 = 120;

    struct Fault;

    impl Probe for Fault {
        fn stage(&mut self, name: &'static str) {
            assert_ne!(name, "damage", "in mid-tick");
        }
    }

    fn recorded_session() -> Session {
        let source = Source::built_in("first_watch").unwrap();
        Session::new(Arc::new(load(&source).unwrap().level), &Setup::with_seed(7), Some(Skill::Expert))
            .recorded(&source)
    }

    fn play_until_the_fault(session: &mut Session) -> Result<(), Failure> {
        (1..FATAL_STEP).for_each(|_| _ = session.tick_alone(&mut ()));
        session.tick_alone(&mut Fault);
        Ok(())
    }

    /// `crash` runs in a process of its own, and must end a line with the path of the replay.
    fn assert_leaves_its_replay(crash: impl FnOnce()) {
        if subprocess_folder().is_some() {
            return crash();
        }
        let folder = temp_dir::TempDir::new().unwrap();
        let mut copy = as_subprocess(this_program(), &folder);
        copy.current_dir(folder.path()).env("HOME", folder.path()).env_remove("XDG_CONFIG_HOME");
        let said = String::from_utf8(copy.output().unwrap().stderr).unwrap();
        let place = &said[said.find(folder.path().canonicalize().unwrap().to_str().unwrap()).expect(&said)..];
        let file = std::fs::read(place.lines().next().unwrap()).unwrap();
        let mut playback = Replay::from_bytes(&file).and_then(Playback::new).unwrap();
        playback.seek_some(u32::MAX, u32::MAX);
        assert!(said.contains("in mid-tick"), "{said}");
        assert_eq!((playback.position(), playback.doubt()), (FATAL_STEP, None));
    }

    #[test]
    fn a_panic_in_a_guarded_run_leaves_its_replay_and_says_where() {
        assert_leaves_its_replay(|| _ = guard(&mut recorded_session(), 7, play_until_the_fault).unwrap_err().report());
    }

    #[test]
    fn the_windows_panic_hook_reaches_the_recording_in_mid_tick() {
        assert_leaves_its_replay(|| {
            on_crash(|| offer_file("crash.replay", &crash_replay()?).ok());
            play_until_the_fault(&mut recorded_session()).unwrap();
        });
    }
}
