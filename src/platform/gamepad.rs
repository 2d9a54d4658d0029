//! All connected gamepads as one, in the layout that the web calls "standard".

use glam::Vec2;

use super::host::gamepads::Devices;

/// A stick at rest reads up to about this far from its centre.
const DEAD_ZONE: f32 = 0.2;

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
    pub const ALL: [Self; 16] = {
        use PadButton::*;
        [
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
        ]
    };

    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One pad as its driver reports it. Sticks run from -1 to 1, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PadState {
    buttons: u16,
    left: Vec2,
    right: Vec2,
}

impl PadState {
    pub(super) fn new(left: Vec2, right: Vec2, is_down: impl Fn(PadButton) -> bool) -> Self {
        let buttons = PadButton::ALL.into_iter().filter(|&button| is_down(button)).map(PadButton::bit).sum();
        Self { buttons, left, right }
    }

    fn merged(self, other: Self) -> Self {
        let further = |a: Vec2, b: Vec2| if b.length_squared() > a.length_squared() { b } else { a };
        Self {
            buttons: self.buttons | other.buttons,
            left: further(self.left, other.left),
            right: further(self.right, other.right),
        }
    }
}

pub struct Gamepad {
    devices: Devices,
    state: PadState,
    buttons_before: u16,
}

impl Gamepad {
    /// Pads may come and go at any time after this.
    pub fn open() -> Self {
        Self { devices: Devices::open(), state: PadState::default(), buttons_before: 0 }
    }

    /// Reads the pads. Call it once a frame.
    pub fn poll(&mut self) {
        self.buttons_before = self.state.buttons;
        self.state = PadState::default();
        self.devices.read(|pad| self.state = self.state.merged(pad));
    }

    pub fn is_down(&self, button: PadButton) -> bool {
        self.state.buttons & button.bit() != 0
    }

    /// Whether the button went down between the last two polls.
    pub fn was_pressed(&self, button: PadButton) -> bool {
        self.state.buttons & !self.buttons_before & button.bit() != 0
    }

    /// At most 1 long, with y down, and exactly zero at rest.
    pub fn left_stick(&self) -> Vec2 {
        past_dead_zone(self.state.left)
    }

    pub fn right_stick(&self) -> Vec2 {
        past_dead_zone(self.state.right)
    }
}

/// The zone is round and what is left is stretched, so that aim neither snaps to the axes nor jumps at the edge.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    let push = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    if push > 0.0 { stick.normalize_or_zero() * push.min(1.0) } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn a_stick_is_still_at_rest_and_keeps_its_direction_when_pushed() {
        assert_eq!(past_dead_zone(vec2(0.1, -0.1)), Vec2::ZERO);
        assert_eq!(past_dead_zone(Vec2::NAN), Vec2::ZERO);
        assert!(past_dead_zone(vec2(0.36, 0.48)).abs_diff_eq(vec2(0.3, 0.4), 1e-6));
        assert!(past_dead_zone(vec2(1.0, 1.0)).is_normalized());
    }

    #[test]
    fn an_idle_second_pad_hides_nothing_of_the_first() {
        let held = PadState::new(vec2(0.0, -1.0), Vec2::ZERO, |button| button == PadButton::Right);
        let idle = PadState::new(vec2(0.05, 0.0), Vec2::ZERO, |_| false);
        assert_eq!(held.buttons, 1 << 15);
        assert_eq!(held.merged(idle), held);
        assert_eq!(idle.merged(held), held);
    }
}
