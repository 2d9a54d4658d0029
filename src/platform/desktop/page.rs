//! A desktop has no page around the game, so it has no address and nobody to report to.

/// The page's address without its query or fragment, to build a link on.
pub fn page_address() -> Option<String> {
    None
}

/// The same with the `?relay=` that it has, if any.
pub fn page_with_relay() -> Option<String> {
    None
}

/// The decoded value of `?name=value` in the page's address.
pub fn url_query(_name: &str) -> Option<String> {
    None
}

/// What follows the `#` in the page's address.
pub fn url_fragment() -> Option<String> {
    None
}

/// Shows a JSON object to the page's scripts, which is how the browser tests see the game.
pub fn report_state(_json: &str) {}

/// Something that the page has to tell the player, such as that the browser refused a request.
pub fn take_page_notice() -> Option<String> {
    None
}

/// Whether the main pointer is a finger, which decides the prompts until something is pressed.
pub fn is_touch_first() -> bool {
    false
}
