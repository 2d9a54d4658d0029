//! What the screens ask the view to highlight in one frame.

use crate::content::KindId;
use crate::sim::{ActorId, PlayerId, Setup};
use glam::{IVec2, Vec2};

/// What the players are doing that the simulation does not know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// For each player who is at this window. The camera follows those, or everyone if there are none.
    pub cursors: [Option<Cursor>; Setup::MAX_PLAYERS as usize],
    pub predicted: Option<Predicted>,
    /// Whether to show the leader's crown, the next wave's routes and the badges for what is off screen.
    pub pointers: bool,
    /// Whether the camera draws back until all of the map is in view.
    pub whole_map: bool,
    /// Each gets a badge while it is off screen.
    pub bosses: [Option<ActorId>; 2],
    /// Pixels that the HUD takes at the left, top, right and bottom, which the badges keep out of.
    pub inset: [f32; 4],
    /// The same for the warden, whom the camera keeps out of them.
    pub clear: Option<[f32; 4]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// The point in the world that the player aims at.
    pub aim: Option<Vec2>,
    pub selected: Option<ActorId>,
    /// A tower that is being placed.
    pub build: Option<(KindId, IVec2)>,
}

/// Where a warden is drawn, ahead of a simulation that has yet to get its commands.
#[derive(Clone, Copy, Debug)]
pub struct Predicted {
    pub warden: ActorId,
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
}

impl Marks {
    pub fn each_cursor(&self) -> impl Iterator<Item = (PlayerId, &Cursor)> {
        (0..Setup::MAX_PLAYERS)
            .zip(&self.cursors)
            .filter_map(|(player, cursor)| Some((PlayerId(player), cursor.as_ref()?)))
    }
}
