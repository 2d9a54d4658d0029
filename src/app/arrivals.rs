//! Levels and replays that come from outside: a dropped or picked file, or a link.

use super::Assignment;
use super::screens::Go;
use crate::content::{Source, load};
use crate::platform::{ReceivedFile, url_fragment};
use crate::play::{Playback, Replay};
use crate::sim::Setup;
use std::path::PathBuf;

/// Where a file leads, or why it leads nowhere. While the editor is open, a level goes there.
pub fn receive(file: ReceivedFile, is_editing: bool) -> Result<Go, String> {
    let bytes = file.bytes.map_err(|cause| format!("{}: {cause}", file.name))?;
    if Replay::is_replay(&bytes) {
        let playback = Replay::from_bytes(&bytes).and_then(Playback::new);
        return Ok(Go::Watch(Box::new(playback.map_err(|cause| format!("{}: {cause}", file.name))?)));
    }
    let source = file.path.as_deref().map_or_else(|| Source::from_bytes(&file.name, &bytes), Source::open);
    let source = source.map_err(|errors| errors.to_string())?;
    Ok(if is_editing { Go::EditOther(source, file.path) } else { play_or_mend(source, file.path) })
}

/// Where the page's address leads, if it holds a level.
pub fn follow_link() -> Option<Result<Go, String>> {
    let source = Source::from_link_fragment(&url_fragment()?)?;
    Some(source.map(|source| play_or_mend(source, None)).map_err(|errors| errors.to_string()))
}

/// A level with errors opens in the editor, which shows them in place.
fn play_or_mend(source: Source, path: Option<PathBuf>) -> Go {
    let Ok(loaded) = load(&source) else { return Go::EditOther(source, path) };
    let setup = Setup::with_seed(Assignment::fresh_seed());
    Go::Play(Box::new(Assignment { path, ..Assignment::new(source, loaded.level, setup) }))
}
