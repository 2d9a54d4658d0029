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
    Buff {
        buff: BuffId,
        seconds: f32,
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
        if let Self::Spawn { kind, .. } = self { Some(kind) } else { None }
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
    /// Those of every buff but the boons that are not on offer.
    pub fn buff_actions(&self) -> impl Iterator<Item = Action> {
        let offered = self.boons.iter().map(|&boon| &self[boon]).filter(|_| self.rules.boon_every > 0);
        self.buffs.iter().filter(|buff| buff.boon.is_none()).chain(offered).flat_map(|buff| buff.actions())
    }

    pub fn trigger_actions(&self) -> impl Iterator<Item = Action> {
        self.triggers.iter().flat_map(|trigger| &trigger.actions).copied()
    }
}
