//! The buttons and sticks of one gamepad, which each host fills in from its own driver.

use glam::Vec2;

/// Tells a pad from the others for as long as it is plugged in.
pub type PadId = usize;

/// Face buttons are named by place: `South` is A on an Xbox pad and the cross on a PlayStation's.
/// The order is that of the web's standard mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    pub const ALL: [Self; 16] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Select,
        Self::Start,
        Self::LeftStick,
        Self::RightStick,
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
    ];

    pub(super) fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One pad as its driver reports it. Sticks run from -1 to 1, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PadState {
    pub buttons: u16,
    pub left: Vec2,
    pub right: Vec2,
}

impl PadState {
    pub(super) fn new(left: Vec2, right: Vec2, is_down: impl Fn(PadButton) -> bool) -> Self {
        let buttons = PadButton::ALL.into_iter().filter(|&button| is_down(button)).map(PadButton::bit).sum();
        Self { buttons, left, right }
    }

    pub(super) fn merged(self, other: Self) -> Self {
        let further = |a: Vec2, b: Vec2| if b.length_squared() > a.length_squared() { b } else { a };
        Self {
            buttons: self.buttons | other.buttons,
            left: further(self.left, other.left),
            right: further(self.right, other.right),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{PadButton, PadState};
    use glam::{Vec2, vec2};

    #[test]
    fn an_idle_second_pad_hides_nothing_of_the_first() {
        let held = PadState::new(vec2(0.0, -1.0), Vec2::ZERO, |button| button == PadButton::Right);
        let idle = PadState::new(vec2(0.05, 0.0), Vec2::ZERO, |_| false);
        assert_eq!(held.buttons, 1 << 15);
        assert_eq!(held.merged(idle), held);
        assert_eq!(idle.merged(held), held);
    }
}
