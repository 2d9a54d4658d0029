//! The page's files, read once. A request only picks among them, so no path in one ever reaches the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

const TYPES: [(&str, &str); 6] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
    ("txt", TEXT),
];
const TEXT: &str = "text/plain; charset=utf-8";
const INDEX: &str = "index.html";
const GAME: &str = "graveyard-shift.wasm";

/// Each file as its whole response.
#[derive(Default)]
pub struct Site(BTreeMap<String, Arc<[u8]>>);

impl Site {
    pub const MISSING: &str = "This copy has no page for browsers, so only the desktop game can join. \
        To add it, put the files of the web build in a folder called site beside the program.";

    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        // Or a slip of the hand could put any folder on the network.
        if ![INDEX, GAME].iter().all(|name| folder.join(name).is_file()) {
            return Err(io::Error::other(format!("this is not the game's site, which has {INDEX} and {GAME}")));
        }
        for entry in folder.read_dir()? {
            let (name, entry) = entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry))?;
            let kind = TYPES.iter().find(|(extension, _)| name.rsplit_once('.').is_some_and(|it| it.1 == *extension));
            if let Some((_, kind)) = kind.filter(|_| !name.starts_with('.') && entry.path().is_file()) {
                files.insert(name, response("200 OK", kind, &std::fs::read(entry.path())?));
            }
        }
        Ok(Self(files))
    }

    pub fn answer(&self, path: &str) -> Arc<[u8]> {
        let name = path.split('?').next().unwrap_or_default().trim_start_matches('/');
        match self.0.get(if name.is_empty() { INDEX } else { name }) {
            Some(file) => Arc::clone(file),
            None => refusal("404 Not Found", if self.0.is_empty() { Self::MISSING } else { "There is no such file." }),
        }
    }
}

pub fn refusal(status: &str, words: &str) -> Arc<[u8]> {
    response(status, TEXT, words.as_bytes())
}

fn response(status: &str, kind: &str, body: &[u8]) -> Arc<[u8]> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-cache\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat().into()
}
