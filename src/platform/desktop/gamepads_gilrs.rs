//! Gamepads on Windows and macOS.

use gilrs::{Axis, Button, Gilrs};
use glam::vec2;

use crate::platform::gamepad::PadState;

/// In the order of `PadButton`.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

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
