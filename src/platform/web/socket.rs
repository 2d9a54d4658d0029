//! The browser's WebSocket.

use super::reply;
use crate::platform::socket_event::{MOST_UNREAD_BYTES, SocketEvent};

// SAFETY: the page only reads the bytes that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn socket_open(address: *const u8, length: usize, most_unread_bytes: usize) -> u32;
    safe fn socket_send(socket: u32, bytes: *const u8, length: usize);
    safe fn socket_next_message(socket: u32) -> i32;
    safe fn socket_why_closed(socket: u32) -> i32;
    safe fn socket_close(socket: u32);
}

pub struct Socket(u32);

impl Socket {
    pub fn open(address: &str) -> Self {
        Self(socket_open(address.as_ptr(), address.len(), MOST_UNREAD_BYTES))
    }

    pub fn send(&mut self, bytes: Vec<u8>) {
        socket_send(self.0, bytes.as_ptr(), bytes.len());
    }

    pub fn next_event(&mut self) -> Option<SocketEvent> {
        let message = reply::bytes(socket_next_message(self.0)).map(SocketEvent::Message);
        message.or_else(|| reply::text(socket_why_closed(self.0)).map(SocketEvent::Closed))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        socket_close(self.0);
    }
}
