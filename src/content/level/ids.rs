//! Typed indexes into the lists of a [`Level`].

use super::{Buff, Faction, Gate, Group, Kind, Level, Pickup, Spawner, Weapon};

/// Declares an index into one of the level's lists, so that `level[id]` finds the entry.
macro_rules! ids {
    ($($id:ident indexes $list:ident of $entry:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u16);

        impl $id {
            pub fn index(self) -> usize {
                self.0.into()
            }
        }

        impl std::ops::Index<$id> for Level {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$list[id.index()]
            }
        }
    )*};
}

ids! {
    KindId indexes kinds of Kind;
    WeaponId indexes weapons of Weapon;
    FactionId indexes factions of Faction;
    PickupId indexes pickups of Pickup;
    BuffId indexes buffs of Buff;
    GateId indexes gates of Gate;
    FlagId indexes flags of String;
    SpawnerId indexes spawners of Spawner;
    GroupId indexes groups of Group;
    SoundId indexes sounds of String;
    DamageType indexes damage_types of String;
}

/// One of the level's routes or, past their number, the flight along one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteId(pub u16);

impl RouteId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The words of an action. A level may have more of them than of anything with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(pub u32);

impl std::ops::Index<LineId> for Level {
    type Output = String;

    fn index(&self, id: LineId) -> &String {
        &self.lines[id.0 as usize]
    }
}
