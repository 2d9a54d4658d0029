//! Packs, levels, replays and saves that come from outside: a dropped or picked file, or a link.

use super::playing::RunSettings;
use super::save::Export;
use super::screens::{PackRequest, PartyRequest, Question, Reel, Request, SavesRequest};
use super::ui::format::{capitalised, counted};
use crate::content::{Diagnostic, Diagnostics, Pack, PackFiles, Severity, Source, load};
use crate::net::Invitation;
use crate::platform::{ReceivedFile, page_invitation, url_fragment, url_query};
use crate::play::{Replay, Series};
use crate::sim::Setup;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MISTAKES_SHOWN: usize = 3;

/// Where a file leads, or a notice of why it leads nowhere. While the editor is open, a level or a pack goes there.
pub fn receive(file: ReceivedFile, is_editing: bool) -> Request {
    let files = match (&file.path, &file.bytes) {
        (Some(path), _) => PackFiles::open(path),
        (None, Ok(bytes)) => {
            let is_zip = PackFiles::is_zip(bytes) || file.name.to_lowercase().ends_with(".zip");
            is_zip.then(|| PackFiles::from_zip(&file.name, bytes))
        }
        (None, Err(_)) => None,
    };
    match files {
        Some(files) => open_pack(files, file.path.as_deref(), is_editing).unwrap_or_else(|errors| refuse_pack(&errors)),
        None => open(file, is_editing).unwrap_or_else(Request::Notice),
    }
}

/// Where the page's address leads, if it holds a level.
pub fn follow_link() -> Option<Request> {
    Some(match Source::from_link_fragment(&url_fragment()?)? {
        Ok(source) => play_or_edit(source, None),
        Err(errors) => Request::Notice(errors.to_string()),
    })
}

/// Where the page's address leads, if it is an invitation to a room.
pub fn follow_invitation() -> Option<Request> {
    let invitation = Invitation::check_code(url_fragment()?.strip_prefix("room=")?.trim_end_matches(['.', ')', '>']));
    let bot = url_query("bot").and_then(|skill| skill.parse().ok());
    Some(match invitation {
        Ok(code) => Request::Party(PartyRequest::Join(page_invitation(&code)?, bot)),
        Err(cause) => Request::Notice(format!("This link is damaged: {cause}.")),
    })
}

/// The folder of the pack at this path, unless it is a zip or built in.
pub fn pack_folder(path: &Path) -> Option<PathBuf> {
    PackFiles::folder_at(path)?.canonicalize().ok()
}

/// The editor takes a pack whose nights have mistakes, since it is where they are mended.
fn open_pack(
    files: Result<PackFiles, Diagnostics>,
    path: Option<&Path>,
    is_editing: bool,
) -> Result<Request, Diagnostics> {
    let folder = path.and_then(pack_folder);
    Ok(if is_editing {
        Request::EditPack(Arc::new(Pack::read(files?)?), folder)
    } else {
        Request::Pack(PackRequest::Offer(Arc::new(Pack::load(files?)?.pack), folder))
    })
}

/// It stays up until it is closed, which a notice would not.
fn refuse_pack(errors: &Diagnostics) -> Request {
    let describe = |Diagnostic { file, line, column, message, help, .. }: &Diagnostic| {
        let place = if *line > 0 { format!(", line {line}, column {column}") } else { String::new() };
        format!(
            "{file}{place}\n{}{}",
            capitalised(message),
            help.as_ref().map_or(String::new(), |help| format!("; {help}"))
        )
    };
    let mut errors = errors.iter().filter(|error| error.severity == Severity::Error);
    let mut paragraphs: Vec<_> = errors.by_ref().take(MISTAKES_SHOWN).map(describe).collect();
    paragraphs.extend(errors.next().map(|_| "There is more, which the command `check` lists.".into()));
    let (title, text) = ("This Pack Cannot Be Opened", paragraphs.join("\n\n"));
    Request::Ask(Box::new(Question { title, text, answers: Vec::new() }))
}

fn open(file: ReceivedFile, is_editing: bool) -> Result<Request, String> {
    let bytes = file.bytes.map_err(|cause| format!("{}: {cause}", file.name))?;
    if Replay::is_replay(&bytes) {
        let reel = Series::from_bytes(&bytes).map_err(|cause| cause.to_string()).and_then(Reel::of);
        return reel.map(|reel| Request::Watch(Box::new(reel))).map_err(|cause| format!("{}: {cause}", file.name));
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
    Request::Offer(Box::new(RunSettings::new(source, loaded.level, setup).read_from(path)))
}
