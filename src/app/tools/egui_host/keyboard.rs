//! Makes the keys of every system mean the same to egui. miniquad names a key by its place, but a shortcut goes by the
//! letter that the key types, which comes in an event of its own.

use crate::platform::{IS_WEB, us_character};
use macroquad::miniquad::{KeyCode, KeyMods};

/// egui has more, such as Ctrl+K and Ctrl+U, which delete text while a browser does something else with them.
const SHORTCUTS: [KeyCode; 8] =
    [KeyCode::A, KeyCode::C, KeyCode::O, KeyCode::S, KeyCode::V, KeyCode::X, KeyCode::Y, KeyCode::Z];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyEvent {
    Down(KeyCode, KeyMods),
    Up(KeyCode, KeyMods),
    Character(char, KeyMods),
}

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    X11,
    Windows,
    Mac,
    Web,
}

impl System {
    pub const THIS: Self = if IS_WEB {
        Self::Web
    } else if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::X11
    };

    /// What egui should hear of `event`, if anything, given the events on either side of it.
    pub fn interpret(self, before: Option<KeyEvent>, event: KeyEvent, after: Option<KeyEvent>) -> Option<KeyEvent> {
        match event {
            KeyEvent::Down(key, held) => {
                let held = self.modifiers(key, true, held);
                let typed = if self == Self::X11 { before } else { after };
                let is_shortcut = (held.ctrl || held.logo) && (key == KeyCode::Unknown || us_character(key).is_some());
                let key = match key {
                    _ if is_shortcut => shortcut(key, typed).unwrap_or(KeyCode::Unknown),
                    KeyCode::KpEnter => KeyCode::Enter,
                    _ => key,
                };
                Some(KeyEvent::Down(key, held))
            }
            KeyEvent::Up(key, held) => Some(KeyEvent::Up(key, self.modifiers(key, false, held))),
            KeyEvent::Character(character, held) => {
                // A page gives modifiers only with the key.
                let held = if let (Self::Web, Some(KeyEvent::Down(_, held))) = (self, before) { held } else { held };
                let is_text = !(held.ctrl || held.logo) || is_alt_gr(held) && !character.is_ascii_alphanumeric();
                is_text.then_some(event)
            }
        }
    }

    fn modifiers(self, key: KeyCode, is_down: bool, mut held: KeyMods) -> KeyMods {
        // X11 reports them as they were before the key, so a released Ctrl would seem to stay down.
        match key {
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = is_down,
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = is_down,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = is_down,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = is_down,
            _ => {}
        }
        if is_alt_gr(held) {
            (held.ctrl, held.alt) = (false, false);
        }
        // A page does not know that it is on a Mac, where Command does the work of Ctrl.
        KeyMods { ctrl: held.ctrl || self == Self::Web && held.logo, ..held }
    }
}

/// As Windows reports it.
fn is_alt_gr(held: KeyMods) -> bool {
    held.ctrl && held.alt
}

/// On a layout with no Latin letters, a key stands for the one at its place.
fn shortcut(place: KeyCode, typed: Option<KeyEvent>) -> Option<KeyCode> {
    let letter = match typed {
        // Windows types Ctrl+A to Ctrl+Z as the first control codes.
        Some(KeyEvent::Character(code @ '\u{1}'..='\u{1a}', _)) => char::from(b'A' - 1 + code as u8),
        Some(KeyEvent::Character(character, _)) if character.is_ascii() => character.to_ascii_uppercase(),
        _ => us_character(place)?,
    };
    SHORTCUTS.into_iter().find(|&key| us_character(key) == Some(letter))
}

#[cfg(test)]
mod tests {
    use super::KeyEvent::{Character, Down};
    use super::System;
    use macroquad::miniquad::KeyCode::{self, Backspace, K, Key7, Q, Unknown, W, Y, Z};
    use macroquad::miniquad::KeyMods;

    const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
    const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };
    const COMMAND: KeyMods = KeyMods { logo: true, ..NONE };
    const ALT_GR: KeyMods = KeyMods { alt: true, ..CTRL };

    /// The key that egui hears, with its modifiers, and whether the character is typed.
    fn press(system: System, place: KeyCode, held: KeyMods, typed: char) -> (KeyCode, KeyMods, bool) {
        let (key, character) = (Down(place, held), Character(typed, if system == System::Web { NONE } else { held }));
        let (key, character) = if system == System::X11 {
            (system.interpret(Some(character), key, None), system.interpret(None, character, Some(key)))
        } else {
            (system.interpret(None, key, Some(character)), system.interpret(Some(key), character, None))
        };
        let Some(Down(key, held)) = key else { panic!("the key was dropped") };
        (key, held, character.is_some())
    }

    #[test]
    fn undo_is_on_the_key_that_types_z_on_qwertz_and_azerty() {
        for place in [Y, W] {
            assert_eq!(press(System::Windows, place, CTRL, '\u{1a}'), (Z, CTRL, false));
            assert_eq!(press(System::X11, place, CTRL, 'z'), (Z, CTRL, false));
            assert_eq!(press(System::Mac, place, COMMAND, 'z'), (Z, COMMAND, false));
            assert_eq!(press(System::Web, place, CTRL, 'z'), (Z, CTRL, false));
        }
        assert_eq!(press(System::Web, Z, CTRL, 'y').0, Y);
        assert_eq!(press(System::Web, Z, CTRL, 'w').0, Unknown);
    }

    #[test]
    fn command_is_ctrl_in_a_browser() {
        let (key, held, is_typed) = press(System::Web, Z, COMMAND, 'z');
        assert_eq!((key, held.ctrl, is_typed), (Z, true, false));
    }

    #[test]
    fn a_cyrillic_layout_has_its_shortcuts_in_their_us_places() {
        assert_eq!(press(System::X11, Z, CTRL, 'я'), (Z, CTRL, false));
    }

    #[test]
    fn alt_gr_types_and_is_no_shortcut() {
        for system in [System::Windows, System::Web] {
            assert_eq!(press(system, Key7, ALT_GR, '{'), (Key7, NONE, true));
            assert_eq!(press(system, Z, ALT_GR, 'ż'), (Z, NONE, true));
        }
        assert_eq!(press(System::X11, Q, ALT_GR, 'q'), (Q, NONE, false));
    }

    #[test]
    fn ctrl_deletes_text_only_with_the_keys_that_delete() {
        assert_eq!(press(System::Web, K, CTRL, 'k').0, Unknown);
        assert_eq!(press(System::X11, Backspace, CTRL, '\u{8}').0, Backspace);
    }
}
