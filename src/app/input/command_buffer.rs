//! Holds what the player asks for until a tick takes it, so that play is alike at any frame rate.

use crate::sim::{Commands, Order};
use glam::Vec2;
use std::collections::VecDeque;

#[derive(Default)]
pub struct CommandBuffer {
    /// What is held down now.
    pub walk: Vec2,
    pub aim: Vec2,
    pub firing: bool,
    /// What was pressed since the last tick, even if it has been let go.
    pub stepped: Vec2,
    pub fired: bool,
    pub dashed: bool,
    /// A tick takes one order; the rest wait their turn.
    orders: VecDeque<Order>,
}

impl CommandBuffer {
    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    /// Forgets all but the aim, and the orders that have been given.
    pub fn let_go(&mut self) {
        *self = Self { aim: self.aim, orders: std::mem::take(&mut self.orders), ..Self::default() };
    }

    pub fn take(&mut self) -> Commands {
        let stepped = std::mem::take(&mut self.stepped);
        Commands {
            fire: std::mem::take(&mut self.fired) || self.firing,
            dash: std::mem::take(&mut self.dashed),
            order: self.orders.pop_front(),
            ..Commands::steering(if self.walk == Vec2::ZERO { stepped } else { self.walk }, self.aim)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::CommandBuffer;
    use crate::sim::{Commands, Order};
    use glam::Vec2;

    #[test]
    fn a_tap_between_ticks_reaches_exactly_one_tick() {
        let mut buffer = CommandBuffer { fired: true, dashed: true, stepped: Vec2::X, ..CommandBuffer::default() };
        let (first, second) = (buffer.take(), buffer.take());
        assert!(first.fire && first.dash && first.walk == [127, 0]);
        assert_eq!(second, Commands::default());
    }

    #[test]
    fn orders_given_in_one_frame_all_arrive_in_turn() {
        let mut buffer = CommandBuffer::default();
        buffer.order(Order::SelectGun(1));
        buffer.order(Order::CallWave);
        assert_eq!([(); 3].map(|()| buffer.take().order), [Some(Order::SelectGun(1)), Some(Order::CallWave), None]);
    }
}
