//! A pack's files as the editor sees them. The night that is open is the draft's level. The values of every other
//! JSON file lie under one more key of that level, [`PACK`], so that forms and edits reach them by a path too.

use super::{Edit, KeyPath};
use crate::content::{Encoding, PackFiles, Source, decode};
use serde_json::json;

pub const PACK: &str = "$pack";
pub const MANIFEST: &str = "pack.json";

/// The way to the values of one of the pack's files.
pub fn path_of(file: &str) -> KeyPath {
    KeyPath::of(PACK).join(file)
}

pub fn file_of(night: &str) -> String {
    format!("levels/{night}.json")
}

pub fn text_of(files: &PackFiles, file: &str) -> Option<String> {
    decode(file, files.get(file)?).ok()
}

/// In the encoding that the file has.
pub fn put_text(files: &mut PackFiles, file: &str, text: &str) {
    files.insert(file, Encoding::of(files.get(file).unwrap_or_default()).encode(text));
}

/// Makes an edit in the file that it is about, and that file if it is missing. `None` if there is no such place.
pub fn apply(files: &mut PackFiles, night: &str, edit: &Edit) -> Option<()> {
    let (file, edit) = match edit.path().map(KeyPath::steps).as_deref() {
        Some([PACK, file, ..]) => (file.to_string(), edit.clone().with_paths(|path| path.after(2))),
        _ => (file_of(night), edit.clone()),
    };
    let text = if files.get(&file).is_some() { text_of(files, &file)? } else { "{}\n".into() };
    put_text(files, &file, &edit.applied_to(&text)?);
    Some(())
}

/// Adds a night after the last, and returns its name.
pub fn add_night(files: &mut PackFiles, text: &str) -> Option<String> {
    let mut names = (1..).map(|number| format!("night_{number}"));
    let name = names.find(|name| files.iter().all(|(file, _)| !file.eq_ignore_ascii_case(&file_of(name))))?;
    put_text(files, &file_of(&name), text);
    apply(files, &name, &Edit::Insert(path_of(MANIFEST).join("nights"), usize::MAX, vec![json!(name)]))?;
    Some(name)
}

/// Takes the night at this place in `nights` off the list, and its file out of the pack.
pub fn remove_night(files: &mut PackFiles, index: usize, name: &str) -> Option<()> {
    files.remove(&file_of(name));
    apply(files, name, &Edit::Remove(path_of(MANIFEST).join("nights").join(index)))
}

/// A pack whose one night is this level, with all that the level has from other files. Returns that night's name too.
pub fn around(source: &Source, title: &str) -> Result<(PackFiles, String), String> {
    let stem = std::path::Path::new(&source.level.name).file_stem().unwrap_or_default().to_string_lossy();
    let night = stem.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    let night = if night.is_empty() { "night_1".into() } else { night };
    let mut files = PackFiles::new(format!("{night}.zip"));
    let (name, nights) = (json!(title), json!([night]));
    put_text(&mut files, MANIFEST, &format!("{{\n  \"name\": {name},\n  \"nights\": {nights}\n}}\n"));
    let built_in = Source::from_text("", "").definitions;
    let changed = source.definitions.iter().filter(|file| built_in.iter().all(|it| it.text != file.text));
    for file in changed.chain(source.pack_definitions()) {
        put_text(&mut files, file.name.rsplit(['/', '\\']).next().unwrap_or_default(), &file.text);
    }
    for (path, text) in source.included.iter().filter_map(|(path, text)| Some((path, text.as_ref().ok()?))) {
        let file = path.strip_prefix("../").map_or(format!("levels/{path}"), String::from);
        if file.starts_with("../") {
            return Err(format!("The level includes {path}, which would lie outside the pack. Move that file nearer."));
        }
        put_text(&mut files, &file, text);
    }
    put_text(&mut files, &file_of(&night), &source.level.text);
    Ok((files, night))
}
