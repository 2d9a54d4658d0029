//! All connected gamepads as one, in the layout that the web calls "standard".

use glam::Vec2;

use super::host::gamepads::Devices;
use super::pad_state::{PadButton, PadState};

/// A stick at rest reads up to about this far from its centre.
const DEAD_ZONE: f32 = 0.2;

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
    use super::past_dead_zone;
    use glam::{Vec2, vec2};

    #[test]
    fn a_stick_is_still_at_rest_and_keeps_its_direction_when_pushed() {
        assert_eq!(past_dead_zone(vec2(0.1, -0.1)), Vec2::ZERO);
        assert_eq!(past_dead_zone(Vec2::NAN), Vec2::ZERO);
        assert!(past_dead_zone(vec2(0.36, 0.48)).abs_diff_eq(vec2(0.3, 0.4), 1e-6));
        assert!(past_dead_zone(vec2(1.0, 1.0)).is_normalized());
    }
}
