//! Hands the window's events to egui.

use crate::platform::IS_WEB;
use egui_miniquad::EguiMq;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// What the wheel reports for one notch.
const NOTCH: f32 = if IS_WEB || !cfg!(target_os = "linux") { 100.0 } else { 1.0 };

pub struct EventForwarder<'a> {
    pub egui: &'a mut EguiMq,
    pub is_listening: bool,
}

impl EventForwarder<'_> {
    fn pass(&mut self, event: impl FnOnce(&mut EguiMq)) {
        if self.is_listening {
            event(self.egui);
        }
    }
}

impl EventHandler for EventForwarder<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_motion_event(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_wheel_event(x / NOTCH, y / NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_button_down_event(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_button_up_event(button, x, y));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.pass(|egui| egui.char_event(character));
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.pass(|egui| egui.key_down_event(key, after(key, true, modifiers)));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.pass(|egui| egui.key_up_event(key, after(key, false, modifiers)));
    }

    fn touch_event(&mut self, phase: TouchPhase, _: u64, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        match phase {
            TouchPhase::Started => self.mouse_button_down_event(MouseButton::Left, x, y),
            TouchPhase::Ended | TouchPhase::Cancelled => self.mouse_button_up_event(MouseButton::Left, x, y),
            TouchPhase::Moved => {}
        }
    }
}

/// X11 reports the modifiers as they were before the key, so a released Ctrl would seem to stay down.
fn after(key: KeyCode, is_down: bool, mut modifiers: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
        KeyCode::LeftAlt | KeyCode::RightAlt => modifiers.alt = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = is_down,
        _ => {}
    }
    // A page does not know that it is on a Mac, where Command does the work of Ctrl.
    KeyMods { ctrl: modifiers.ctrl || IS_WEB && modifiers.logo, ..modifiers }
}
