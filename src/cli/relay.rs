//! `relay`: rooms and the page, with no game.

use super::Failure;
use super::output::uninterrupted;
use crate::platform::{Hosting, Server, is_interrupted, warn};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; 0.0.0.0 is every network that this machine is on
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: SocketAddr,
    /// The web build to serve [default: the folder `site` beside the program]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
}

pub fn run(Args { listen, site }: Args) -> Result<(), Failure> {
    uninterrupted(|| {
        let server = Server::for_many_rooms(&Hosting { listen, site })?;
        warn(format_args!("{}\nOpen {} and choose Play Together, then Host.", server.describe(), server.page));
        while !is_interrupted() {
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    })
}
