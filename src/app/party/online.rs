//! A party in a room: the connection, and what this player has chosen there.

use crate::app::ui::QrCode;
use crate::net::{Presence, Roster};
use crate::platform::Connection;
use crate::sim::PlayerId;

pub struct Online {
    pub connection: Connection,
    /// The invitation, once the room is open.
    pub link: Option<(String, Option<QrCode>)>,
    pub(super) warden: u8,
    pub(super) size: u8,
    /// Those two, as this connection last told the relay.
    told: Option<(u8, u8)>,
    known: Option<Roster>,
}

impl Online {
    pub fn new(connection: Connection) -> Self {
        Self { connection, link: None, warden: 0, size: 0, told: None, known: None }
    }

    pub fn poll(&mut self) {
        self.connection.poll();
        let (client, chosen) = (&mut self.connection.client, (self.warden, self.size));
        if std::mem::replace(&mut self.told, client.is_seated.then_some(chosen)) != Some(chosen) {
            client.choose(self.warden, self.size);
        }
        if let Some(link) = self.link.is_none().then(|| self.connection.invitation()).flatten().map(|it| it.to_string())
        {
            self.link = Some((link.clone(), QrCode::of(&link)));
        }
    }

    /// Who else has come or gone since the last call.
    pub fn take_news(&mut self) -> Vec<(PlayerId, Presence)> {
        let client = &self.connection.client;
        let before = (client.roster.people() > 0).then(|| self.known.replace(client.roster)).flatten();
        let changes = before.into_iter().flat_map(|before| client.roster.changes_since(before));
        changes.filter(|&(seat, _)| Some(seat) != client.seat).collect()
    }
}
