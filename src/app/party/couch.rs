//! A party at one screen: which device has which seat.

use crate::app::input::{Hand, Input};
use crate::net::SEATS;
use crate::sim::PlayerId;

pub struct Couch {
    pub hands: [Option<Hand>; SEATS],
    pub(super) wardens: [u8; SEATS],
    pub(super) size: u8,
}

impl Couch {
    pub fn new(first: Hand, size: u8) -> Self {
        Self { hands: std::array::from_fn(|seat| (seat == 0).then_some(first)), wardens: [0; SEATS], size }
    }

    /// Gives one of the first `seats` to each device that has none and presses something. Returns who has joined.
    pub fn admit(&mut self, input: &mut Input, seats: usize) -> Vec<PlayerId> {
        let mut joined = Vec::new();
        for hand in input.hands_raised() {
            if let Some(seat) = self.hands[..seats].iter().position(Option::is_none).filter(|_| !self.has(hand)) {
                self.hands[seat] = Some(hand);
                joined.push(PlayerId(seat as u8));
            }
        }
        if !joined.is_empty() {
            input.spend_presses();
        }
        joined
    }

    /// Frees the seat of each gamepad that has been unplugged. Returns who has gone.
    pub fn drop_unplugged(&mut self, input: &Input) -> Vec<PlayerId> {
        let gone = (0..)
            .zip(&mut self.hands)
            .filter_map(|(seat, hand)| hand.take_if(|hand| !input.has(*hand)).map(|_| PlayerId(seat)));
        gone.collect()
    }

    /// Frees the seat of one who presses "back", unless nobody would be left.
    pub fn let_out(&mut self, input: &mut Input) {
        let leaves =
            |hand: &Option<Hand>| hand.and_then(|hand| input.with_hand(hand, |own| own.menu.back)) == Some(true);
        if let Some(seat) = self.hands.iter().position(leaves).filter(|_| self.hands.iter().flatten().count() > 1) {
            self.hands[seat] = None;
            input.spend_presses();
        }
    }

    fn has(&self, hand: Hand) -> bool {
        self.hands.contains(&Some(hand))
    }
}
