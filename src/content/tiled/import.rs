//! The steps of an import.

use super::error::ImportError;
use super::model::TiledMap;
use super::{json, objects, templates, walls, xml};
use crate::content::diagnostics::{Diagnostics, Severity, quote};
use crate::content::limits::{NAMES, ROUTES, TILED_FILE_BYTES};
use crate::content::load::load;
use crate::content::source::{Document, Foreign, Source};
use std::path::{Path, PathBuf};

pub struct Imported {
    /// The level, in plain JSON.
    pub text: String,
    /// Whatever was dropped or moved.
    pub warnings: Vec<String>,
    /// The map, and each template that was read.
    pub files: Vec<PathBuf>,
}

pub fn import_file(path: &Path, wall_layers: &[String]) -> Result<Imported, Diagnostics> {
    import_at(path, &Document::read(path, TILED_FILE_BYTES)?, wall_layers)
}

#[cfg(any(test, fuzzing))]
pub fn import(file: &Document, wall_layers: &[String]) -> Result<Imported, Diagnostics> {
    import_at(Path::new(&file.name), file, wall_layers)
}

fn import_at(path: &Path, file: &Document, wall_layers: &[String]) -> Result<Imported, Diagnostics> {
    let refuse = |ImportError { cause, help }| Diagnostics::about(&file.name, cause, help);
    let (mut tiled, mut warnings) = read(file)?;
    check_shape(&tiled).map_err(refuse)?;
    let wall_map = walls::draw(&tiled, wall_layers, &mut warnings).map_err(refuse)?;
    let mut files =
        templates::apply(&mut tiled.layers, path.parent().unwrap_or(path), &mut warnings).map_err(refuse)?;
    files.insert(0, path.into());
    let mut draft = objects::gather(&tiled, &wall_map, &mut warnings);
    if draft.spawners.len() > NAMES || draft.routes.len() > ROUTES {
        return Err(refuse(format!("the map has more than the limit of {NAMES} spawners or {ROUTES} routes").into()));
    }
    draft.name = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let text = draft.write(&wall_map.map);
    // What is left to go wrong is a limit of the level format, which the loader knows best.
    if let Err(errors) = load(&Source::from_text("", &text)) {
        let first = errors.iter().find(|error| error.severity == Severity::Error).map_or("", |error| &error.message);
        return Err(refuse(format!("the level made from this map would not load: {first}").into()));
    }
    Ok(Imported { text, warnings, files })
}

/// The format is told from the text, not from the name.
fn read(file: &Document) -> Result<(TiledMap, Vec<String>), Diagnostics> {
    let tiled = if xml::is_xml(file) { xml::read_map(file) } else { json::read_map(file) };
    let Some(line) = file.text.lines().position(|line| line.starts_with("<<<<<<<")) else {
        return Ok((tiled?, Vec::new()));
    };
    let Foreign { cause, help } = Foreign::CONFLICT;
    let conflict = format!("line {}: {cause}", line + 1);
    // A marker can pass for a tag, and swallow the object after it.
    let tiled = tiled.map_err(|_| Diagnostics::about(&file.name, &conflict, Some(help.into())))?;
    Ok((tiled, vec![format!("{conflict}, so objects may be lost; {help}")]))
}

fn check_shape(tiled: &TiledMap) -> Result<(), ImportError> {
    match tiled.orientation.as_str() {
        "orthogonal" => {}
        "" => return Err("this is not a Tiled map: it has no `orientation`".to_owned().into()),
        other => {
            return Err(format!(
                "the map is {}, but a level is a square grid: only an orthogonal map will do",
                quote(other)
            )
            .into());
        }
    }
    if tiled.tilewidth >= 1.0 && tiled.tileheight >= 1.0 {
        return Ok(());
    }
    Err("the map's `tilewidth` and `tileheight` must be at least 1".to_owned().into())
}
