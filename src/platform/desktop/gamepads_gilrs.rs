//! Gamepads on Windows and macOS.

use gilrs::{Axis, Button, Gamepad, Gilrs, GilrsBuilder, MappingSource};
use glam::vec2;

use crate::platform::pad_state::{PadId, PadState};

/// A trigger counts from a quarter of its travel, as on the other systems, until it is back at a fifth.
const PULLED: f32 = 0.25;
const LET_GO: f32 = 0.2;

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
        Self(GilrsBuilder::new().set_axis_to_btn(PULLED, LET_GO).build().ok())
    }

    pub fn read(&mut self) -> Vec<(PadId, PadState)> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().filter(|(_, pad)| is_gamepad(pad)).map(|(id, pad)| (id.into(), state_of(&pad))).collect()
    }
}

/// Wheels, pedals and joysticks are listed too, with axes that rest far from the centre. A gamepad is in SDL's list,
/// or else Windows itself calls it one, which gilrs shows by a UUID of zeroes.
fn is_gamepad(pad: &Gamepad) -> bool {
    pad.mapping_source() == MappingSource::SdlMappings || cfg!(windows) && pad.uuid() == [0; 16]
}

fn state_of(pad: &Gamepad) -> PadState {
    let left = vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
    let right = vec2(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
    PadState::new(left, right, |button| pad.is_pressed(BUTTONS[button as usize]))
}
