//! A pack whose files have been checked and decoded.

use super::files::{MANIFEST, PackFiles, RECIPES, SOUNDS, SPRITES};
use super::limits::{self, NIGHT_BYTES, NIGHT_VALUES};
use super::manifest::Manifest;
use super::picture::Picture;
use super::recipes::SoundRecipes;
use super::sound::Sound;
use crate::content::diagnostics::{Diagnostics, nearest, quote};
use crate::content::limits::ROUTE_TILES;
use crate::content::load::load;
use crate::content::source::{DEFINITIONS, Source};
use std::collections::BTreeMap;

pub struct Pack {
    pub manifest: Manifest,
    pub pictures: BTreeMap<String, Picture>,
    pub sounds: BTreeMap<String, Sound>,
    pub recipes: SoundRecipes,
    pub files: PackFiles,
    sources: BTreeMap<String, Source>,
}

pub struct LoadedPack {
    pub pack: Pack,
    /// What is legal but probably not meant.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "the page has no terminal to show them on"))]
    pub warnings: Diagnostics,
}

impl Pack {
    /// Checks all of it. It stops at the first level with a mistake, since one in the cast would spoil them all.
    pub fn load(files: PackFiles) -> Result<LoadedPack, Diagnostics> {
        let pack = Self::read(files)?;
        let mut warnings = unused_files(&pack.files);
        let (mut values, mut route_tiles) = (0, 0);
        for source in pack.manifest.levels().map(|name| &pack.sources[name]) {
            let loaded = load(source)?;
            values += loaded.values;
            route_tiles += loaded.level.routes.len() * loaded.level.map.size().element_product() as usize;
            if values > NIGHT_VALUES {
                return Err(too_much(source, format!("more than the limit of {NIGHT_VALUES} values")));
            } else if route_tiles > ROUTE_TILES {
                let cause = format!("with this, the nights' routes times their tiles pass the limit of {ROUTE_TILES}");
                return Err(Diagnostics::about(&source.level.name, cause, None));
            }
            warnings.append(loaded.warnings);
        }
        Ok(LoadedPack { pack, warnings })
    }

    /// Checks all but what its levels and definitions say, for a pack that has been loaded before.
    pub fn read(files: PackFiles) -> Result<Self, Diagnostics> {
        let manifest = files.manifest()?;
        let (mut pixels, mut seconds) = (0, 0.0);
        let recipes = files.recipes()?;
        if let Some((name, path, _)) =
            files.named(SOUNDS, ".wav").find(|(name, ..)| recipes.effects.contains_key(*name))
        {
            return Err(files.error(path, format!("`{RECIPES}` has a sound called {} too; keep one", quote(name))));
        }
        // What is quick to check comes first.
        each_file(&files, [SPRITES, ".png"], limits::PICTURES, |bytes| Picture::measure(bytes, &mut pixels))?;
        let sounds = each_file(&files, [SOUNDS, ".wav"], limits::SOUNDS, |bytes| Sound::decode(bytes, &mut seconds))?;
        let sources = sources(&files, &manifest)?;
        let pictures = each_file(&files, [SPRITES, ".png"], limits::PICTURES, Picture::decode)?;
        Ok(Self { manifest, pictures, sounds, recipes, files, sources })
    }

    /// For any of [`Manifest::levels`].
    pub fn source(&self, level: &str) -> Option<&Source> {
        self.sources.get(level)
    }
}

fn sources(files: &PackFiles, manifest: &Manifest) -> Result<BTreeMap<String, Source>, Diagnostics> {
    let (cast, mut bytes) = (files.cast()?, 0);
    let source = |name: &str| {
        let source = files.source_with(name, cast.clone())?;
        bytes += source.level.text.len() + source.added_bytes();
        if bytes > NIGHT_BYTES {
            return Err(too_much(&source, format!("more JSON than the limit of {} MiB", NIGHT_BYTES >> 20)));
        }
        if source.included.values().any(Result::is_err) {
            // This says where, before every other night has tried the same files.
            load(&source)?;
        }
        Ok((name.to_owned(), source))
    };
    manifest.levels().map(source).collect()
}

fn too_much(last: &Source, what: String) -> Diagnostics {
    let help = "definitions count once for each night that has them; let each night `include` only what it needs";
    Diagnostics::about(&last.level.name, format!("with this, the nights hold {what}"), Some(help.into()))
}

/// What `read` makes of every file with an extension in a folder, by its name.
fn each_file<T>(
    files: &PackFiles,
    [folder, extension]: [&str; 2],
    most: usize,
    mut read: impl FnMut(&[u8]) -> Result<T, String>,
) -> Result<BTreeMap<String, T>, Diagnostics> {
    if let Some((_, path, _)) = files.named(folder, extension).nth(most) {
        return Err(files.error(path, format!("`{folder}` has more files than the limit of {most}")));
    }
    let mut by_name = BTreeMap::new();
    for (name, path, bytes) in files.named(folder, extension) {
        if by_name.insert(name.to_owned(), read(bytes).map_err(|cause| files.error(path, cause))?).is_some() {
            return Err(files.error(path, format!("another file in `{folder}` is called {} too", quote(name))));
        }
    }
    Ok(by_name)
}

/// Files that look as if they were meant to be read.
fn unused_files(files: &PackFiles) -> Diagnostics {
    let mut warnings = Diagnostics::default();
    let mut warn = |path: &str, help: String| {
        warnings.append(Diagnostics::about(&files.name_of(path), "this file is not used", Some(help)).into_warnings());
    };
    for path in &files.unread {
        warn(path, format!("pictures are PNG files in `{SPRITES}`, and sounds are WAV files in `{SOUNDS}`"));
    }
    let known = || DEFINITIONS.map(|(file, _)| file).into_iter().chain([MANIFEST, RECIPES]);
    let absent = || known().filter(|file| files.get(file).is_none()).map(|file| file.trim_end_matches(".json"));
    for (path, _) in files.iter().filter(|(path, _)| known().all(|file| file != *path)) {
        if let Some(meant) = path.strip_suffix(".json").and_then(|name| nearest(name, absent())) {
            warn(path, format!("did you mean `{meant}.json`?"));
        }
    }
    warnings
}
