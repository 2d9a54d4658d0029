//! Keeps a night on the shelf while it is played: whole at first and at its end, and by the piece in between.

use super::{Entry, NightId, Outcome, Save, Summary, shelf};
use crate::platform::{Storage, StorageError};
use crate::play::{Replay, Session};
use crate::sim::TICKS_PER_SECOND;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most steps that are not on their way to storage. A night shorter than this is not kept.
const PERIOD: u32 = 2 * TICKS_PER_SECOND;
/// Writing the whole of a long night takes a while, so storage that refused it is not asked again at once.
const RETRY_PERIOD: u32 = 20 * TICKS_PER_SECOND;

pub struct Autosave {
    id: NightId,
    /// The night that this one goes on from, which is removed once this one is stored.
    replaces: Option<NightId>,
    /// How many have been handed to the writer.
    steps: u32,
    /// The file for the night before its first step, until it is written.
    opening: Option<Vec<u8>>,
    health: Arc<Health>,
}

/// What the writer found.
#[derive(Default)]
struct Health {
    /// Another copy of the game has continued or deleted the night, so a piece has nothing to join.
    is_gone: AtomicBool,
    is_refused: AtomicBool,
    /// The night before is removed only once, since a copy of the game that still plays it puts it back.
    has_replaced: AtomicBool,
}

impl Autosave {
    /// A night that goes on from another takes a new name, since a second copy of the game may go on from it too.
    pub fn new(replaces: Option<NightId>) -> Self {
        Self { id: NightId::fresh(), replaces, steps: 0, opening: None, health: Arc::default() }
    }

    /// Packs the level while the night is still loading, since in the middle of a fight that would cost a frame.
    pub fn opening(self, session: &Session) -> Self {
        Self { opening: session.replay().map(|replay| replay.to_bytes()), ..self }
    }

    /// For a night that takes this one's place.
    pub fn successor(&self) -> Self {
        Self::new(if self.is_stored() { Some(self.id) } else { self.replaces })
    }

    pub fn id(&self) -> NightId {
        self.id
    }

    pub fn is_refused(&self) -> bool {
        self.health.is_refused.load(Relaxed)
    }

    pub fn is_stored(&self) -> bool {
        self.steps > 0 && !self.is_refused()
    }

    /// A night that has stopped, under a menu or for good, is written to its last step.
    pub fn is_due(&self, session: &Session, has_stopped: bool) -> bool {
        let (steps, period) = (session.recorded_steps(), if self.is_refused() { RETRY_PERIOD } else { PERIOD });
        let is_worth_keeping = steps >= PERIOD || session.sim().world().outcome.is_some();
        self.health.is_gone.load(Relaxed)
            || steps >= self.steps + period
            || has_stopped && steps > self.steps && is_worth_keeping
    }

    pub fn write(&mut self, save: &Save, session: &Session, summary: Summary) {
        let (before, opening) = (std::mem::replace(&mut self.steps, session.recorded_steps()), self.opening.take());
        let is_gone = self.health.is_gone.swap(false, Relaxed);
        let is_missing = is_gone || self.is_refused() || before == 0 && opening.is_none();
        let piece = (!is_missing && summary.outcome == Outcome::Unfinished).then(|| Replay::piece_after(before));
        let Some(replay) = piece.map_or_else(|| session.replay(), |piece| session.replay_piece(piece)) else { return };

        let (entry, health, replaces) = (Entry { id: self.id, summary }, Arc::clone(&self.health), self.replaces);
        save.writer.post(move |storage| {
            let write_piece = |number| shelf::write_piece(storage, &entry, number, &replay);
            let written = match (piece, opening) {
                (None, _) => write_whole(storage, &entry, &replay.to_bytes(), replaces, &health),
                (Some(number), Some(opening)) => {
                    write_whole(storage, &entry, &opening, replaces, &health).and_then(|()| write_piece(number))
                }
                // It would leave a gap, or stand alone.
                (Some(_), None) if health.is_refused.load(Relaxed) => return Ok(()),
                (Some(_), None) if !shelf::has(storage, entry.id) => {
                    health.is_gone.store(true, Relaxed);
                    return Ok(());
                }
                (Some(number), None) => write_piece(number),
            };
            health.is_refused.store(written.is_err(), Relaxed);
            Ok(written?)
        });
    }
}

fn write_whole(
    storage: &Storage,
    entry: &Entry,
    replay: &[u8],
    replaces: Option<NightId>,
    health: &Health,
) -> Result<(), StorageError> {
    shelf::write_whole(storage, entry, replay)?;
    if let Some(old) = replaces.filter(|_| !health.has_replaced.swap(true, Relaxed)) {
        shelf::remove(storage, old)?;
    }
    shelf::remove_oldest(storage)
}
