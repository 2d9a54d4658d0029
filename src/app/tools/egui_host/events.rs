//! Hands the window's events to egui.

use super::keyboard::{KeyEvent, System};
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// The points that panels scroll by for one notch of the wheel.
pub const POINTS_A_NOTCH: f32 = 40.0;
/// What miniquad reports for one.
const NOTCH: f32 = match System::THIS {
    System::X11 => 1.0,
    System::Windows => 120.0,
    System::Web => 100.0,
    // It reports points, for a trackpad and a wheel alike.
    System::Mac => POINTS_A_NOTCH,
};

#[derive(Clone, Copy)]
enum WindowEvent {
    Key(KeyEvent),
    Move(f32, f32),
    Wheel(f32, f32),
    Press(MouseButton, f32, f32),
    Release(MouseButton, f32, f32),
}

pub struct Events {
    subscriber: usize,
    /// Of this frame. A key cannot be passed on before the event that follows it is known.
    gathered: Vec<WindowEvent>,
    /// egui has one pointer, which is the finger that came down first.
    finger: Option<u64>,
}

impl Events {
    /// Needs the window to be open.
    pub fn subscribe() -> Self {
        Self { subscriber: register_input_subscriber(), gathered: Vec::new(), finger: None }
    }

    /// Takes all that has happened since the last call. Call it once a frame.
    pub fn gather(&mut self) {
        self.gathered.clear();
        repeat_all_miniquad_input(self, self.subscriber);
    }

    pub fn pass_to(&self, egui: &mut EguiMq) {
        let key_at = |index: usize| match self.gathered.get(index) {
            Some(&WindowEvent::Key(key)) => Some(key),
            _ => None,
        };
        for (index, &event) in self.gathered.iter().enumerate() {
            match event {
                WindowEvent::Move(x, y) => egui.mouse_motion_event(x, y),
                WindowEvent::Wheel(x, y) => egui.mouse_wheel_event(x / NOTCH, y / NOTCH),
                WindowEvent::Press(button, x, y) => egui.mouse_button_down_event(button, x, y),
                WindowEvent::Release(button, x, y) => egui.mouse_button_up_event(button, x, y),
                WindowEvent::Key(key) => {
                    match System::THIS.interpret(index.checked_sub(1).and_then(key_at), key, key_at(index + 1)) {
                        Some(KeyEvent::Down(key, held)) => egui.key_down_event(key, held),
                        Some(KeyEvent::Up(key, held)) => egui.key_up_event(key, held),
                        Some(KeyEvent::Character(character, _)) => {
                            // egui-miniquad would drop it while it takes Ctrl to be down.
                            release_modifiers(egui);
                            egui.char_event(character);
                        }
                        None => {}
                    }
                }
            }
        }
    }
}

pub fn release_modifiers(egui: &mut EguiMq) {
    egui.key_up_event(KeyCode::Unknown, KeyMods::default());
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.gathered.push(WindowEvent::Move(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.gathered.push(WindowEvent::Wheel(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.gathered.push(WindowEvent::Press(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.gathered.push(WindowEvent::Release(button, x, y));
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        self.gathered.push(WindowEvent::Key(KeyEvent::Character(character, held)));
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, _: bool) {
        self.gathered.push(WindowEvent::Key(KeyEvent::Down(key, held)));
    }

    fn key_up_event(&mut self, key: KeyCode, held: KeyMods) {
        self.gathered.push(WindowEvent::Key(KeyEvent::Up(key, held)));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        if *self.finger.get_or_insert(finger) != finger {
            return;
        }
        self.mouse_motion_event(x, y);
        match phase {
            TouchPhase::Started => self.mouse_button_down_event(MouseButton::Left, x, y),
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.mouse_button_up_event(MouseButton::Left, x, y);
                self.finger = None;
            }
            TouchPhase::Moved => {}
        }
    }

    /// miniquad sends this for every loss of focus, after which no release arrives.
    fn window_minimized_event(&mut self) {
        self.key_up_event(KeyCode::Unknown, KeyMods::default());
        self.finger = None;
    }
}
