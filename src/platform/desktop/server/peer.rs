//! One connection, from its request to its close. It never blocks, and each turn moves a bounded number of bytes.

use super::request::{self, Answer};
use super::site::Site;
use crate::net::{PeerId, Relay};
use crate::platform::desktop::socket::{config, unless_blocked};
use crate::sim::TICKS_PER_SECOND as SECOND;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, TcpStream};
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

/// In turns, of which there is one a tick.
const REQUEST_TURNS: u32 = 5 * SECOND;
const SILENT_TURNS: u32 = 30 * SECOND;
/// A browser answers these even for a hidden tab.
const PING_TURNS: u32 = 5 * SECOND;
const CLOSING_TURNS: u32 = 2 * SECOND;
const BYTES_A_TURN: usize = 64 << 10;
const STRANGERS_BYTES_A_TURN: usize = 1 << 10;
const FILE_BYTES_A_TURN: usize = 256 << 10;

pub struct Peer {
    pub id: PeerId,
    pub address: IpAddr,
    stage: Stage,
    /// Turns since the stage began or, where it may last, since it last got anywhere.
    waited: u32,
}

enum Stage {
    Asking(TcpStream, Vec<u8>),
    /// With the bytes sent so far.
    Answered(TcpStream, Answer, usize),
    Open(Box<WebSocket<Metered>>),
    /// It is read to its end, or the system would throw away what it has yet to deliver.
    Closing(Box<WebSocket<Metered>>),
}

/// Reads only so much in a turn, however the bytes are framed.
struct Metered {
    stream: TcpStream,
    bytes_left: usize,
}

impl Peer {
    pub fn new(id: PeerId, stream: TcpStream, address: IpAddr) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self { id, address, stage: Stage::Asking(stream, Vec::new()), waited: 0 })
    }

    pub fn is_player(&self) -> bool {
        matches!(self.stage, Stage::Open(_) | Stage::Closing(_))
    }

    /// The first half of a turn. `None` once the connection is over.
    pub fn read(mut self, relay: &mut Relay, site: &Site) -> Option<Self> {
        self.waited += 1;
        let limit = match &mut self.stage {
            Stage::Asking(stream, asked) => {
                let room = (request::MOST_BYTES - asked.len()) as u64;
                let is_open = stream.take(room).read_to_end(asked).is_err_and(|it| it.kind() == ErrorKind::WouldBlock);
                match (request::answer(asked, site), self.stage) {
                    (Some(answer), Stage::Asking(stream, _)) => self.stage = Stage::Answered(stream, answer, 0),
                    (_, stage) => self.stage = is_open.then_some(stage)?,
                }
                REQUEST_TURNS
            }
            Stage::Answered(..) => SILENT_TURNS,
            Stage::Open(socket) => {
                socket.get_mut().bytes_left =
                    if relay.is_seated(self.id) { BYTES_A_TURN } else { STRANGERS_BYTES_A_TURN };
                while let Some(message) = unless_blocked(socket.read()).ok()? {
                    match message {
                        Message::Close(_) => return None,
                        Message::Ping(_) | Message::Pong(_) => relay.count_message(self.id),
                        other => relay.receive(self.id, &other.into_data()),
                    }
                    self.waited = 0;
                }
                SILENT_TURNS
            }
            Stage::Closing(socket) => {
                socket.get_mut().bytes_left = STRANGERS_BYTES_A_TURN;
                while unless_blocked(socket.read()).ok()?.is_some() {}
                CLOSING_TURNS
            }
        };
        (self.waited < limit).then_some(self)
    }

    /// The second half.
    pub fn write(self, relay: &mut Relay) -> Option<Self> {
        let Self { id, address, stage, mut waited } = self;
        let stage = match stage {
            Stage::Answered(mut stream, answer, sent) => {
                let rest = &answer.bytes[sent..];
                let more = match stream.write(&rest[..rest.len().min(FILE_BYTES_A_TURN)]) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                    written => written.inspect(|_| waited = 0).ok()?,
                };
                if more < rest.len() {
                    Stage::Answered(stream, answer, sent + more)
                } else {
                    answer.upgrades.then(|| relay.connect(id, address))?;
                    let stream = Metered { stream, bytes_left: 0 };
                    Stage::Open(Box::new(WebSocket::from_raw_socket(stream, Role::Server, Some(config()))))
                }
            }
            Stage::Open(mut socket) => {
                send(&mut socket, relay, id, waited > 0 && waited.is_multiple_of(PING_TURNS)).ok()?;
                if relay.is_done_with(id) {
                    waited = 0;
                    unless_blocked(socket.close(None)).ok()?;
                    Stage::Closing(socket)
                } else {
                    Stage::Open(socket)
                }
            }
            other => other,
        };
        Some(Self { id, address, stage, waited })
    }
}

/// Asks the relay for more only once the last turn's bytes have gone.
fn send(socket: &mut WebSocket<Metered>, relay: &mut Relay, id: PeerId, pings: bool) -> tungstenite::Result<()> {
    let mut room = unless_blocked(socket.flush())?.map_or(0, |()| BYTES_A_TURN);
    while let Some(bytes) = (room > 0).then(|| relay.next_message(id)).flatten() {
        room = room.saturating_sub(bytes.len());
        unless_blocked(socket.write(Message::binary(bytes)))?;
    }
    if pings {
        unless_blocked(socket.write(Message::Ping(Default::default())))?;
    }
    unless_blocked(socket.flush()).map(drop)
}

impl Read for Metered {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let most = into.len().min(self.bytes_left);
        if most == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        // A read that comes back short has emptied the socket, and saves asking again.
        self.stream
            .read(&mut into[..most])
            .inspect(|&read| self.bytes_left = if read < most { 0 } else { self.bytes_left - read })
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
