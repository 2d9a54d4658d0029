//! Keyboard, mouse, gamepad and touch, gathered once a frame, and the bindings that turn them into actions.

mod aim_assist;
mod bindings;
mod command_buffer;
mod control;
mod devices;
mod hands;
mod menu;
mod state;
mod touch_sticks;

pub use aim_assist::assisted;
pub use bindings::{Action, Bindings, Controls, PAD_SLOT};
pub use command_buffer::CommandBuffer;
pub use control::Control;
pub use devices::Devices;
pub use hands::Hand;
pub use menu::MenuInput;
pub use state::{DOUBLE_CLICK, Device, Input, Pointer};
pub use touch_sticks::{STICK_REACH, TouchSticks};
