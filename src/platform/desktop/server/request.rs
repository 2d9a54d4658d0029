//! Answers an HTTP request: with a file of the site, or by turning the connection into a WebSocket.

use super::site::{Site, refusal};
use std::sync::Arc;
use tungstenite::handshake::derive_accept_key;

pub const MOST_BYTES: usize = 8 << 10;

pub struct Answer {
    pub bytes: Arc<[u8]>,
    pub upgrades: bool,
}

/// `None` while the request is not yet whole.
pub fn answer(bytes: &[u8], site: &Site) -> Option<Answer> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let parsed = request.parse(bytes);
    let key = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("Sec-WebSocket-Key"));
    let bytes = match (parsed, key) {
        (Ok(httparse::Status::Partial), _) if bytes.len() < MOST_BYTES => return None,
        (Ok(httparse::Status::Partial) | Err(_), _) => refusal("400 Bad Request", "That is no request."),
        _ if request.method != Some("GET") => refusal("405 Method Not Allowed", "Only GET is served."),
        (_, Some(key)) => {
            let head = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n";
            let head = format!("{head}Sec-WebSocket-Accept: {}\r\n\r\n", derive_accept_key(key.value));
            return Some(Answer { bytes: head.as_bytes().into(), upgrades: true });
        }
        (_, None) => site.answer(request.path.unwrap_or_default()),
    };
    Some(Answer { bytes, upgrades: false })
}
