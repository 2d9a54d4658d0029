//! One player's inputs, waiting for their steps. It waits for nobody, and delivers a dash or an order exactly once.
//!
//! A late input leaves a gap, and so everything after it waits a step longer: the queue grows to fit the jitter. What it
//! has not needed for a second it gives back, by merging two inputs into one.

use crate::net::limits::{AWAY_TICKS, QUEUED_INPUTS, QUEUED_ORDERS, REPEAT_TICKS};
use crate::sim::{Commands, Order, TICKS_PER_SECOND};
use std::collections::VecDeque;

pub struct Inbox {
    inputs: VecDeque<Commands>,
    orders: VecDeque<Order>,
    last: Commands,
    /// Steps since one had an input.
    late: u32,
    /// The shortest that the queue has been since it was last trimmed, and the steps since then.
    shortest: usize,
    age: u32,
    /// How many of this connection's inputs have left the queue.
    pub taken: u32,
}

impl Inbox {
    pub fn new(aim: u16) -> Self {
        let last = Commands { aim, ..Commands::default() };
        Self { inputs: VecDeque::new(), orders: VecDeque::new(), last, late: AWAY_TICKS, shortest: 0, age: 0, taken: 0 }
    }

    /// For a night that is starting, in which the player has yet to be late.
    pub fn restart(&mut self) {
        *self = Self { late: REPEAT_TICKS, taken: self.taken.wrapping_add(self.inputs.len() as u32), ..Self::new(0) };
    }

    pub fn aim(&self) -> u16 {
        self.last.aim
    }

    pub fn push(&mut self, commands: Commands) {
        self.inputs.push_back(Commands { away: false, ..commands });
        if self.inputs.len() > QUEUED_INPUTS {
            self.merge(QUEUED_INPUTS / 2);
        }
    }

    pub fn next_step(&mut self) -> Commands {
        self.age += 1;
        self.shortest = self.shortest.min(self.inputs.len());
        if self.age == TICKS_PER_SECOND {
            self.merge(self.shortest / 2);
            (self.shortest, self.age) = (usize::MAX, 0);
        }
        let commands = match self.pop() {
            Some(input) => {
                (self.last, self.late) = (Commands { dash: false, ..input }, 0);
                input
            }
            None => {
                self.late = self.late.saturating_add(1);
                let still = Commands { aim: self.last.aim, away: self.late > AWAY_TICKS, ..Commands::default() };
                if self.late <= REPEAT_TICKS { self.last } else { still }
            }
        };
        Commands { order: self.orders.pop_front(), ..commands }
    }

    /// Its order goes into their own queue.
    fn pop(&mut self) -> Option<Commands> {
        let input = self.inputs.pop_front()?;
        self.taken = self.taken.wrapping_add(1);
        self.orders.extend(input.order.filter(|_| self.orders.len() < QUEUED_ORDERS));
        Some(input)
    }

    /// Folds this many of the oldest into the one after them, which must be there.
    fn merge(&mut self, count: usize) {
        for _ in 0..count {
            if let Some((old, next)) = self.pop().zip(self.inputs.front_mut()) {
                (next.dash, next.fire) = (next.dash || old.dash, next.fire || old.fire);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{AWAY_TICKS, Commands, Inbox, Order, QUEUED_INPUTS, REPEAT_TICKS};

    const WALKING: Commands = Commands { walk: [127, 0], aim: 9, away: false, ..Commands::AWAY };

    #[test]
    fn a_late_player_walks_on_briefly_then_stands_and_then_is_away() {
        let mut inbox = Inbox::new(0);
        inbox.push(Commands { dash: true, order: Some(Order::CallWave), ..WALKING });
        let steps: Vec<_> = (0..=AWAY_TICKS + 1).map(|_| inbox.next_step()).collect();
        assert_eq!(steps[1..=REPEAT_TICKS as usize], [WALKING; REPEAT_TICKS as usize]);
        assert_eq!(steps[REPEAT_TICKS as usize + 1], Commands { walk: [0, 0], ..WALKING });
        assert_eq!(steps.last(), Some(&Commands { aim: 9, ..Commands::AWAY }));
        assert!(steps[0].dash && steps[0].order.is_some());
    }

    #[test]
    fn after_a_stall_the_queue_shrinks_and_no_dash_or_order_is_lost_or_doubled() {
        let mut inbox = Inbox::new(0);
        for tick in 0..200 {
            inbox.push(Commands {
                dash: tick == 3,
                order: (tick % 50 == 0).then_some(Order::SelectGun(tick)),
                ..WALKING
            });
            assert!(inbox.inputs.len() <= QUEUED_INPUTS);
        }
        let mut step = || {
            inbox.push(WALKING);
            inbox.next_step()
        };
        let steps: Vec<_> = (0..400).map(|_| step()).collect();
        assert_eq!(Vec::from_iter(steps.iter().filter_map(|it| it.order)), [0, 50, 100, 150].map(Order::SelectGun));
        assert_eq!((steps.iter().filter(|it| it.dash).count(), inbox.inputs.len(), inbox.taken), (1, 0, 600));
    }
}
