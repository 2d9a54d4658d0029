//! What `host` and `join` share: getting into a room, and a bot that plays there with no window.

use super::course::Leg;
use super::out_file::OutFile;
use super::{Failure, print, print_json};
use crate::net::{Presence, Roster, Trouble};
use crate::platform::{Connection, is_interrupted, offer_file, warn};
use crate::play::{Replay, Session};
use crate::sim::Sim;
use std::path::PathBuf;
use std::time::Duration;

/// Short beside a tick, so that the bot's answer makes the next one.
const POLL: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Play with no display, and print each night's report at its end
    #[arg(long, requires = "bot")]
    pub no_window: bool,
    /// Print each report as one line of JSON
    #[arg(long, requires = "no_window")]
    pub json: bool,
}

/// Waits for the relay's answer, so that a refusal comes before any window.
pub fn enter(connection: &mut Connection) -> Result<(), Failure> {
    while connection.client.seat.is_none() {
        if let Some(trouble) = &connection.client.trouble {
            return Err(trouble.to_string().into());
        }
        std::thread::sleep(POLL);
        connection.poll();
    }
    Ok(())
}

pub struct Unattended {
    pub connection: Connection,
    pub prints_json: bool,
    /// For the replay of the latest night.
    pub record: Option<PathBuf>,
    pub known: Roster,
}

impl Unattended {
    /// Waits a moment, and takes in what has come.
    pub fn poll(&mut self) -> Result<(), Failure> {
        self.connection.flush();
        std::thread::sleep(POLL);
        self.connection.poll();
        if is_interrupted() { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Tells who has come and gone. Says whether one of them fell out of step.
    pub fn tell_news(&mut self) -> bool {
        let (roster, mut has_slipped) = (self.connection.client.roster, false);
        let changes = roster.changes_since(std::mem::replace(&mut self.known, roster));
        for (seat, presence) in changes.filter(|&(seat, _)| Some(seat) != self.connection.client.seat) {
            has_slipped |= presence == Presence::OutOfStep;
            let what = match presence {
                Presence::Here => "has joined",
                Presence::Empty => "has left",
                Presence::OutOfStep => "fell out of step with the host's game, and has left",
            };
            warn(format_args!("Player {} {what}.", seat.0 + 1));
        }
        has_slipped
    }

    pub fn trouble(&self) -> Result<(), Failure> {
        self.connection.client.trouble.as_ref().map_or(Ok(()), |trouble| Err(trouble.to_string().into()))
    }

    /// Plays the night that the client is on until `is_done`, which is asked whenever no step is left to play.
    pub fn play(
        &mut self,
        leg: &Leg,
        mut session: Session,
        is_done: impl Fn(&Self, &Sim) -> bool,
    ) -> Result<Session, Failure> {
        let played = self.follow(&mut session, is_done);
        if let Some((path, replay)) = self.record.as_ref().zip(session.replay()) {
            OutFile::create(path)?.finish(replay.to_bytes())?;
        }
        played?;
        let report = leg.report(session.sim());
        if self.prints_json { print_json(&report) } else { print(report) }.map(|()| session)
    }

    fn follow(&mut self, session: &mut Session, is_done: impl Fn(&Self, &Sim) -> bool) -> Result<(), Failure> {
        loop {
            while let Some(people) = self.connection.client.next_step(session) {
                session.tick_with(&people, &mut ());
            }
            let has_slipped = matches!(self.connection.client.trouble, Some(Trouble::OutOfStep(_)));
            if self.tell_news() || has_slipped {
                keep_replay(session);
            }
            if !has_slipped && is_done(self, session.sim()) {
                return Ok(());
            }
            self.trouble()?;
            self.poll()?;
        }
    }
}

fn keep_replay(session: &Session) {
    match session.replay().map(|replay| offer_file(&format!("out-of-step.{}", Replay::EXTENSION), &replay.to_bytes())) {
        Some(Ok(place)) => warn(format_args!("This side's replay is in {place}.")),
        Some(Err(cause)) => warn(format_args!("This side's replay could not be kept: {cause}")),
        None => {}
    }
}
