//! Triggers: what the level does when something comes true.

use super::{Action, Area, FactionId, FlagId, GroupId};

#[derive(Clone, Debug)]
pub struct Trigger {
    /// It fires when one of these becomes true and all the others have been.
    pub when: Vec<Condition>,
    pub actions: Vec<Action>,
    pub repeats: bool,
}

#[derive(Clone, Debug)]
pub enum Condition {
    /// Seconds into the night.
    Time(f32),
    WaveStart(u32),
    WaveEnd(u32),
    /// Anyone of the faction is inside, or with none, a warden.
    Enter(Area, Option<FactionId>),
    /// The actor at this index of the level's `place` has died.
    Dead(u32),
    /// One of these, which share a name, is all gone. They are in order.
    Cleared(std::sync::Arc<[GroupId]>),
    Flag(FlagId),
}
