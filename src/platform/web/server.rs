//! A page cannot listen, so it hosts through a relay: the one that its address names, or else the one that served it.

use super::page::page_with_relay;

#[derive(Clone, Default)]
pub struct Hosting {}

pub struct Server {
    /// The address that an invitation begins with.
    pub page: String,
}

impl Server {
    pub fn for_one_room(_: &Hosting) -> Result<Self, String> {
        Ok(Self { page: page_with_relay().unwrap_or_default() })
    }

    /// The same, for the host's own connection.
    pub fn own_page(&self) -> String {
        self.page.clone()
    }

    /// What the host should know of it.
    pub fn describe(&self) -> String {
        "Keep this page open: the room closes with it.".into()
    }
}
