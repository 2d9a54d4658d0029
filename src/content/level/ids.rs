//! Typed indexes into the lists of a [`Level`].

use super::{Buff, Faction, Group, Kind, Level, NamedRoute, Pickup, Spawner, Weapon};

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
    RouteId indexes routes of NamedRoute;
    SpawnerId indexes spawners of Spawner;
    GroupId indexes groups of Group;
    SoundId indexes sounds of String;
    DamageType indexes damage_types of String;
}
