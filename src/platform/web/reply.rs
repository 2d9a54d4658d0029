//! Bytes from the page. An import can return only a number, so it holds its answer and returns the length.

unsafe extern "C" {
    fn reply_copy(into: *mut u8);
}

/// Fetches the answer of the import that has just returned `length`, which is negative for no answer.
pub fn bytes(length: i32) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(length).ok()?];
    // SAFETY: the page writes the `length` bytes that it announced.
    unsafe { reply_copy(bytes.as_mut_ptr()) };
    Some(bytes)
}

pub fn text(length: i32) -> Option<String> {
    String::from_utf8(bytes(length)?).ok()
}
