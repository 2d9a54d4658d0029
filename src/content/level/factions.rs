//! Sides, sets of them, and who is hostile.

use super::{Action, Components, FactionId, Group, Kind, Level, Placement};

#[derive(Clone, Debug)]
pub struct Faction {
    pub name: String,
    /// The factions among which its actors look for targets.
    pub attacks: Factions,
    /// The factions for which its guns hold fire.
    pub protects: Factions,
}

impl FactionId {
    pub const PLAYER: Self = Self(0);
}

/// A set of factions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Factions(pub u64);

impl Factions {
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(faction: FactionId) -> Self {
        Self(1 << faction.0)
    }

    pub fn contains(self, faction: FactionId) -> bool {
        self.0 >> faction.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = FactionId> {
        std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0)
            .map(|bits| FactionId(bits.trailing_zeros() as u16))
    }
}

impl Level {
    /// The factions that `player` attacks.
    #[inline]
    pub fn hostile_factions(&self) -> Factions {
        self[FactionId::PLAYER].attacks
    }

    /// A hostile holds its wave open and costs lives if it escapes. What cannot be killed is never one.
    pub fn is_hostile(&self, kind: &Kind, faction: FactionId) -> bool {
        kind.health.is_some() && self.hostile_factions().contains(faction)
    }

    /// Whether a kind is a door to those of a faction: it switches its body off on spotting them.
    pub fn opens_for(&self, kind: &Kind, own: FactionId, visitor: FactionId) -> bool {
        let opens = |action: &Action| matches!(action, Action::Disable(off) if off.contains(Components::BODY));
        let mind = kind.mind.as_ref().filter(|mind| mind.on_spot.iter().any(opens));
        mind.is_some_and(|mind| mind.watches.unwrap_or(self[own].attacks).contains(visitor))
    }

    pub fn is_hostile_group(&self, group: &Group) -> bool {
        self.is_hostile(&self[group.kind], self.group_faction(group))
    }

    pub fn group_faction(&self, group: &Group) -> FactionId {
        group.faction.unwrap_or(self[group.kind].faction)
    }

    pub fn placement_faction(&self, placement: &Placement) -> FactionId {
        placement.faction.unwrap_or(self[placement.kind].faction)
    }
}
