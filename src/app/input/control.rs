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
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter,
        Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash, RightBracket,
        GraveAccent, World1, World2, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up, PageUp, PageDown,
        Home, End, CapsLock, LeftShift, LeftControl, LeftAlt, RightShift, RightControl, RightAlt,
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
    use super::*;

    #[test]
    fn every_control_that_can_be_bound_comes_back_from_a_save() {
        for control in Control::bindable() {
            assert_eq!(Control::try_from(String::from(control)), Ok(control));
        }
    }
}
