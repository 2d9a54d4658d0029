//! Turns the window's events and the gamepads' state into [`Input`].

use super::{Control, Device, Input};
use crate::platform::{Focus, Gamepad, PadButton};
use glam::{Vec2, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// A trackpad sends a stream of small turns, which count as one notch in this many seconds.
const WHEEL_REST: f32 = 0.12;

pub struct Devices {
    subscriber: usize,
    gamepad: Gamepad,
    focus: Focus,
    wheel_rest: f32,
}

impl Devices {
    /// Needs the window to be open.
    pub fn open() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            gamepad: Gamepad::open(),
            focus: Focus::watch(),
            wheel_rest: 0.0,
        }
    }

    pub fn read(&mut self, input: &mut Input, dt: f32) {
        input.start_frame(dt);
        self.wheel_rest -= dt;
        let dpi = macroquad::window::screen_dpi_scale();
        repeat_all_miniquad_input(&mut Listener { input, dpi, wheel_rest: &mut self.wheel_rest }, self.subscriber);
        // A button let go outside the window sends no event.
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            if !macroquad::input::is_mouse_button_down(button) {
                input.release(Control::Mouse(button));
            }
        }
        self.read_gamepad(input);
        if self.focus.was_lost() {
            input.lose_focus();
        }
        input.finish_frame(dt);
    }

    fn read_gamepad(&mut self, input: &mut Input) {
        self.gamepad.poll();
        for button in PadButton::ALL {
            if self.gamepad.was_pressed(button) {
                input.press(Control::Pad(button));
            } else if !self.gamepad.is_down(button) {
                input.release(Control::Pad(button));
            }
        }
        (input.left_stick, input.right_stick) = (self.gamepad.left_stick(), self.gamepad.right_stick());
        if input.left_stick.length().max(input.right_stick.length()) > 0.3 {
            input.device = Device::Gamepad;
        }
    }
}

/// Events come in the display's own pixels; everything after this is in logical ones.
fn logical(x: f32, y: f32, dpi: f32) -> Vec2 {
    vec2(x, y) / dpi
}

struct Listener<'a> {
    input: &'a mut Input,
    dpi: f32,
    wheel_rest: &'a mut f32,
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, repeat: bool) {
        if !repeat {
            self.input.press(Control::Key(key));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.input.release(Control::Key(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.move_mouse(logical(x, y, self.dpi));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.input.press(Control::Mouse(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.input.release(Control::Mouse(button));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 && *self.wheel_rest <= 0.0 {
            *self.wheel_rest = WHEEL_REST;
            let notch = if y > 0.0 { Control::WheelUp } else { Control::WheelDown };
            self.input.press(notch);
            self.input.release(notch);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        let at = logical(x, y, self.dpi);
        self.input.device = Device::Touch;
        match phase {
            TouchPhase::Started => self.input.put_down(Some(finger), at),
            TouchPhase::Cancelled => self.input.pointers.retain(|pointer| pointer.finger != Some(finger)),
            TouchPhase::Moved | TouchPhase::Ended => {
                if let Some(pointer) = self.input.pointer(Some(finger)) {
                    (pointer.at, pointer.ended) = (at, phase == TouchPhase::Ended);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Listener;
    use crate::app::input::Input;
    use glam::vec2;
    use macroquad::miniquad::EventHandler;
    use macroquad::miniquad::TouchPhase;

    #[test]
    fn mouse_and_finger_land_on_the_same_logical_pixel_at_any_density() {
        for dpi in [1.0, 1.5, 2.0] {
            let mut input = Input::default();
            let mut listener = Listener { input: &mut input, dpi, wheel_rest: &mut 0.0 };
            listener.mouse_motion_event(200.0 * dpi, 100.0 * dpi);
            listener.touch_event(TouchPhase::Started, 7, 200.0 * dpi, 100.0 * dpi);
            assert_eq!(input.mouse, Some(vec2(200.0, 100.0)));
            assert_eq!(input.pointers[0].at, vec2(200.0, 100.0));
        }
    }
}
