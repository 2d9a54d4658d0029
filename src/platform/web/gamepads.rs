//! The browser's Gamepad API.

use glam::vec2;

use crate::platform::pad_state::{PadId, PadState};

unsafe extern "C" {
    /// Takes a snapshot of the connected pads, and counts them.
    safe fn gamepads_poll() -> u32;
    safe fn gamepads_id(pad: u32) -> PadId;
    safe fn gamepads_axis(pad: u32, axis: u32) -> f32;
    safe fn gamepads_button(pad: u32, button: u32) -> bool;
}

pub struct Devices;

impl Devices {
    pub fn open() -> Self {
        Self
    }

    pub fn read(&mut self) -> Vec<(PadId, PadState)> {
        (0..gamepads_poll()).map(|pad| (gamepads_id(pad), state_of(pad))).collect()
    }
}

fn state_of(pad: u32) -> PadState {
    let stick = |first| vec2(gamepads_axis(pad, first), gamepads_axis(pad, first + 1));
    PadState::new(stick(0), stick(2), |button| gamepads_button(pad, button as u32))
}
