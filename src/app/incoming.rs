//! Levels, replays and saves that come from outside: a dropped or picked file, or a link.

use super::playing::RunSettings;
use super::save::Export;
use super::screens::{Question, Request, SavesRequest};
use super::ui::format::counted;
use crate::content::{Source, load};
use crate::platform::{ReceivedFile, url_fragment};
use crate::play::{Playback, Replay};
use crate::sim::Setup;
use std::path::PathBuf;

/// Where a file leads, or a notice of why it leads nowhere. While the editor is open, a level goes there.
pub fn receive(file: ReceivedFile, is_editing: bool) -> Request {
    open(file, is_editing).unwrap_or_else(Request::Notice)
}

/// Where the page's address leads, if it holds a level.
pub fn follow_link() -> Option<Request> {
    Some(match Source::from_link_fragment(&url_fragment()?)? {
        Ok(source) => play_or_edit(source, None),
        Err(errors) => Request::Notice(errors.to_string()),
    })
}

fn open(file: ReceivedFile, is_editing: bool) -> Result<Request, String> {
    let bytes = file.bytes.map_err(|cause| format!("{}: {cause}", file.name))?;
    if Replay::is_replay(&bytes) {
        let playback = Replay::from_bytes(&bytes).and_then(Playback::new);
        return Ok(Request::Watch(Box::new(playback.map_err(|cause| format!("{}: {cause}", file.name))?)));
    }
    if let Some(export) = Export::parse(&bytes) {
        return Ok(ask_to_import(&file.name, export.map_err(|fault| format!("{}: this save {fault}", file.name))?));
    }
    let source = file.path.as_deref().map_or_else(|| Source::from_bytes(&file.name, &bytes), Source::open);
    let source = source.map_err(|errors| errors.to_string())?;
    Ok(if is_editing { Request::EditDropped(Box::new(source), file.path) } else { play_or_edit(source, file.path) })
}

fn ask_to_import(name: &str, export: Export) -> Request {
    let nights = counted(export.nights() as u32, "night");
    let text =
        format!("{name} holds a save with {nights}. Its scores and nights join yours, and its settings replace yours.");
    let import = Request::Saves(SavesRequest::Import(Box::new(export)));
    Request::Ask(Box::new(Question::new("Import This Save?", text, "Import", import)))
}

/// A level with errors opens in the editor, which shows them in place.
fn play_or_edit(source: Source, path: Option<PathBuf>) -> Request {
    let Ok(loaded) = load(&source) else { return Request::EditDropped(Box::new(source), path) };
    let setup = Setup::with_seed(RunSettings::fresh_seed());
    Request::Offer(Box::new(RunSettings { path, ..RunSettings::new(source, loaded.level, setup) }))
}
