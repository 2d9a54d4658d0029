//! The server's loop. Each turn takes in new connections, reads them all, ticks the relay, and writes to them all.
//!
//! Inputs count only at a tick, so nothing would be gained by waking between two.

use super::peer::Peer;
use super::site::Site;
use crate::net::{PeerId, Relay};
use crate::sim::TICKS_PER_SECOND;
use std::net::{IpAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const TURN: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Under the 1,024 files that a process is usually allowed, and over the seats of all rooms.
const MOST_CONNECTIONS: usize = 900;
/// Of those that have no seat. This machine has no such limit, since a proxy on it speaks for everyone.
const STRANGERS_AN_ADDRESS: usize = 32;
const ACCEPTED_A_TURN: usize = 32;
/// After a longer stall the clock is set anew, so that no game lurches forward.
const MOST_LATE: Duration = Duration::from_millis(200);
/// For the players to get the last of their nights.
const PARTING: Duration = Duration::from_secs(3);

pub struct Switch {
    listener: TcpListener,
    relay: Relay,
    site: Site,
    /// The oldest first.
    peers: Vec<Peer>,
    accepted: PeerId,
}

impl Switch {
    pub fn new(listener: TcpListener, relay: Relay, site: Site) -> Self {
        Self { listener, relay, site, peers: Vec::new(), accepted: 0 }
    }

    pub fn run(mut self, is_stopping: &AtomicBool) {
        let (mut due, mut stop_by) = (Instant::now(), None);
        while stop_by.is_none_or(|time| Instant::now() < time && self.peers.iter().any(Peer::is_player)) {
            if stop_by.is_none() && is_stopping.load(Relaxed) {
                self.relay.close_rooms();
                stop_by = Some(Instant::now() + PARTING);
            }
            self.turn();
            due = if due.elapsed() > MOST_LATE { Instant::now() } else { due + TURN };
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }

    pub fn turn(&mut self) {
        for _ in 0..ACCEPTED_A_TURN {
            let Ok((stream, from)) = self.listener.accept() else { break };
            self.make_room_for(from.ip());
            self.accepted += 1;
            self.peers.extend(Peer::new(self.accepted, stream, from.ip()));
        }
        self.visit(|peer, relay, site| peer.read(relay, site));
        self.relay.tick();
        self.visit(|peer, relay, _| peer.write(relay));
    }

    fn visit(&mut self, serve: impl Fn(Peer, &mut Relay, &Site) -> Option<Peer>) {
        let visit = |peer: Peer| {
            let (id, peer) = (peer.id, serve(peer, &mut self.relay, &self.site));
            if peer.is_none() {
                self.relay.disconnect(id);
            }
            peer
        };
        self.peers = std::mem::take(&mut self.peers).into_iter().filter_map(visit).collect();
    }

    /// The oldest that has no seat gives way, so connections that only sit there keep nobody out.
    fn make_room_for(&mut self, address: IpAddr) {
        let strangers = (0..self.peers.len()).filter(|&place| !self.relay.is_seated(self.peers[place].id));
        let mut own = strangers.clone().filter(|&place| self.peers[place].address == address && !address.is_loopback());
        let oldest = match () {
            _ if own.clone().count() >= STRANGERS_AN_ADDRESS => own.next(),
            _ => { strangers }.next().filter(|_| self.peers.len() >= MOST_CONNECTIONS),
        };
        if let Some(place) = oldest {
            self.relay.disconnect(self.peers.remove(place).id);
        }
    }
}
