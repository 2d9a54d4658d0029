//! Anything that can be pressed, with its name in a save and its name on screen.

use crate::platform::{PadButton, key_name};
use macroquad::input::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    WheelUp,
    WheelDown,
    Pad(PadButton),
}

/// Escape and the function keys are left out: they keep their meaning whatever is bound.
#[rustfmt::skip]
const BINDABLE_KEYS: &[KeyCode] = {
    use KeyCode as K;
    &[
        K::A, K::B, K::C, K::D, K::E, K::F, K::G, K::H, K::I, K::J, K::K, K::L, K::M, K::N, K::O, K::P, K::Q, K::R,
        K::S, K::T, K::U, K::V, K::W, K::X, K::Y, K::Z, K::Key0, K::Key1, K::Key2, K::Key3, K::Key4, K::Key5, K::Key6,
        K::Key7, K::Key8, K::Key9, K::Kp0, K::Kp1, K::Kp2, K::Kp3, K::Kp4, K::Kp5, K::Kp6, K::Kp7, K::Kp8, K::Kp9,
        K::KpDecimal, K::KpDivide, K::KpMultiply, K::KpSubtract, K::KpAdd, K::KpEnter, K::Space, K::Apostrophe,
        K::Comma, K::Minus, K::Period, K::Slash, K::Semicolon, K::Equal, K::LeftBracket, K::Backslash,
        K::RightBracket, K::GraveAccent, K::World1, K::World2, K::Enter, K::Tab, K::Backspace, K::Insert, K::Delete,
        K::Right, K::Left, K::Down, K::Up, K::PageUp, K::PageDown, K::Home, K::End, K::CapsLock, K::LeftShift,
        K::LeftControl, K::LeftAlt, K::RightShift, K::RightControl, K::RightAlt,
    ]
};

impl Control {
    fn bindable() -> impl Iterator<Item = Self> {
        let mouse = [MouseButton::Left, MouseButton::Right, MouseButton::Middle].map(Self::Mouse);
        let keys = BINDABLE_KEYS.iter().copied().map(Self::Key);
        keys.chain(mouse).chain([Self::WheelUp, Self::WheelDown]).chain(PadButton::ALL.map(Self::Pad))
    }

    pub fn is_bindable(self) -> bool {
        Self::bindable().any(|control| control == self)
    }

    pub fn label(self) -> String {
        match self {
            Self::Key(key) => key_name(key),
            Self::Mouse(button) => format!("{button:?} click"),
            Self::WheelUp => "Wheel up".into(),
            Self::WheelDown => "Wheel down".into(),
            Self::Pad(button) => pad_label(button).into(),
        }
    }
}

fn pad_label(button: PadButton) -> &'static str {
    match button {
        PadButton::South => "A",
        PadButton::East => "B",
        PadButton::West => "X",
        PadButton::North => "Y",
        PadButton::LeftBumper => "LB",
        PadButton::RightBumper => "RB",
        PadButton::LeftTrigger => "LT",
        PadButton::RightTrigger => "RT",
        PadButton::Select => "Select",
        PadButton::Start => "Start",
        PadButton::LeftStick => "L3",
        PadButton::RightStick => "R3",
        PadButton::Up => "D-pad up",
        PadButton::Down => "D-pad down",
        PadButton::Left => "D-pad left",
        PadButton::Right => "D-pad right",
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => format!("key:{key:?}"),
            Control::Mouse(button) => format!("mouse:{button:?}"),
            Control::WheelUp => "wheel:Up".into(),
            Control::WheelDown => "wheel:Down".into(),
            Control::Pad(button) => format!("pad:{button:?}"),
        }
    }
}

impl TryFrom<String> for Control {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Self::bindable().find(|&control| String::from(control) == name).ok_or("no such key or button")
    }
}

#[cfg(test)]
mod tests {
    use super::Control;

    #[test]
    fn every_control_that_can_be_bound_comes_back_from_a_save() {
        for control in Control::bindable() {
            assert_eq!(Control::try_from(String::from(control)), Ok(control));
        }
    }
}
