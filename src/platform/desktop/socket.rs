//! A WebSocket to a relay. It has a thread of its own, so that no frame waits for it and pings are answered without one.

use crate::net::limits::MESSAGE_BYTES;
use crate::platform::socket_event::{MOST_UNREAD_BYTES, SocketEvent};
use std::error::Error;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

const CONNECTING: Duration = Duration::from_secs(5);
/// What is sent goes at once, and what has come is looked for this often.
const POLL: Duration = Duration::from_millis(2);
/// For the last message to leave.
const PARTING: Duration = Duration::from_millis(200);

pub struct Socket {
    outgoing: Option<Sender<Vec<u8>>>,
    events: Receiver<SocketEvent>,
    unread: Arc<AtomicUsize>,
}

impl Socket {
    /// What is sent before it has connected waits for that.
    pub fn open(address: &str) -> Self {
        let ((outgoing, to_send), (to_tell, events), unread) = (channel(), channel(), Arc::default());
        let (address, counter) = (address.to_owned(), Arc::clone(&unread));
        std::thread::spawn(move || {
            if let Err(cause) = connect(&address).and_then(|socket| carry(socket, &to_send, &to_tell, &counter)) {
                let _ = to_tell.send(SocketEvent::Closed(cause.to_string()));
            }
        });
        Self { outgoing: Some(outgoing), events, unread }
    }

    pub fn send(&mut self, bytes: Vec<u8>) {
        // If the thread has ended, it has said why.
        let _ = self.outgoing.as_ref().map(|outgoing| outgoing.send(bytes));
    }

    pub fn next_event(&mut self) -> Option<SocketEvent> {
        let event = self.events.try_recv().ok()?;
        if let SocketEvent::Message(bytes) = &event {
            self.unread.fetch_sub(weight(bytes), Relaxed);
        }
        Some(event)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outgoing = None;
        let until = Instant::now() + PARTING;
        while self.events.recv_timeout(until.saturating_duration_since(Instant::now())).is_ok() {}
    }
}

pub(super) fn config() -> WebSocketConfig {
    let most = Some(MESSAGE_BYTES);
    WebSocketConfig::default().read_buffer_size(4096).max_message_size(most).max_frame_size(most)
}

/// For a socket that does not block: `None` is "not yet".
pub(super) fn unless_blocked<T>(result: tungstenite::Result<T>) -> tungstenite::Result<Option<T>> {
    match result {
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        other => other.map(Some),
    }
}

fn weight(message: &[u8]) -> usize {
    message.len() + 64
}

fn connect(address: &str) -> Result<WebSocket<TcpStream>, Box<dyn Error>> {
    let request = address.into_client_request()?;
    let uri = request.uri();
    if uri.scheme_str() != Some("ws") {
        return Err("the desktop game has no TLS, so open that link in a browser".into());
    }
    let mut stream = Err(ErrorKind::AddrNotAvailable.into());
    for address in format!("{}:{}", uri.host().unwrap_or_default(), uri.port_u16().unwrap_or(80)).to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECTING));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECTING))?;
    let (socket, _) =
        client_with_config(request, stream, Some(config())).map_err(|_| "what answers there is no relay")?;
    socket.get_ref().set_nonblocking(true)?;
    Ok(socket)
}

fn carry(
    mut socket: WebSocket<TcpStream>,
    to_send: &Receiver<Vec<u8>>,
    to_tell: &Sender<SocketEvent>,
    unread: &AtomicUsize,
) -> Result<(), Box<dyn Error>> {
    loop {
        // A failed write is left for the read to report, so that the relay's last word is still heard.
        match to_send.recv_timeout(POLL) {
            Ok(bytes) => drop(socket.write(Message::binary(bytes))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(socket.close(None)?),
        }
        drop(socket.flush());
        while let Some(message) = unless_blocked(socket.read())? {
            if let Message::Binary(bytes) = message {
                if unread.fetch_add(weight(&bytes), Relaxed) > MOST_UNREAD_BYTES {
                    return Err("too much has come that was not read".into());
                }
                to_tell.send(SocketEvent::Message(bytes.into()))?;
            }
        }
    }
}
