//! Slows and burns. Each victim feels only its strongest of each, and the others wait here until that one ends.

use crate::content::{FactionId, WeaponId};
use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_fields, hash_with_std, table};
use crate::sim::time::Tick;

#[derive(Clone, Default)]
pub struct Ailments {
    /// Those that are felt. A slow that is felt is in the actor's own columns, where movement reads it.
    pub burns: Burns,
    /// Those that are weaker than the one felt, and will outlast it.
    pub masked: Vec<Ailment>,
}

table! {
    /// A row may outlive its victim: its system drops it on finding the handle stale.
    Burns of BurnRow {
        victim: ActorId,
        by: Attacker,
        /// When it next does damage.
        due_at: Tick,
        until: Tick,
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Ailment {
    pub victim: ActorId,
    pub kind: AilmentKind,
    pub by: Attacker,
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AilmentKind {
    Slow,
    Burn,
}

/// Who used a weapon. The faction is kept because the actor may be gone, or have changed sides.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Attacker {
    pub id: ActorId,
    pub faction: FactionId,
    pub weapon: WeaponId,
}

hash_fields!(Ailments { burns, masked });
hash_with_std!(Ailment, Attacker);
