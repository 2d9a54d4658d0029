//! What is held and what was pressed in this frame. It is built from events, so no press is too short to see.

use super::{Action, Bindings, Control, Hand, MenuInput};
use crate::platform::PadId;
use glam::Vec2;
use macroquad::input::{KeyCode, MouseButton};

/// The seconds within which a second press, and the pixels within which it lands, make a double click.
pub const DOUBLE_CLICK: f32 = 0.45;
const SAME_SPOT: f32 = 24.0;

/// What the player last used, which decides the prompts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// A finger, or the mouse with its left button down. Places are in logical pixels.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// `None` is the mouse.
    pub finger: Option<u64>,
    pub origin: Vec2,
    pub at: Vec2,
    pub age: f32,
    /// In this frame; a quick tap does both.
    pub began: bool,
    pub ended: bool,
}

#[derive(Default)]
pub struct Input {
    pub device: Device,
    pub(super) down: Vec<Control>,
    /// In this frame, in order, even if let go again.
    pub pressed: Vec<Control>,
    /// Unknown until it first moves.
    pub mouse: Option<Vec2>,
    pub mouse_moved: bool,
    pub pointers: Vec<Pointer>,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    pub menu: MenuInput,
    pub focus_lost: bool,
    /// Each gamepad by itself. All else here is of every device together.
    pub pads: Vec<(PadId, Input)>,
    /// `device` and `menu`, as they would be with no gamepad.
    pub(super) desk: (Device, MenuInput),
    /// Where a click that was spent landed, and the seconds for which another there is only its echo.
    spent_click: Option<(Vec2, f32)>,
}

impl Input {
    pub fn was_pressed(&self, bindings: &Bindings, action: Action) -> bool {
        bindings.controls(action).any(|control| self.pressed.contains(&control))
    }

    pub fn is_down(&self, bindings: &Bindings, action: Action) -> bool {
        bindings.controls(action).any(|control| self.down.contains(&control))
    }

    pub fn key_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&Control::Key(key))
    }

    /// Spends a press, so that nothing else acts on it until it is pressed again.
    pub fn consume(&mut self, control: Control) {
        self.pressed.retain(|&other| other != control);
        self.down.retain(|&other| other != control);
    }

    /// Spends all that was pressed in this frame. What was already held stays held.
    /// The second half of a double click is spent too, or it would land on whatever the first has put there.
    pub fn spend_presses(&mut self) {
        let click = self.pointers.iter().find(|pointer| pointer.began || pointer.ended);
        self.spent_click = click.map(|pointer| (pointer.at, DOUBLE_CLICK)).or(self.spent_click);
        self.down.retain(|control| !self.pressed.contains(control));
        self.pressed.clear();
        self.pointers.retain(|pointer| !pointer.began && !pointer.ended);
        for menu in [&mut self.menu, &mut self.desk.1] {
            (menu.confirm, menu.back) = (false, false);
        }
        self.pads.iter_mut().for_each(|(_, pad)| pad.spend_presses());
    }

    pub fn start_frame(&mut self, dt: f32) {
        self.pads.iter_mut().for_each(|(_, pad)| pad.start_frame(dt));
        self.pressed.clear();
        self.pointers.retain(|pointer| !pointer.ended);
        for pointer in &mut self.pointers {
            pointer.began = false;
            pointer.age += dt;
        }
        (self.mouse_moved, self.focus_lost) = (false, false);
        // A long frame, such as one that loads a level, holds up the second click too.
        self.spent_click = self.spent_click.map(|(at, left)| (at, left - dt.min(0.1))).filter(|&(_, left)| left > 0.0);
    }

    /// Call it after the frame's last event.
    pub fn finish_frame(&mut self, dt: f32) {
        self.menu = self.menu.next(self, dt);
        self.pads.iter_mut().for_each(|(_, pad)| pad.menu = pad.menu.next(pad, dt));
        self.with_hand(Hand::Desk, |desk| desk.menu = desk.menu.next(desk, dt));
    }

    pub fn press(&mut self, control: Control) {
        self.device = if matches!(control, Control::Pad(_)) { Device::Gamepad } else { Device::Keyboard };
        self.desk.0 = if self.device == Device::Keyboard { Device::Keyboard } else { self.desk.0 };
        if control == Control::Mouse(MouseButton::Left) && self.mouse.is_some_and(|at| self.is_echo(at)) {
            return;
        }
        self.pressed.push(control);
        if !self.down.contains(&control) {
            self.down.push(control);
        }
        if let (Control::Mouse(MouseButton::Left), Some(at)) = (control, self.mouse) {
            self.put_down(None, at);
        }
    }

    pub fn release(&mut self, control: Control) {
        self.down.retain(|&other| other != control);
        if let (Control::Mouse(MouseButton::Left), Some(pointer)) = (control, self.pointer(None)) {
            pointer.ended = true;
        }
    }

    pub fn move_mouse(&mut self, at: Vec2) {
        if self.mouse.replace(at) != Some(at) {
            (self.mouse_moved, self.device, self.desk.0) = (true, Device::Keyboard, Device::Keyboard);
        }
        if let Some(pointer) = self.pointer(None) {
            pointer.at = at;
        }
    }

    pub fn put_down(&mut self, finger: Option<u64>, at: Vec2) {
        self.desk.0 = finger.map_or(Device::Keyboard, |_| Device::Touch);
        if self.is_echo(at) {
            return;
        }
        self.pointers.retain(|pointer| pointer.finger != finger || pointer.ended);
        self.pointers.push(Pointer { finger, origin: at, at, age: 0.0, began: true, ended: false });
    }

    pub fn is_echo(&self, at: Vec2) -> bool {
        self.spent_click.is_some_and(|(spent, _)| spent.distance(at) < SAME_SPOT)
    }

    pub fn pointer(&mut self, finger: Option<u64>) -> Option<&mut Pointer> {
        self.pointers.iter_mut().find(|pointer| pointer.finger == finger && !pointer.ended)
    }

    pub fn lose_focus(&mut self) {
        self.down.clear();
        self.pressed.clear();
        self.pointers.clear();
        self.focus_lost = true;
        self.pads.iter_mut().for_each(|(_, pad)| pad.lose_focus());
    }
}

#[cfg(test)]
mod tests {
    use super::Input;
    use crate::app::input::{Action, Bindings, Control};
    use glam::Vec2;
    use macroquad::input::{KeyCode, MouseButton};

    #[test]
    fn a_click_within_one_frame_is_still_a_click() {
        let mut input = Input::default();
        input.move_mouse(Vec2::ONE);
        input.press(Control::Mouse(MouseButton::Left));
        input.release(Control::Mouse(MouseButton::Left));
        assert!(input.was_pressed(&Bindings::default(), Action::Fire));
        assert!(input.pointers[0].began && input.pointers[0].ended);
        input.start_frame(0.01);
        assert!(input.pointers.is_empty() && input.pressed.is_empty());
    }

    #[test]
    fn losing_focus_lets_go_of_everything() {
        let mut input = Input::default();
        input.press(Control::Key(KeyCode::W));
        input.put_down(Some(1), Vec2::ONE);
        input.lose_focus();
        assert!(!input.is_down(&Bindings::default(), Action::Up));
        assert!(input.pointers.is_empty() && input.focus_lost);
    }
}
