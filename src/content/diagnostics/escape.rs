//! Makes text from a user's file safe to show.

/// Text from a file with nothing in it that a terminal would obey: no control character, line break or change of direction.
pub fn printable(text: &str) -> String {
    let is_control =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', "    ").replace(is_control, "\u{fffd}")
}

/// A name from a file, made safe and short enough for a message.
pub fn quote(name: &str) -> String {
    const LONGEST: usize = 48;
    let mut quoted = String::from("`");
    for letter in name.chars().take(LONGEST) {
        match letter {
            '"' | '\'' | '\\' => quoted.push(letter),
            _ => quoted.extend(letter.escape_debug()),
        }
    }
    quoted + if name.chars().nth(LONGEST).is_some() { "…`" } else { "`" }
}
