//! Bakes the drawings in `assets/sprites` into `atlas.lzma` and `atlas.rs` in `OUT_DIR`, beside the typeface.

#[path = "assets/sprites/baker/atlas.rs"]
mod atlas;
#[path = "assets/sprites/baker/sheets.rs"]
mod sheets;

use std::{env, error::Error, fs, path::Path, path::PathBuf, process::ExitCode};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Libertinus Serif Semibold's place among its crate's fonts. Taking it here keeps the rest out of the binary.
const TYPEFACE: usize = 4;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=assets/sprites");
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
    let rgba = atlas.rgba();
    fs::write(out.join("atlas.lzma"), atlas::lzma(&rgba)?)?;
    fs::write(out.join("atlas.png"), atlas::png(&rgba)?)?;
    fs::write(out.join("atlas.rs"), atlas.table())?;
    fs::write(out.join("sprite_names.txt"), atlas.names())?;
    fs::write(out.join("typeface.otf"), typst_assets::fonts().nth(TYPEFACE).ok_or("the typeface is missing")?)?;
    Ok(())
}
