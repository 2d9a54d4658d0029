//! Which connection is in which room, and who is sent away.

use super::PeerId;
use super::allowance::Allowance;
use super::room::Room;
use crate::net::invitation::Invitation;
use crate::net::limits::{
    ADDRESSES_KEPT, HELLO_TICKS, MESSAGE_BURST, MESSAGES_A_SECOND, PIECE_BYTES, RELAY_BYTES, ROOMS_AN_ADDRESS,
    WRONG_CODE_BURST, WRONG_CODES_A_SECOND,
};
use crate::net::message::{Hello, OfNight, PROTOCOL, ToPlayer, ToRelay, game_version};
use crate::net::trouble::Refusal;
use crate::sim::TICKS_PER_SECOND;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// None of these can be taken for another. Eight of them are forty bits.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: u32 = 8;

pub struct Relay {
    rooms: BTreeMap<String, Room>,
    peers: BTreeMap<PeerId, Peer>,
    wrong_codes: BTreeMap<IpAddr, Allowance>,
    most_rooms: usize,
    random: Box<dyn FnMut() -> u64 + Send>,
    now: u64,
}

struct Peer {
    address: IpAddr,
    messages: Allowance,
    standing: Standing,
}

enum Standing {
    /// Since this tick.
    Stranger(u64),
    /// With the room's code, and the seat.
    Seated(String, usize),
    /// With its last message, until that has been sent.
    Leaving(Option<ToPlayer<'static>>),
}

impl Relay {
    /// Codes and seats are only as hard to guess as `random` is.
    pub fn new(most_rooms: usize, random: impl FnMut() -> u64 + Send + 'static) -> Self {
        let (rooms, peers, wrong_codes) = Default::default();
        Self { rooms, peers, wrong_codes, most_rooms, random: Box::new(random), now: 0 }
    }

    pub fn connect(&mut self, peer: PeerId, address: IpAddr) {
        // One household has a whole /64 to choose from.
        let address = match address.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        self.peers
            .insert(peer, Peer { address, messages: Allowance::default(), standing: Standing::Stranger(self.now) });
    }

    pub fn disconnect(&mut self, peer: PeerId) {
        self.send_away(peer, None);
        self.peers.remove(&peer);
    }

    pub fn is_seated(&self, peer: PeerId) -> bool {
        matches!(self.peers.get(&peer), Some(Peer { standing: Standing::Seated(..), .. }))
    }

    /// Whether it has been given its last message, so that its connection should be closed.
    pub fn is_done_with(&self, peer: PeerId) -> bool {
        self.peers.get(&peer).is_none_or(|peer| matches!(peer.standing, Standing::Leaving(None)))
    }

    /// Each member is still sent the rest of its night.
    pub fn close_rooms(&mut self) {
        self.most_rooms = 0;
        self.rooms.values_mut().for_each(|room| room.close(Refusal::HostLeft));
    }

    /// Charges a message to its sender's rate, whatever it holds.
    pub fn count_message(&mut self, id: PeerId) {
        let Some(Peer { messages, standing, .. }) = self.peers.get_mut(&id) else { return };
        messages.spend(self.now, MESSAGES_A_SECOND);
        if messages.is_spent(self.now, MESSAGES_A_SECOND, MESSAGE_BURST) && !matches!(standing, Standing::Leaving(_)) {
            self.send_away(id, Some(refused(Refusal::TooFast)));
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        let message = ToRelay::from_bytes(bytes);
        // A night's own length is the limit on its pieces.
        if !matches!(message, Some(ToRelay::Night(OfNight::Piece(piece))) if piece.len() == PIECE_BYTES) {
            self.count_message(id);
        }
        let Some(peer) = self.peers.get(&id) else { return };
        let outcome = match (&peer.standing, message) {
            (Standing::Leaving(_), _) => return,
            (Standing::Stranger(_), Some(ToRelay::Hello(hello))) => self.admit(id, peer.address, &hello),
            (Standing::Seated(code, seat), Some(message)) => {
                let leaves = matches!(message, ToRelay::Leave { .. });
                let is_sound = self.rooms.get_mut(code).and_then(|room| room.receive(*seat, message)).is_some();
                if leaves {
                    self.send_away(id, None);
                }
                if is_sound { Ok(()) } else { Err(refused(Refusal::Garbled)) }
            }
            _ => Err(refused(Refusal::Garbled)),
        };
        if let Err(last_word) = outcome {
            self.send_away(id, Some(last_word));
        }
    }

    /// Call it sixty times a second.
    pub fn tick(&mut self) {
        self.now += 1;
        self.rooms.values_mut().for_each(Room::tick);
        if self.rooms.values().map(Room::held_bytes).sum::<usize>() > RELAY_BYTES {
            let largest = self.rooms.values_mut().max_by_key(|room| room.held_bytes());
            largest.into_iter().for_each(|room| room.close(Refusal::RelayFull));
        }
        let finished: Vec<_> = self.rooms.extract_if(.., |_, room| room.is_finished()).collect();
        for (_, room) in finished {
            room.members().for_each(|peer| self.send_away(peer, room.why_closed().map(refused)));
        }
        if self.now.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.wrong_codes.retain(|_, allowance| !allowance.is_full(self.now, WRONG_CODES_A_SECOND));
            for peer in self.peers.values_mut() {
                if matches!(peer.standing, Standing::Stranger(since) if self.now > since + u64::from(HELLO_TICKS)) {
                    peer.standing = Standing::Leaving(None);
                }
            }
        }
    }

    /// Ask only when the connection has room for it.
    pub fn next_message(&mut self, id: PeerId) -> Option<Vec<u8>> {
        match &mut self.peers.get_mut(&id)?.standing {
            Standing::Stranger(_) => None,
            Standing::Leaving(last_word) => Some(last_word.take()?.to_bytes()),
            Standing::Seated(code, seat) => {
                let room = self.rooms.get_mut(code)?;
                let (message, why_closed) = (room.next_message(*seat), room.why_closed());
                message.or_else(|| {
                    let last_word = refused(why_closed?).to_bytes();
                    self.send_away(id, None);
                    Some(last_word)
                })
            }
        }
    }

    fn send_away(&mut self, id: PeerId, last_word: Option<ToPlayer<'static>>) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        if let Standing::Seated(code, seat) = std::mem::replace(&mut peer.standing, Standing::Leaving(last_word)) {
            self.rooms.get_mut(&code).into_iter().for_each(|room| room.unseat(seat));
        }
    }

    fn admit(&mut self, id: PeerId, address: IpAddr, hello: &Hello) -> Result<(), ToPlayer<'static>> {
        if hello.protocol != PROTOCOL {
            return Err(ToPlayer::OtherVersion(game_version()));
        }
        let returning = self.rooms.get(&hello.code).and_then(|room| room.seat_with(hello.token));
        let (code, seat) = match returning {
            Some(seat) => (hello.code.clone(), seat),
            None => self.find_seat(address, hello)?,
        };
        let room = self.rooms.get_mut(&code).ok_or(refused(Refusal::NoSuchRoom))?;
        let replaced = room.seat(seat, id, hello, &code, (self.random)().max(1));
        let changes =
            [(replaced, Standing::Leaving(Some(refused(Refusal::Replaced)))), (Some(id), Standing::Seated(code, seat))];
        for (id, standing) in changes {
            if let Some(peer) = id.and_then(|id| self.peers.get_mut(&id)) {
                peer.standing = standing;
            }
        }
        Ok(())
    }

    /// Whatever tells whether a code is in use counts as a guess at one, if it fails.
    fn find_seat(&mut self, address: IpAddr, hello: &Hello) -> Result<(String, usize), ToPlayer<'static>> {
        let is_kept = self.wrong_codes.len() < ADDRESSES_KEPT || self.wrong_codes.contains_key(&address);
        let guesses = self.wrong_codes.entry(if is_kept { address } else { Ipv4Addr::UNSPECIFIED.into() }).or_default();
        if guesses.is_spent(self.now, WRONG_CODES_A_SECOND, WRONG_CODE_BURST) {
            return Err(refused(Refusal::TooManyTries));
        }
        let opens = hello.seats > 0 && hello.token == 0;
        let room = self.rooms.get(&hello.code).filter(|_| hello.seats == 0 || opens);
        if opens && !hello.code.is_empty() || !opens && room.is_none() {
            guesses.spend(self.now, WRONG_CODES_A_SECOND);
        }
        match room {
            Some(_) if opens => Err(refused(Refusal::CodeTaken)),
            None if opens => Ok((self.open_room(address, hello).map_err(refused)?, 0)),
            None => Err(refused(Refusal::NoSuchRoom)),
            Some(room) if let Some(why) = room.why_closed() => Err(refused(why)),
            Some(room) if room.version != hello.version => Err(ToPlayer::OtherVersion(room.version.clone())),
            Some(room) => Ok((hello.code.clone(), room.free_seat().ok_or(refused(Refusal::RoomFull))?)),
        }
    }

    fn open_room(&mut self, address: IpAddr, hello: &Hello) -> Result<String, Refusal> {
        // Behind a proxy on the same machine, everyone comes from there.
        let own = self.rooms.values().filter(|room| room.opened_from == address && !address.is_loopback()).count();
        if self.rooms.len() >= self.most_rooms || own >= ROOMS_AN_ADDRESS {
            return Err(Refusal::RelayFull);
        }
        let bits = (self.random)();
        let drawn = (0..CODE_LENGTH).map(|place| char::from(CODE_LETTERS[(bits >> (5 * place)) as usize % 32]));
        let code = if hello.code.is_empty() { Ok(drawn.collect()) } else { Invitation::check_code(&hello.code) };
        let code: String = code.map_err(|_| Refusal::Garbled)?;
        if self.rooms.contains_key(&code) {
            return Err(Refusal::CodeTaken);
        }
        self.rooms.insert(code.clone(), Room::new(hello.version.clone(), address, hello.seats));
        Ok(code)
    }
}

fn refused(refusal: Refusal) -> ToPlayer<'static> {
    ToPlayer::Refused(refusal)
}
