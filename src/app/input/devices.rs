//! Turns the window's events and the gamepads' state into [`Input`].

use super::{Control, Device, Input};
use crate::platform::{Focus, Gamepad, Pad, PadButton, is_button_held, number_key};
use glam::{Vec2, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// A trackpad sends a stream of small turns, which count as one notch in this many seconds.
const WHEEL_REST: f32 = 0.12;

pub struct Devices {
    subscriber: usize,
    gamepad: Gamepad,
    focus: Focus,
    memory: Memory,
}

/// What the events so far mean for the next.
#[derive(Default)]
struct Memory {
    wheel_rest: f32,
    /// Each key that is down, as the window calls it and as the game does.
    keys: Vec<(KeyCode, KeyCode)>,
    /// X11 sends a key's character just before the key.
    typed: Option<char>,
}

impl Devices {
    /// Needs the window to be open.
    pub fn open() -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            gamepad: Gamepad::open(),
            focus: Focus::watch(),
            memory: Memory::default(),
        }
    }

    pub fn read(&mut self, input: &mut Input, dt: f32) {
        input.start_frame(dt);
        self.memory.wheel_rest -= dt;
        let dpi = macroquad::window::screen_dpi_scale();
        let mut listener = Listener { input, dpi, memory: &mut self.memory, is_button_held };
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        // A button let go outside the window sends no event.
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            let is_down = input.down.contains(&Control::Mouse(button))
                || button == MouseButton::Left && input.pointer(None).is_some();
            if is_down && !is_button_held(button) {
                input.release(Control::Mouse(button));
            }
        }
        // Also without focus, so that a button that is held when it returns is no press.
        self.gamepad.poll();
        if self.focus.was_lost() {
            input.lose_focus();
        }
        let (Gamepad { all, each, .. }, is_heard) = (&self.gamepad, self.focus.is_held());
        input.focus_lost |= is_heard && self.gamepad.was_unplugged() && input.device == Device::Gamepad;
        input.pads.retain(|(id, _)| each.iter().any(|(other, _)| other == id));
        each.iter().for_each(|(id, pad)| read_pad(input.pad(*id), pad, is_heard));
        read_pad(input, all, is_heard);
        input.finish_frame(dt);
    }
}

fn read_pad(input: &mut Input, pad: &Pad, is_heard: bool) {
    if !is_heard {
        (input.left_stick, input.right_stick) = (Vec2::ZERO, Vec2::ZERO);
        return;
    }
    for button in PadButton::ALL {
        if pad.was_pressed(button) {
            input.press(Control::Pad(button));
        } else if !pad.is_down(button) {
            input.release(Control::Pad(button));
        }
    }
    (input.left_stick, input.right_stick) = (pad.left_stick(), pad.right_stick());
    if input.left_stick.length().max(input.right_stick.length()) > 0.3 {
        input.device = Device::Gamepad;
    }
}

/// Events come in the display's own pixels; everything after this is in logical ones.
fn logical(x: f32, y: f32, dpi: f32) -> Vec2 {
    vec2(x, y) / dpi
}

struct Listener<'a> {
    input: &'a mut Input,
    dpi: f32,
    memory: &'a mut Memory,
    is_button_held: fn(MouseButton) -> bool,
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.memory.typed = Some(character);
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        let meant = self.memory.typed.take().and_then(|typed| number_key(key, typed)).unwrap_or(key);
        let is_new = !self.memory.keys.contains(&(key, meant));
        if is_new {
            self.memory.keys.push((key, meant));
        }
        // On X11, a key that was let go in another window is said to repeat when it is next pressed.
        if is_new || !repeat {
            self.input.press(Control::Key(meant));
        }
        // A Mac sends no release for a key that goes up under Command.
        if held.logo && cfg!(target_os = "macos") {
            self.key_up_event(key, held);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        for (_, meant) in self.memory.keys.extract_if(.., |(down, _)| *down == key) {
            self.input.release(Control::Key(meant));
        }
    }

    fn window_minimized_event(&mut self) {
        self.memory.keys.clear();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.move_mouse(logical(x, y, self.dpi));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input.release(Control::Mouse(button));
        self.mouse_motion_event(x, y);
        self.input.press(Control::Mouse(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        // macroquad also sends this when the mouse comes back into the window with the button down.
        if !(self.is_button_held)(button) {
            self.input.release(Control::Mouse(button));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 && self.memory.wheel_rest <= 0.0 {
            self.memory.wheel_rest = WHEEL_REST;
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
    use super::{Listener, Memory};
    use crate::app::input::{Control, Input};
    use glam::vec2;
    use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

    /// The left button is down at the end of the frame.
    fn after(dpi: f32, events: impl FnOnce(&mut Listener)) -> Input {
        let mut input = Input::default();
        let is_button_held = |button| button == MouseButton::Left;
        events(&mut Listener { input: &mut input, dpi, memory: &mut Memory::default(), is_button_held });
        input
    }

    #[test]
    fn mouse_and_finger_land_on_the_same_logical_pixel_at_any_density() {
        for dpi in [1.0, 1.5, 2.0] {
            let input = after(dpi, |listener| {
                listener.mouse_motion_event(200.0 * dpi, 100.0 * dpi);
                listener.touch_event(TouchPhase::Started, 7, 200.0 * dpi, 100.0 * dpi);
            });
            assert_eq!(input.mouse, Some(vec2(200.0, 100.0)));
            assert_eq!(input.pointers[0].at, vec2(200.0, 100.0));
        }
    }

    #[test]
    fn a_key_held_through_a_loss_of_focus_keeps_its_next_press_and_repeats_press_nothing() {
        let input = after(1.0, |listener| {
            listener.key_down_event(KeyCode::W, KeyMods::default(), false);
            listener.key_down_event(KeyCode::W, KeyMods::default(), true);
            listener.window_minimized_event();
            listener.key_down_event(KeyCode::W, KeyMods::default(), true);
            listener.key_down_event(KeyCode::W, KeyMods::default(), true);
        });
        assert_eq!(input.pressed, [Control::Key(KeyCode::W); 2]);
    }

    #[test]
    fn a_button_that_is_still_held_is_not_let_go_by_coming_back_into_the_window() {
        let input = after(1.0, |listener| {
            for button in [MouseButton::Left, MouseButton::Right] {
                listener.mouse_button_down_event(button, 0.0, 0.0);
                listener.mouse_button_up_event(button, 0.0, 0.0);
            }
        });
        assert_eq!(input.down, [Control::Mouse(MouseButton::Left)]);
    }
}
