//! What the screens ask the view to highlight in one frame.

use crate::content::KindId;
use crate::sim::ActorId;
use glam::{IVec2, Vec2};

/// What the player is doing that the simulation does not know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// The point in the world that the player aims at.
    pub aim: Option<Vec2>,
    pub selected: Option<ActorId>,
    /// A tower that is being placed.
    pub build: Option<(KindId, IVec2)>,
    /// Whether to show the leader's crown, the next wave's routes and the badges for what is off screen.
    pub pointers: bool,
    /// Each gets a badge while it is off screen.
    pub bosses: [Option<ActorId>; 2],
    /// Pixels that the HUD takes at the left, top, right and bottom, which the badges keep out of.
    pub inset: [f32; 4],
    /// The same for the warden, whom the camera keeps out of them.
    pub clear: Option<[f32; 4]>,
}
