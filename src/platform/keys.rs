//! What to call a key on screen.

use macroquad::input::KeyCode;

use super::host::window::printed_on_key;

/// The key's name on the player's own layout where the system tells it, and otherwise on a US one.
pub fn key_name(key: KeyCode) -> String {
    if let Some(character) = us_character(key) {
        return printed_on_key(key).unwrap_or(character).to_uppercase().collect();
    }
    match key {
        KeyCode::Escape => "Esc".to_owned(),
        KeyCode::LeftControl => "Left Ctrl".to_owned(),
        KeyCode::RightControl => "Right Ctrl".to_owned(),
        _ => with_spaces(&format!("{key:?}").replace("Kp", "Keypad ")),
    }
}

/// What the key in this place prints on a US layout.
pub fn us_character(key: KeyCode) -> Option<char> {
    // miniquad numbers the keys that print a character by that character.
    char::from_u32(key as u32).filter(char::is_ascii_graphic)
}

fn with_spaces(camel_case: &str) -> String {
    let mut name = String::new();
    for character in camel_case.chars() {
        if character.is_uppercase() && name.ends_with(char::is_lowercase) {
            name.push(' ');
        }
        name.push(character);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::key_name;
    use macroquad::input::KeyCode::{Escape, F3, Key1, Kp7, KpEnter, LeftShift, Slash, Space, W};

    #[test]
    fn keys_are_named_as_they_are_printed() {
        let names = [W, Key1, Slash, Space, LeftShift, F3, Kp7, KpEnter, Escape].map(key_name);
        assert_eq!(names, ["W", "1", "/", "Space", "Left Shift", "F3", "Keypad 7", "Keypad Enter", "Esc"]);
    }
}
