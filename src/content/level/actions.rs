//! The one list of actions, for abilities, reactions, phases, buffs and triggers alike.

use super::{BuffId, Components, FlagId, GateId, Gift, KindId, Level, LineId, RouteId, SoundId, SpawnerId, WeaponId};

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Enable(Components),
    Disable(Components),
    Sound(SoundId),
    /// Tells friends within this radius of its target.
    Call(f32),
    Spawn {
        kind: KindId,
        count: u32,
        /// Without it, they appear beside the actor.
        at: Option<SpawnerId>,
        route: Option<RouteId>,
    },
    Heal {
        amount: f32,
        radius: f32,
    },
    /// The weapon's splash, centred on the actor.
    Blast(WeaponId),
    /// One shot the way that the actor faces, with the pellets evenly spaced.
    Volley(WeaponId),
    Charge {
        speed: f32,
        seconds: f32,
    },
    Die,
    /// Up to this many tiles toward its goal.
    Teleport(f32),
    /// For the actor, and its faction within the radius.
    Buff {
        buff: BuffId,
        seconds: f32,
        radius: f32,
    },
    /// For its foes within the radius.
    Afflict {
        buff: BuffId,
        seconds: f32,
        radius: f32,
    },
    /// Corpses become actors.
    Raise {
        kind: KindId,
        count: u32,
        radius: f32,
    },
    /// Corpses become blasts.
    Burst {
        weapon: WeaponId,
        count: u32,
        radius: f32,
    },
    Say {
        line: LineId,
        by: Option<KindId>,
    },
    Gate {
        gate: GateId,
        opens: bool,
    },
    Flag {
        flag: FlagId,
        sets: bool,
    },
    Give(Gift),
    /// Decides the night.
    End {
        wins: bool,
        line: LineId,
    },
}

impl Action {
    pub fn spawned(self) -> Option<KindId> {
        if let Self::Spawn { kind, .. } | Self::Raise { kind, .. } = self { Some(kind) } else { None }
    }

    /// The buffs that it hands to anyone.
    pub fn buffs(self) -> impl Iterator<Item = BuffId> {
        let buffs = match self {
            Self::Buff { buff, .. } | Self::Afflict { buff, .. } => [Some(buff), None],
            Self::Give(gift) => [gift.buff, gift.boon],
            _ => [None; 2],
        };
        buffs.into_iter().flatten()
    }

    /// Whether it does nothing in a trigger that has no actor.
    pub fn needs_actor(self) -> bool {
        use Action::{End, Flag, Gate, Give, Say, Sound, Spawn};
        !matches!(
            self,
            Sound(_) | Spawn { at: Some(_), .. } | Say { .. } | Gate { .. } | Flag { .. } | Give(_) | End { .. }
        )
    }
}

impl Level {
    /// Those of the buffs that are in play.
    pub fn buff_actions(&self) -> impl Iterator<Item = Action> {
        self.buffs_in_play.iter().flat_map(|&buff| self[buff].actions())
    }

    pub fn trigger_actions(&self) -> impl Iterator<Item = Action> {
        self.triggers.iter().flat_map(|trigger| &trigger.actions).copied()
    }
}
