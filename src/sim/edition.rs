//! Editions of the rules. A replay is only commands, so it plays under the edition that it was recorded in, for ever.
//!
//! To change what a released level does, raise [`Edition::LATEST`], unless it has risen since the last release, and
//! add a switch below, named for the new rule. A new key needs no switch, as long as its default means "as before".

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edition(u16);

/// Each switch is a method that is true from its edition on. A system reads it from `ctx.edition`.
macro_rules! switches {
    ($($(#[$reason:meta])* $switch:ident since $edition:literal,)*) => {
        impl Edition {$(
            $(#[$reason])*
            #[inline]
            pub(super) fn $switch(self) -> bool {
                self.0 >= $edition
            }
        )*}
    };
}

switches! {
    /// Before, health was an `f32`, so a huge one felt no small hit and no `regen`.
    health_is_exact since 2,
    /// Before, a new burn replaced a stronger one, and a new slow or power-up cut a longer one short.
    strongest_effect_applies since 2,
    /// Before, our own burn went on to kill a convert, which also kept the `regen` of its old side's aura.
    converts_are_cured since 2,
    /// Before, what an actor spawned had none of its group's scaling.
    offspring_inherit_scaling since 2,
    /// Before, a piercing bullet remembered four victims, and could hit an earlier one again.
    bullets_remember_every_victim since 2,
    /// Before, a bullet was swept against where a body stood, so a fast body could jump over it.
    hits_are_swept_against_motion since 2,
    /// Before, a runner joined a loop or a U-turn at its nearest point, even if that was the far end.
    runners_join_their_spawners_pass since 2,
    /// Before, walkers had only flow fields, and pressed for good on a wall or a body that those did not lead round.
    walkers_find_paths since 2,
    /// Before, a runner bound for its route could be held off by the crowd, overshoot, or lose ground in every chase.
    runners_always_rejoin since 2,
    /// Before, giants pushed each other equally, and two could jam a gap for good.
    giants_take_turns since 2,
    /// Before, a horde that came all at once stayed out of order, and slow, until a sort had come round and finished.
    floods_are_sorted_at_once since 2,
    /// Before, a horde had a grid of its own beside the crowd's, so a blast reached its members in another order.
    hordes_are_filed_once since 2,
}

impl Edition {
    /// The rules of every replay in format 1.
    pub const FIRST: Self = Self(1);
    /// The rules of every new game.
    pub const LATEST: Self = Self(2);

    /// `None` for an edition that this build does not have.
    pub fn from_number(number: u16) -> Option<Self> {
        (Self::FIRST.0..=Self::LATEST.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u16 {
        self.0
    }
}
