//! Bakes the drawings in `assets/sprites` into `atlas.lzma` and `atlas.rs` in `OUT_DIR`, beside the two typefaces
//! and the icon.

#[path = "assets/sprites/baker/atlas.rs"]
mod atlas;
#[path = "assets/typefaces/cff.rs"]
mod cff;
#[path = "assets/icon/baker.rs"]
mod icon;
#[path = "src/view/assets/indexed.rs"]
mod indexed;
#[path = "assets/sprites/baker/palette.rs"]
mod palette;
#[path = "assets/sprites/baker/sheets.rs"]
mod sheets;
#[path = "assets/typefaces/baker.rs"]
mod typefaces;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::{env, error::Error, fs, io::Write, path::Path, path::PathBuf, process::ExitCode};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Libertinus Serif Semibold's place among its crate's fonts. Taking it here keeps the rest out of the binary.
const TYPEFACE: usize = 4;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=assets/sprites");
    println!("cargo::rerun-if-changed={}", icon::DRAWING);
    match bake() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn bake() -> Fallible<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let atlas = atlas::Atlas::pack(sheets::draw_all(Path::new("assets/sprites"))?)?;
    let stored = atlas.stored();
    fs::write(out.join("atlas.lzma"), lzma(&stored)?)?;
    fs::write(out.join("atlas.png"), atlas.png(&stored)?)?;
    fs::write(out.join("atlas.rs"), atlas.table())?;
    fs::write(out.join("sprite_names.txt"), atlas.names())?;

    let typeface = typst_assets::fonts().nth(TYPEFACE).ok_or("the typeface is missing")?;
    fs::write(out.join("typeface.lzma"), lzma(&typefaces::slim(typeface)?)?)?;
    fs::write(out.join("typeface_characters.rs"), typefaces::characters(typeface)?)?;
    fs::write(out.join("monospace.lzma"), lzma(&typefaces::slim(epaint_default_fonts::HACK_REGULAR)?)?)?;
    icon::bake(&out)
}

/// Unlike a PNG's compressor, it sees as far back as the last frame of a walk.
fn lzma(bytes: &[u8]) -> Fallible<Vec<u8>> {
    let options = LzmaOptions { nice_len: LzmaOptions::NICE_LEN_MAX, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
