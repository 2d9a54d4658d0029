//! Reads a document from its file.

use super::document::Document;
use super::encoding::decode_up_to;
use crate::content::diagnostics::Diagnostics;
use std::fs::File;
use std::io::Read;
use std::path::Path;

impl Document {
    pub fn read(path: &Path, limit: usize) -> Result<Self, Diagnostics> {
        let name = path.to_string_lossy().into_owned();
        if path.is_dir() {
            let help = "name a file in it, or a pack's folder, which has a `pack.json`";
            return Err(Diagnostics::about(&name, "this is a folder, not a file", Some(help.into())));
        }
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse the file, even one that never ends.
        File::open(path)
            .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Diagnostics::about(&name, format!("cannot read the file: {cause}"), None))?;
        Ok(Self { text: decode_up_to(limit, &name, &bytes)?, name })
    }
}
