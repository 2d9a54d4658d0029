//! What a WebSocket has to tell, on either host.

/// A socket is closed once this many bytes wait unread, as they do behind a hidden tab. Each message counts for 64 more.
pub const MOST_UNREAD_BYTES: usize = 64 << 20;

pub enum SocketEvent {
    Message(Vec<u8>),
    /// With the cause. Nothing follows it.
    Closed(String),
}
