//! The link to a room: `http://HOST:PORT/#room=CODE`. A page that no relay serves names its own with `?relay=ADDRESS`.

use super::limits::CODE_LENGTH;
use percent_encoding::percent_decode_str;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// All before the `#`.
    pub page: String,
    /// In capitals. It is empty for a room that has yet to be given one.
    pub code: String,
}

impl Invitation {
    /// Takes a link as a chat or a terminal may leave it: with spaces, brackets or a full stop round it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let (page, code) = text.split_once("#room=").ok_or("an invitation looks like http://HOST:PORT/#room=CODE")?;
        let invitation = Self { page: page.into(), code: Self::check_code(code)? };
        invitation.socket_address().map(|_| invitation)
    }

    pub fn check_code(code: &str) -> Result<String, String> {
        if CODE_LENGTH.contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(code.to_ascii_uppercase());
        }
        Err(format!("a room's code is {} to {} letters and digits", CODE_LENGTH.start(), CODE_LENGTH.end()))
    }

    /// Where the relay's WebSocket is.
    pub fn socket_address(&self) -> Result<String, String> {
        let (page, query) = self.page.split_once('?').unwrap_or((&self.page, ""));
        let relay = query.split('&').find_map(|pair| pair.strip_prefix("relay="));
        let relay = relay.map_or(page.into(), |relay| percent_decode_str(relay).decode_utf8_lossy());
        let is_plain = |(_, place): &(_, &str)| !place.is_empty() && place.bytes().all(|byte| byte.is_ascii_graphic());
        match relay.split_once("://").filter(is_plain) {
            Some(("http" | "ws", place)) => Ok(format!("ws://{place}")),
            Some(("https" | "wss", place)) => Ok(format!("wss://{place}")),
            _ => Err("the address of a room or a relay begins with http:// or https://, and has no spaces".into()),
        }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}#room={}", self.page, self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::Invitation;

    fn parsed(text: &str) -> Result<(String, String), String> {
        Invitation::parse(text).map(|it| (it.socket_address().unwrap(), it.code))
    }

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        let room = "http://10.0.0.7:7477/#room=LANTERN7";
        for text in [room.into(), format!(" <{room}>.\r\n"), format!("\u{feff}\"{room}\""), room.to_lowercase()] {
            assert_eq!(parsed(&text), Ok(("ws://10.0.0.7:7477/".into(), "LANTERN7".into())), "{text:?}");
        }
        for relay in
            ["https://relay.example/night", "wss%3A%2F%2Frelay.example%2Fnight", "wss%3a//relay%2eexample/night"]
        {
            let link = format!("https://games.example/index.html?bot=expert&relay={relay}#room=ABCD");
            assert_eq!(parsed(&link).unwrap().0, "wss://relay.example/night");
        }
    }

    #[test]
    fn what_is_no_invitation_says_why() {
        let cases =
            [("LANTERN7", "looks like"), ("http://a/#room=A-B-C", "letters"), ("ftp://a/#room=ABCD", "http://")];
        for (text, cause) in cases.into_iter().chain([("http://a\u{1b}[2J/#room=ABCD", "no spaces")]) {
            assert!(parsed(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
