//! A pack as a zip. Nothing that the zip says of itself is trusted further than it has been checked.

use super::files::{MANIFEST, PackFiles, is_litter};
use super::limits::BYTES;
use crate::content::diagnostics::Diagnostics;
use crate::content::source::{Foreign, refuse_if_too_large, tidy};
use std::io::{Cursor, Write};
use zip::read::{Config, ZipFileEntry};
use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipReadOptions, ZipWriter};

impl PackFiles {
    /// Whether a file is meant as a zip, sound or not.
    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    pub fn from_zip(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        refuse_if_too_large(name, bytes.len(), BYTES)?;
        let mut files = Self::new(name);
        let damaged = |cause| unreadable(name, bytes, cause);
        // Unlike `ZipArchive`, this tells how many entries there are before it reads them, and shows those of one name.
        let mut archive = ZipIterable::try_new(Cursor::new(bytes), Config::default()).map_err(damaged)?;
        files.refuse_too_many(archive.len())?;
        let with_path = |entry: ZipResult<ZipFileEntry<'static>>| {
            let entry = entry?;
            Ok((tidy(entry.name()?.trim_start_matches('/')), entry))
        };
        let mut entries: Vec<_> = archive.files().and_then(|files| files.map(with_path).collect()).map_err(damaged)?;
        entries.retain(|(path, entry)| !entry.is_dir() && !path.split('/').any(is_litter));
        if let Some((path, _)) = entries.iter().find(|(path, _)| path.starts_with("../")) {
            return Err(files.error(path, "this lies outside the pack"));
        }
        let top = top_folder(name, entries.iter().map(|(path, _)| path.as_str()))?;

        let mut packed_left = bytes.len() as u64;
        for (path, entry) in entries {
            let Some(path) = path.strip_prefix(&top).filter(|path| files.wants(path)) else { continue };
            let overlap = || files.error(path, "the zip is damaged: its files overlap or run past its end");
            packed_left = packed_left.checked_sub(entry.compressed_size()).ok_or_else(overlap)?;
            refuse_unusual(&entry).map_err(|cause| files.error(path, cause))?;
            let (size, mut archive) = (entry.size(), Cursor::new(bytes));
            let content = entry.with_reader(&mut archive, ZipReadOptions::new());
            let content = content.map_err(|cause| files.error(path, format!("cannot read the file: {cause}")))?;
            files.read(path, size, content)?;
        }
        Ok(files)
    }

    /// It holds no date, so the same files give the same bytes.
    pub fn to_zip(&self) -> Vec<u8> {
        let write = || -> ZipResult<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (path, bytes) in self.iter() {
                zip.start_file(path, SimpleFileOptions::DEFAULT.system(System::Unix))?;
                zip.write_all(bytes)?;
            }
            zip.finish()
        };
        write().expect("memory takes every write, and no two paths are alike").into_inner()
    }
}

fn unreadable(name: &str, bytes: &[u8], cause: ZipError) -> Diagnostics {
    if PackFiles::is_zip(bytes) {
        let help = "download it again, or zip the pack's folder afresh";
        return Diagnostics::about(name, format!("the zip is damaged or cut short: {cause}"), Some(help.into()));
    }
    let what = Foreign::of_bytes(bytes).or_else(|| {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]);
        Foreign::of_text(&start, 0).map(|(foreign, _)| foreign)
    });
    let cause = what.map_or("this is not a zip".into(), |what| format!("{}, not a zip", what.cause));
    Diagnostics::about(name, cause, None)
}

/// What comes before `pack.json`, in a zip that was made of the folder and not of its contents.
fn top_folder<'a>(name: &str, paths: impl Iterator<Item = &'a str>) -> Result<String, Diagnostics> {
    let split = paths.map(|path| path.split_at(path.rfind('/').map_or(0, |slash| slash + 1)));
    let tops = split.filter(|(_, file)| file.eq_ignore_ascii_case(MANIFEST));
    let mut tops: Vec<_> = tops.map(|(folder, _)| (folder.matches('/').count(), folder)).collect();
    tops.sort_unstable();
    tops.dedup();
    let (cause, help) = match tops[..] {
        [] => ("this is a zip archive with no `pack.json`", "zip a pack's folder, or unpack it and give a level in it"),
        [(depth, _), (other, _), ..] if depth == other => ("this zip holds several packs", "zip each by itself"),
        [(_, top), ..] => return Ok(top.into()),
    };
    Err(Diagnostics::about(name, cause, Some(help.into())))
}

fn refuse_unusual(entry: &ZipFileEntry) -> Result<(), String> {
    if entry.encrypted() {
        return Err("the file is encrypted; zip the pack without a password".into());
    }
    if entry.is_symlink() {
        return Err("this is a symbolic link; zip the file itself".into());
    }
    let method = match entry.compression() {
        CompressionMethod::STORE | CompressionMethod::DEFLATE => return Ok(()),
        CompressionMethod::DEFLATE64 => "Deflate64",
        CompressionMethod::BZIP2 => "bzip2",
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::ZSTD => "Zstandard",
        CompressionMethod::XZ => "XZ",
        CompressionMethod::PPMD => "PPMd",
        _ => "a rare method",
    };
    Err(format!("the file is compressed with {method}; zip the pack with Deflate, which is the usual"))
}
