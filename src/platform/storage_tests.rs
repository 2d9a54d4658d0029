//! Tests storage against real faults: a killed process, a full disk, a read-only folder and a second writer.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use temp_dir::TempDir;

use super::Storage;
use super::subprocess::{as_subprocess, subprocess_folder, this_program};

const SAVE: &str = "save.json";
const NOBODY: u32 = 65_534;

/// The storage that this process was given, if a test started it.
fn subprocess_storage() -> Option<Storage> {
    subprocess_folder().map(|folder| Storage::in_folder(&folder))
}

fn assert_passes(mut subprocess: Command) {
    let output = subprocess.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

fn holding(bytes: &[u8]) -> (TempDir, Storage) {
    let folder = TempDir::new().unwrap();
    let storage = Storage::in_folder(folder.path());
    storage.write(SAVE, bytes).unwrap();
    (folder, storage)
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn reading_writes_nothing() {
    let folder = TempDir::new().unwrap();
    assert_eq!(Storage::in_folder(&folder.child("new")).read(SAVE), Ok(None));
    assert!(names_in(&folder).is_empty());
}

#[test]
fn a_file_that_is_set_aside_is_never_overwritten_by_the_next() {
    let (_folder, storage) = holding(b"first");
    let first = storage.set_aside(SAVE).unwrap();
    assert_eq!(storage.read(SAVE), Ok(None));
    storage.write(SAVE, b"second").unwrap();
    let second = storage.set_aside(SAVE).unwrap();
    assert_eq!([first, second].map(|place| fs::read_to_string(place).unwrap()), ["first", "second"]);
}

#[test]
fn being_killed_while_saving_leaves_a_whole_save_and_no_lock() {
    const LENGTH: usize = 1 << 20;
    if let Some(storage) = subprocess_storage() {
        for filler in 0..=u8::MAX {
            println!("saving");
            storage.write(SAVE, &vec![filler; LENGTH]).unwrap();
        }
        return;
    }
    let (folder, storage) = holding(&vec![0; LENGTH]);
    for round in 0..12 {
        let mut copy = as_subprocess(this_program(), &folder).spawn().unwrap();
        let mut lines = BufReader::new(copy.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saving")));
        std::thread::sleep(std::time::Duration::from_micros(400 * round));
        copy.kill().unwrap();
        copy.wait().unwrap();
        let saved = storage.read(SAVE).unwrap().unwrap();
        assert!(saved == vec![saved[0]; LENGTH], "round {round} tore the save");
    }
    storage.write(SAVE, b"after").unwrap();
    assert_eq!(names_in(&folder), ["lock", SAVE]);
}

#[test]
fn running_out_of_room_is_an_error_and_keeps_the_last_save() {
    if let Some(storage) = subprocess_storage() {
        return assert!(storage.write(SAVE, &vec![0; 1 << 20]).unwrap_err().place.ends_with(SAVE));
    }
    let (folder, storage) = holding(b"kept");
    // A limit on file size stops a write part of the way, as a full disk does.
    let mut cramped = Command::new("sh");
    cramped.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$0" "$@""#]).arg(std::env::current_exe().unwrap());
    cramped.stderr(Stdio::piped());
    assert_passes(as_subprocess(cramped, &folder));
    assert_eq!(storage.read(SAVE), Ok(Some(b"kept".to_vec())));
    assert_eq!(names_in(&folder), ["lock", SAVE]);
}

#[test]
fn a_read_only_folder_is_an_error_and_can_still_be_read() {
    if let Some(storage) = subprocess_storage() {
        assert!(storage.write(SAVE, b"new").is_err() && storage.set_aside(SAVE).is_err());
        return assert_eq!(storage.read(SAVE), Ok(Some(b"kept".to_vec())));
    }
    let (folder, _) = holding(b"kept");
    let allow = |name, mode| fs::set_permissions(folder.child(name), Permissions::from_mode(mode)).unwrap();
    allow(SAVE, 0o644);
    allow(".", 0o555);
    let mut copy = as_subprocess(this_program(), &folder);
    // Permissions do not stop root.
    if folder.path().metadata().unwrap().uid() == 0 {
        copy.uid(NOBODY);
    }
    assert_passes(copy);
    allow(".", 0o755);
}

#[test]
fn two_copies_at_once_lose_none_of_each_others_progress() {
    const EACH: usize = 20;
    if let Some(storage) = subprocess_storage() {
        // A save may be refused while the other copy is busy, but one that was accepted must stay.
        let add_one = || storage.update(SAVE, |saved| Some([saved?, b"x"].concat()));
        return assert_eq!((0..2 * EACH).flat_map(|_| add_one()).take(EACH).count(), EACH);
    }
    let (folder, storage) = holding(b"");
    let copies = [(); 2].map(|()| as_subprocess(this_program(), &folder));
    std::thread::scope(|scope| {
        for copy in copies {
            scope.spawn(|| assert_passes(copy));
        }
    });
    assert_eq!(storage.read(SAVE).unwrap().unwrap().len(), 2 * EACH);
}
