//! Zips as people make them, and as they should not.

use super::{PackFiles, pack};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const ENTRY: &[u8] = b"PK\x01\x02";

/// A pack with each path respelt, and then some more files. Nothing is compressed.
pub fn stored(files: &PackFiles, respell: impl Fn(&str) -> String, more: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let more = more.iter().map(|&(path, text)| (path.to_owned(), text.as_bytes()));
    for (path, bytes) in files.iter().map(|(path, bytes)| (respell(path), bytes)).chain(more) {
        zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with(more: &[(&str, &str)]) -> Vec<u8> {
    stored(&pack(&[]), str::to_owned, more)
}

/// Overwrites a field of the directory's last entry.
fn patched(mut zip: Vec<u8>, offset: usize, field: &[u8]) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|mark| mark == ENTRY).unwrap();
    zip[entry + offset..][..field.len()].copy_from_slice(field);
    zip
}

#[test]
fn however_it_was_zipped_it_holds_the_same_files() {
    let litter = [("__MACOSX/salt/._pack.json", "\0"), ("salt/levels/._one.json", "\0"), ("salt/Thumbs.db", "\0")];
    let spellings: [fn(&str) -> String; 6] = [
        |path| path.into(),
        |path| format!("./{path}"),
        |path| format!("salt/{path}"),
        |path| format!("Desktop/salt/{path}"),
        |path| format!("salt\\{}", path.replace('/', "\\")),
        |path| path.replace("json", "JSON").replace("levels", "Levels").replace("pack", "Pack"),
    ];
    for respell in spellings {
        assert_eq!(PackFiles::from_zip("salt", &stored(&pack(&[]), respell, &litter)).unwrap(), pack(&[]));
    }
    let twice = PackFiles::from_zip("salt", &with(&[("a.json", "{}"), ("./a.json", "{}")])).unwrap();
    assert_eq!(twice.iter().count(), 3);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let last = || with(&[("actors.json", "{}")]);
    let cases = [
        (patched(last(), 8, &[1, 0]), "salt/actors.json: error: the file is encrypted"),
        (patched(last(), 10, &[12, 0]), "salt/actors.json: error: the file is compressed with bzip2"),
        (patched(last(), 16, &[0; 4]), "salt/actors.json: error: cannot read the file"),
        (patched(last(), 20, &[0, 0, 1, 0]), "its files overlap"),
        (patched(last(), 24, &[1, 0, 0, 0]), "salt/actors.json: error: "),
        (patched(last(), 24, &[0, 0, 0, 64]), "salt/actors.json: error: the file is larger than the limit"),
        (patched(patched(last(), 5, &[3]), 40, &0o120_777_u16.to_le_bytes()), "symbolic link"),
        (with(&[("a.json", "{}"), ("./a.json", "[]")]), "salt/a.json: error: the pack has two different files"),
        (with(&[("../a.json", "{}")]), "outside the pack"),
        (last()[..200].to_vec(), "damaged or cut short"),
        (stored(&pack(&[]), |path| format!("a/{path}"), &[("b/pack.json", "{}")]), "several packs"),
        (stored(&pack(&[]), |path| format!("{path}.txt"), &[]), "no `pack.json`"),
        (b"<!DOCTYPE html>".to_vec(), "an HTML page, not a zip"),
    ];
    for (zip, cause) in cases {
        let said = PackFiles::from_zip("salt", &zip).unwrap_err().to_string();
        assert!(said.contains(cause), "{cause:?} is not in {said:?}");
    }
}

#[test]
fn too_many_entries_and_too_many_bytes_are_refused() {
    let names: Vec<_> = (0..10_000).map(|number| number.to_string()).collect();
    let crowded = with(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))));
    assert!(PackFiles::from_zip("salt", &crowded).unwrap_err().to_string().contains("limit of 10000"));

    let mut heavy = pack(&[]);
    ["a.txt", "b.txt", "c.txt"].into_iter().for_each(|path| heavy.insert(path, vec![0; 11 << 20]));
    let said = PackFiles::from_zip("salt", &heavy.to_zip()).err().unwrap().to_string();
    assert!(said.starts_with("salt/c.txt") && said.contains("limit of 32 MiB"), "{said}");
}
