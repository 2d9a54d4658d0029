//! The ways in for the fuzzers in `fuzz/`: one function for each kind of file or message that the game reads.
//! Whatever the bytes, each must return, and what it accepts must be fit to use.

use crate::app::rewrite_save;
use crate::content::{self, Document, Pack, PackFiles, Source, tiled};
use crate::play::{Playback, Series, Session, Skill};
use crate::sim::Setup;
use miniz_oxide::{MZ_ADLER32_INIT, deflate, mz_adler32_oxide};
use serde_json::{Value, json};
use std::sync::Arc;

const EVERY_KEY: &str = include_str!("../tests/fixtures/level-format-1.json");
const TICKS: u32 = 120;
/// A big crowd is legal, and would only be reported as a slow run.
const CROWD: usize = 500;

/// Leaves out the built-in definitions that the seeds do not use, since reading them would be most of the work.
fn lean(mut source: Source) -> Source {
    for Document { name, text } in &mut source.definitions {
        match name.as_str() {
            "data/pickups.json" => *text = r#"{ "ammo": {} }"#.into(),
            "data/actors.json" | "data/towers.json" | "data/weapons.json" | "data/buffs.json" => *text = "{}".into(),
            _ => {}
        }
    }
    source
}

pub fn level(bytes: &[u8]) {
    let loaded = Source::from_bytes("level.json", bytes).and_then(|source| content::load(&lean(source)));
    let level = match loaded {
        Ok(loaded) => loaded.level,
        Err(errors) => {
            return assert!(
                errors.iter().all(|error| error.line > 0) && !errors.to_string().contains("could not be read")
            );
        }
    };
    let mut session = Session::new(Arc::new(level), &Setup::with_seed(1), Some(Skill::Expert));
    for _ in 0..TICKS {
        session.tick_alone(&mut ());
        let world = session.sim().world();
        assert!(world.actors.body.at.iter().all(|at| at.is_finite()));
        if world.actors.len() + world.bullets.len() > CROWD {
            break;
        }
    }
}

pub fn tiled(bytes: &[u8]) {
    let Ok(text) = content::decode("map", bytes) else { return };
    match tiled::import(&Document { name: "map".into(), text }, &["w".into()]) {
        Ok(imported) => assert!(serde_json::from_str::<Value>(&imported.text).is_ok()),
        Err(refusal) => assert!(!refusal.to_string().contains("would not load"), "{refusal}"),
    }
}

/// No fuzzer gets past a seal, so the bytes are also tried as a sealed replay's body, its setup and its commands.
pub fn replay(bytes: &[u8]) {
    let seal = |format: u8, body: &[u8]| {
        let file = [b"GSREPLAY", &[format, 0][..], &deflate::compress_to_vec(body, 0)].concat();
        [&file, &mz_adler32_oxide(MZ_ADLER32_INIT, &file).to_le_bytes()[..]].concat()
    };
    let around = |setup: Value, steps: u8, commands: &[u8]| {
        let Source { level, definitions, .. } = lean(Source::from_text("level.json", EVERY_KEY));
        let document = |Document { name, text }| json!({ "name": name, "text": text });
        let source =
            json!({ "level": document(level), "definitions": Vec::from_iter(definitions.into_iter().map(document)) });
        let checks = vec![0; 8 * usize::from(steps / 60 + 1) + usize::from(steps)];
        let first = json!({ "game": "0", "source": source, "setup": setup, "finished_steps": steps });
        let night = json!({
            "source": source, "setup": setup, "finished_steps": steps, "has_digests": true, "tape_bytes": vec![commands.len(); 2],
        });
        let second = json!({ "game": "0", "edition": 1, "nights": [night] });
        [
            seal(1, &[first.to_string().as_bytes(), &[0], &checks, commands].concat()),
            seal(2, &[second.to_string().as_bytes(), &[0], &checks, commands, commands].concat()),
        ]
    };
    let usual = json!({ "seed": 1, "difficulty": "normal", "towers": [] });
    let mut files = vec![bytes.to_vec(), seal(1, bytes), seal(2, bytes)];
    files.extend(serde_json::from_slice(bytes).into_iter().flat_map(|setup| around(setup, 30, &[0; 30])));
    files.extend(bytes.split_first().into_iter().flat_map(|(&steps, commands)| around(usual.clone(), steps, commands)));
    let nights = files.iter().flat_map(|file| Series::from_bytes(file)).flat_map(|series| series.nights);
    for mut playback in nights.flat_map(Playback::new) {
        while playback.position() < playback.length().min(2 * TICKS) && playback.sim().world().actors.len() < CROWD {
            playback.tick(&mut ());
        }
    }
}

/// The bytes are tried as a link, and as a level to share.
pub fn link(bytes: &[u8]) {
    let follow = |fragment: &str| {
        Some(Source::from_link_fragment(fragment)?.map(|source| source.level.text).map_err(|error| error.to_string()))
    };
    follow(&String::from_utf8_lossy(bytes));
    if let Ok(source) = Source::from_bytes("level.json", bytes)
        && content::load(&lean(source.clone())).is_ok()
    {
        assert_eq!(follow(&source.to_link_fragment().unwrap()), Some(Ok(source.level.text)));
    }
}

/// The bytes are tried as a zip. No fuzzer gets past its checksums, so they are also tried as each kind of file in one.
pub fn pack(bytes: &[u8]) {
    let holding = |path| {
        let mut files = PackFiles::new("pack");
        files.insert("pack.json", br#"{ "name": "a", "nights": ["a"] }"#.into());
        files.insert("levels/a.json", br#"{ "map": ["."], "include": ["b.json"] }"#.into());
        files.insert("levels/b.json", b"{}".into());
        files.insert(path, bytes.into());
        files
    };
    let paths = ["pack.json", "sounds.json", "sprites/a.png", "sounds/a.wav", "actors.json", "levels/b.json"];
    for files in PackFiles::from_zip("pack", bytes).into_iter().chain(paths.map(holding)) {
        let Ok(pack) = Pack::read(files) else { continue };
        assert!(pack.pictures.values().all(|it| it.width > 0 && it.rgba.len() as u32 == 4 * it.width * it.height));
        assert!(pack.sounds.values().all(|it| !it.samples.is_empty() && it.samples.iter().all(|it| it.abs() <= 1.0)));
        for source in pack.manifest.levels().filter_map(|name| pack.source(name)) {
            assert!(content::load(&lean(source.clone())).err().is_none_or(|errors| !errors.is_empty()));
        }
    }
}

pub fn save(bytes: &[u8]) {
    if let Some(written) = rewrite_save(bytes) {
        assert_eq!(rewrite_save(&written), Some(written));
    }
}

/// The bytes are tried as what peers say to a relay, and a relay to its players.
pub fn messages(bytes: &[u8]) {
    crate::net::fuzzing::exchange(bytes);
    let _ = crate::net::Invitation::parse(&String::from_utf8_lossy(bytes));
}
