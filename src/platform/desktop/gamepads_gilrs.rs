//! Gamepads on Windows and macOS.

use gilrs::{Axis, Button, Gilrs};
use glam::vec2;

use crate::platform::pad_state::PadState;

/// In the order of `PadButton`.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

pub struct Devices(Option<Gilrs>);

impl Devices {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn read(&mut self, mut each: impl FnMut(PadState)) {
        let Some(gilrs) = &mut self.0 else { return };
        while gilrs.next_event().is_some() {}
        for (_, pad) in gilrs.gamepads() {
            let left = vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
            let right = vec2(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
            each(PadState::new(left, right, |button| pad.is_pressed(BUTTONS[button as usize])));
        }
    }
}
