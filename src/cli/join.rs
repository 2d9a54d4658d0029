//! `join`: takes a seat in a friend's room.

use super::Failure;
use super::course::Leg;
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::play::open_recorded;
use super::room::{Unattended, WindowArgs, enter};
use crate::app::Launch;
use crate::net::{Invitation, Role, Roster, Trouble};
use crate::platform::{Connection, check_display};
use crate::play::{Session, Skill};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// The link that the host gave, as in http://HOST:PORT/#room=CODE
    #[arg(value_parser = Invitation::parse)]
    invitation: Invitation,
    /// Have a bot play your warden
    #[arg(long, value_name = "SKILL")]
    bot: Option<Skill>,
    /// Write the replay of the latest night here, whenever it ends or is left
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(Args { invitation, bot, record, window }: Args) -> Result<(), Failure> {
    if window.no_window {
        OutFile::create_if_asked(&record)?;
    } else {
        check_display()?;
    }
    let mut connection = Connection::open(&invitation, Role::Guest)?;
    connection.client.pilot = bot;
    enter(&mut connection)?;
    if !window.no_window {
        return open_recorded(Launch { room: Some((connection, 0)), ..Launch::default() }, record);
    }
    uninterrupted(|| {
        run_unattended(Unattended { connection, prints_json: window.json, record, known: Roster::default() })
    })
}

/// Plays each night that the host sends. The host's leaving is no failure once a night has been played to its end.
fn run_unattended(mut room: Unattended) -> Result<(), Failure> {
    let mut has_played = false;
    loop {
        if let Some((night, level)) = room.connection.client.take_night() {
            let (source, setup) = (night.replay.source(), night.replay.setup().clone());
            let leg = Leg { source, level: Arc::new(level), setup, vigil: night.vigil };
            let session = Session::new(leg.level.clone(), &leg.setup, None).recorded(source);
            // A lost night may yet be tried again, so it is over only when the host moves on.
            room.play(&leg, session, |room, sim| {
                let client = &room.connection.client;
                let has_moved_on =
                    client.download().is_some() || client.night.as_ref().is_none_or(|night| night.has_ended());
                has_moved_on || sim.world().outcome.is_some() && client.trouble.is_some()
            })?;
            has_played = true;
        } else if has_played && room.connection.client.trouble.as_ref().is_some_and(Trouble::is_hosts_leaving) {
            return Ok(());
        } else {
            room.trouble()?;
            room.tell_news();
            room.poll()?;
        }
    }
}
