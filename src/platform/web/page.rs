//! The page's address, and the state that the game shows to its scripts.

use super::reply;

// SAFETY: the page only reads the bytes that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn page_base_address() -> i32;
    safe fn page_query(name: *const u8, length: usize) -> i32;
    safe fn page_fragment() -> i32;
    safe fn page_next_notice() -> i32;
    safe fn page_is_touch_first() -> bool;
    safe fn page_report_state(json: *const u8, length: usize);
}

pub fn page_address() -> Option<String> {
    reply::text(page_base_address())
}

pub fn page_with_relay() -> Option<String> {
    Some(page_address()? + &url_query("relay").map(|relay| format!("?relay={relay}")).unwrap_or_default())
}

pub fn url_query(name: &str) -> Option<String> {
    reply::text(page_query(name.as_ptr(), name.len()))
}

pub fn url_fragment() -> Option<String> {
    reply::text(page_fragment())
}

pub fn report_state(json: &str) {
    page_report_state(json.as_ptr(), json.len());
}

pub fn take_page_notice() -> Option<String> {
    reply::text(page_next_notice())
}

pub fn is_touch_first() -> bool {
    page_is_touch_first()
}
