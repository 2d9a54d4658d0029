//! A [`Client`] on a WebSocket: it carries the messages, measures them, and connects again when the line breaks.

use super::host::page::page_with_relay;
use super::host::server::{Hosting, Server};
use super::host::socket::Socket;
use super::now;
use super::socket_event::SocketEvent;
use crate::net::{Client, Invitation, Role, Trouble};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);
/// The relay answers a ping every second, so this much silence is a broken line.
const SILENCE: Duration = Duration::from_secs(8);
/// It is tried again every second for this long.
const PATIENCE: Duration = Duration::from_secs(15);
/// A longer wait between polls is this game's own, as in a hidden tab, and says nothing of the line.
const LONGEST_POLL: Duration = Duration::from_millis(500);
/// What WebSocket, TCP and IP add to a message that travels alone.
const HEADER_BYTES: usize = 58;

pub struct Connection {
    pub client: Client,
    /// In the last whole second.
    pub traffic: Traffic,
    counted: Traffic,
    page: String,
    address: String,
    socket: Option<Socket>,
    /// A host's own. It comes after the socket, so that it is dropped after it.
    server: Option<Server>,
    polled_at: Duration,
    second_began: Duration,
    silent_for: Duration,
    unseated_for: Duration,
}

/// Bytes, with their headers.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub sent: usize,
    pub received: usize,
}

impl Connection {
    /// It does not wait for the answer.
    pub fn open(invitation: &Invitation, role: Role) -> Result<Self, String> {
        let mut connection = Self {
            client: Client::new(role, &invitation.code),
            traffic: Traffic::default(),
            counted: Traffic::default(),
            page: invitation.page.clone(),
            address: invitation.socket_address()?,
            socket: None,
            server: None,
            polled_at: now(),
            second_began: now(),
            silent_for: Duration::ZERO,
            unseated_for: Duration::ZERO,
        };
        connection.connect();
        Ok(connection)
    }

    /// Opens a room on this machine or, from a page, on its relay. With no code, one is drawn.
    pub fn host(hosting: &Hosting, seats: u8, code: &str) -> Result<Self, String> {
        let server = Server::for_one_room(hosting)?;
        let mut connection = Self::open(&Invitation { page: server.own_page(), code: code.into() }, Role::Host(seats))?;
        (connection.page, connection.server) = (server.page.clone(), Some(server));
        Ok(connection)
    }

    /// What a host should know of where it listens.
    pub fn describe_server(&self) -> Option<String> {
        self.server.as_ref().map(Server::describe)
    }

    /// Once the room is open.
    pub fn invitation(&self) -> Option<Invitation> {
        self.client.seat.map(|_| Invitation { page: self.page.clone(), code: self.client.code.clone() })
    }

    /// Takes in all that has come. Call it every frame.
    pub fn poll(&mut self) {
        let time = now();
        let passed = (time - std::mem::replace(&mut self.polled_at, time)).min(LONGEST_POLL);
        self.silent_for += passed;
        self.unseated_for = if self.client.is_seated { Duration::ZERO } else { self.unseated_for + passed };
        while let Some(event) = self.socket.as_mut().and_then(Socket::next_event) {
            match event {
                SocketEvent::Message(bytes) => {
                    self.counted.received += bytes.len() + HEADER_BYTES;
                    self.silent_for = Duration::ZERO;
                    self.client.receive(&bytes, time.as_millis() as u32);
                }
                SocketEvent::Closed(cause) => self.lose_socket(&cause),
            }
        }
        if self.silent_for > SILENCE && self.socket.is_some() {
            self.lose_socket("it does not answer");
        }
        if time - self.second_began >= SECOND {
            self.begin_second(time);
        }
        self.flush();
    }

    /// Sends what the client has to say, without waiting for the next poll.
    pub fn flush(&mut self) {
        while let Some((socket, bytes)) = self.socket.as_mut().zip(self.client.next_message()) {
            self.counted.sent += bytes.len() + HEADER_BYTES;
            socket.send(bytes);
        }
    }

    fn begin_second(&mut self, time: Duration) {
        let (Traffic { sent, received }, length) = (std::mem::take(&mut self.counted), time - self.second_began);
        let [sent, received] = [sent, received].map(|bytes| (bytes as f32 / length.as_secs_f32()) as usize);
        (self.traffic, self.second_began) = (Traffic { sent, received }, time);
        self.client.ping(time.as_millis() as u32);
        if self.unseated_for > PATIENCE {
            self.client.trouble.get_or_insert(Trouble::Lost);
        } else if self.socket.is_none() && self.client.trouble.is_none() {
            self.connect();
        }
    }

    fn connect(&mut self) {
        (self.socket, self.silent_for) = (Some(Socket::open(&self.address)), Duration::ZERO);
        self.client.greet();
        self.flush();
    }

    fn lose_socket(&mut self, cause: &str) {
        (self.socket, self.client.is_seated) = (None, false);
        if self.client.seat.is_none() {
            let cause = format!("no room can be reached at {}: {cause}", self.address);
            self.client.trouble.get_or_insert(Trouble::Unreachable(cause));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.client.leave();
        self.flush();
    }
}

/// To the room with this code on the relay of this page: the one that its address names, or else the one that served it.
pub fn page_invitation(code: &str) -> Option<Invitation> {
    Some(Invitation { page: page_with_relay()?, code: code.into() })
}
