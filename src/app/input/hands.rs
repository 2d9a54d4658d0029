//! Shares the devices out among the people at one screen.

use super::{Control, Device, Input};
use crate::platform::{PadButton, PadId};
use glam::Vec2;
use macroquad::input::KeyCode;
use std::mem::{swap, take};

/// What one person plays with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    /// Every device, for someone who has the window to themselves.
    Any,
    /// The keyboard, the mouse and the touch screen.
    Desk,
    Pad(PadId),
}

impl Input {
    /// Lends the input of one hand alone, in which a press can be spent as usual. `None` for a pad that has gone.
    pub fn with_hand<T>(&mut self, hand: Hand, read: impl FnOnce(&mut Input) -> T) -> Option<T> {
        match hand {
            Hand::Any => Some(read(self)),
            Hand::Desk => Some(self.without_pads(read)),
            Hand::Pad(id) => self.pads.iter_mut().find(|(other, _)| *other == id).map(|(_, pad)| read(pad)),
        }
    }

    /// It is added if it is new.
    pub fn pad(&mut self, id: PadId) -> &mut Input {
        let place = self.pads.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.pads.push((id, Input::default()));
            self.pads.len() - 1
        });
        self.pads[place].1.device = Device::Gamepad;
        &mut self.pads[place].1
    }

    pub fn has(&self, hand: Hand) -> bool {
        !matches!(hand, Hand::Pad(id) if self.pads.iter().all(|(other, _)| *other != id))
    }

    pub fn device_of(&self, hand: Hand) -> Device {
        match hand {
            Hand::Any => self.device,
            Hand::Desk => self.desk.0,
            Hand::Pad(_) => Device::Gamepad,
        }
    }

    /// Each that has pressed something in this frame, other than what means "back" or works a tool.
    pub fn hands_raised(&self) -> Vec<Hand> {
        let is_key = |control: &Control| matches!(control, Control::Key(key) if *key != KeyCode::Escape && control.is_bindable());
        let is_button = |control: &Control| *control != Control::Pad(PadButton::East);
        let pads = self.pads.iter().filter(|(_, pad)| pad.pressed.iter().any(is_button)).map(|&(id, _)| Hand::Pad(id));
        pads.chain(self.pressed.iter().any(is_key).then_some(Hand::Desk)).collect()
    }

    /// The one that has just worked a menu.
    pub fn hand_in_use(&self) -> Hand {
        let pad = self.pads.iter().rev().max_by_key(|(_, pad)| !pad.pressed.is_empty() || !pad.down.is_empty());
        pad.filter(|_| self.device == Device::Gamepad).map_or(Hand::Desk, |&(id, _)| Hand::Pad(id))
    }

    fn without_pads<T>(&mut self, read: impl FnOnce(&mut Input) -> T) -> T {
        let of_pads = |list: &mut Vec<Control>| Vec::from_iter(list.extract_if(.., |it| matches!(it, Control::Pad(_))));
        let (down, pressed, pads) = (of_pads(&mut self.down), of_pads(&mut self.pressed), take(&mut self.pads));
        let (sticks, mut together) = ((self.left_stick, self.right_stick), (self.device, self.menu));
        (self.left_stick, self.right_stick, self.device, self.menu) =
            (Vec2::ZERO, Vec2::ZERO, self.desk.0, self.desk.1);
        let result = read(self);
        swap(&mut self.menu, &mut together.1);
        (self.device, self.desk.1, self.pads, (self.left_stick, self.right_stick)) =
            (together.0, together.1, pads, sticks);
        self.down.extend(down);
        self.pressed.extend(pressed);
        result
    }
}
