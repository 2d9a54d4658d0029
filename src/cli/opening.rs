//! Opens what a command is given as its `LEVEL`: a level or a pack, by its path or its built-in name.

use super::Failure;
use crate::content::{self, Carry, Diagnostics, Document, Level, Pack, PackFiles, Source, VigilPlan};
use crate::platform::warn;
use std::path::Path;
use std::sync::Arc;

/// The levels that a command plays, in order. A level that is given by itself is the only one.
pub struct Nights {
    pub title: String,
    pub carry: Carry,
    pub pack: Option<Arc<Pack>>,
    pub levels: Vec<(Source, Level)>,
}

/// `night` picks one level of a pack.
pub fn open_nights(path: &Path, night: Option<&str>) -> Result<Nights, Failure> {
    let Some(pack) = open_pack(path)? else {
        let (source, level) = open_level(path)?;
        refuse_night_of_a_level(path, night)?;
        return Ok(Nights {
            title: level.name.clone(),
            carry: Carry::default(),
            pack: None,
            levels: vec![(source, level)],
        });
    };
    let names = night.map_or_else(|| pack.manifest.nights.iter().map(String::as_str).collect(), |night| vec![night]);
    let levels = names.into_iter().map(|name| open_night(&pack, name));
    let (levels, title) = (levels.collect::<Result<_, _>>()?, pack.manifest.name.clone());
    Ok(Nights { levels, carry: pack.manifest.carry, title, pack: Some(Arc::new(pack)) })
}

/// The built-in Vigil, or a designer's copy of its file. `None` for anything else, a level of either name included.
pub fn open_vigil(path: &Path, night: Option<&str>) -> Result<Option<Arc<VigilPlan>>, Failure> {
    let is_plan = |file: Document| !file.text.contains("\"map\"");
    let plan = if path == Path::new("vigil") && !path.is_file() && PackFiles::folder_at(path).is_none() {
        VigilPlan::built_in()
    } else if path.ends_with("vigil.json")
        && path.is_file()
        && is_plan(Document::read(path, content::limits::FILE_BYTES)?)
    {
        Arc::new(VigilPlan::open(path)?)
    } else {
        return Ok(None);
    };
    let refusal = "--night picks a night of a pack; `generate --depth` prints one of a Vigil";
    night.map_or(Ok(Some(plan)), |_| Err(refusal.to_owned().into()))
}

/// Loads a file or a built-in level, and prints its warnings.
pub fn open_level(path: &Path) -> Result<(Source, Level), Failure> {
    let source = Source::open(path)?;
    let loaded = content::load(&source)?;
    print_warnings(&loaded.warnings);
    Ok((source, loaded.level))
}

/// The same for a pack. `None` if the path is not one.
pub fn open_pack(path: &Path) -> Result<Option<Pack>, Failure> {
    let Some(files) = PackFiles::open(path) else { return Ok(None) };
    let loaded = Pack::load(files?)?;
    print_warnings(&loaded.warnings);
    Ok(Some(loaded.pack))
}

pub fn open_night(pack: &Pack, name: &str) -> Result<(Source, Level), Failure> {
    let source = pack.source(name).ok_or_else(|| {
        let names = pack.manifest.levels().collect::<Vec<_>>().join(", ");
        format!("{} has no night called {name:?}: choose from {names}", pack.files.name)
    })?;
    Ok((source.clone(), content::load(source)?.level))
}

pub fn refuse_night_of_a_level(path: &Path, night: Option<&str>) -> Result<(), Failure> {
    night
        .map_or(Ok(()), |_| Err(format!("--night picks a night of a pack, and {} is one level", path.display()).into()))
}

fn print_warnings(warnings: &Diagnostics) {
    if !warnings.is_empty() {
        warn(format_args!("{warnings}\n"));
    }
}
