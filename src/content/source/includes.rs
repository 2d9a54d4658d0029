//! Fetches the files that a level includes. Whatever is wrong with one is kept for the loader, which knows its place.

use crate::content::diagnostics::{Diagnostics, Report};
use crate::content::json::{self, Node};
use std::collections::BTreeMap;

/// Files that one level includes, directly or through others.
pub const MOST_INCLUDES: usize = 64;
/// Of what one level includes and its pack's definitions, together.
pub const ADDED_BYTES: usize = 4 << 20;

/// For each path from the level's folder, the file's text or why it could not be read.
pub type Included = BTreeMap<String, Result<String, String>>;

/// `read` is given each path from the level's folder.
pub fn gather(level: &str, read: impl Fn(&str) -> Result<String, Diagnostics>) -> Included {
    let (mut included, mut waiting, mut bytes) = (Included::new(), listed("", level), 0);
    while let Some(path) = waiting.pop() {
        if included.contains_key(&path) {
            continue;
        }
        let text = if included.len() >= MOST_INCLUDES {
            Err(format!("the level includes more files than the limit of {MOST_INCLUDES}"))
        } else if bytes > ADDED_BYTES {
            Err(too_much_added())
        } else {
            read(&path).map_err(|errors| errors.first_cause())
        };
        if let Ok(text) = &text {
            bytes += text.len();
            waiting.extend(if bytes <= ADDED_BYTES { listed(&path, text) } else { Vec::new() });
        }
        included.insert(path, text);
    }
    included
}

pub fn too_much_added() -> String {
    format!("included files and a pack's definitions come to more than the limit of {} MiB", ADDED_BYTES >> 20)
}

/// What the file at `path` includes, last first.
fn listed(path: &str, text: &str) -> Vec<String> {
    // Most levels include nothing, and are spared being parsed twice.
    let tree = text.contains("include").then(|| json::parse(0, text, &mut Report::default())).flatten();
    let written = tree.as_ref().and_then(|tree| tree.get("include")).map_or(&[][..], Node::items);
    written.iter().take(MOST_INCLUDES).rev().filter_map(|entry| beside(path, entry.text()?)).collect()
}

/// The path that is `written` in the file at `path`, or `None` if it is absolute.
pub fn beside(path: &str, written: &str) -> Option<String> {
    let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    (!is_absolute).then(|| tidy(&format!("{folder}{written}")))
}

/// With forward slashes, no `.`, and `..` only at its start.
pub fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
        if part == ".." && parts.last().is_some_and(|&last| last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    [if path.starts_with('/') { "/" } else { "" }, &parts.join("/")].concat()
}
