//! Lowers the components of a kind of actor.

use super::actions::{Lines, actions};
use super::values::{list, names};
use crate::content::format;
use crate::content::level::{
    Ability, Alert, Aura, Body, Build, Control, Corpse, Dash, Drop, Gun, Health, Idle, Melee, Mind, Outline, Phase,
    Strategy,
};

impl From<format::Health> for Health {
    fn from(file: format::Health) -> Self {
        Self {
            max: file.max,
            armor: file.armor,
            cap: file.cap.unwrap_or(f32::INFINITY),
            tower_cap: file.tower_cap,
            resist: file.resist.0.into_iter().map(|(damage_type, share)| (damage_type.into(), share)).collect(),
            regen: file.regen,
            steadfast: file.steadfast,
            shield: file.shield,
            recharge: file.recharge,
        }
    }
}

impl From<format::Body> for Body {
    fn from(file: format::Body) -> Self {
        let outline = match file.radius {
            Some(radius) => Outline::Round { radius },
            None => Outline::Box { size: file.size.unwrap_or_default().into() },
        };
        Self { outline, blocks_sight: file.blocks_sight }
    }
}

impl From<format::Gun> for Gun {
    fn from(file: format::Gun) -> Self {
        Self {
            weapon: file.weapon.into(),
            strategy: file.strategy.into(),
            ally_check: file.ally_check,
            save_shots: file.save_shots,
            muzzle: file.muzzle,
            turn: file.turn,
            windup: file.windup,
        }
    }
}

impl From<format::Strategy> for Strategy {
    fn from(file: format::Strategy) -> Self {
        match file {
            format::Strategy::Nearest => Self::Nearest,
            format::Strategy::Farthest => Self::Farthest,
            format::Strategy::First => Self::First,
            format::Strategy::Last => Self::Last,
            format::Strategy::Strongest => Self::Strongest,
            format::Strategy::Weakest => Self::Weakest,
        }
    }
}

pub fn mind(file: format::Mind, lines: &mut Lines) -> Mind {
    Mind {
        sight: file.sight,
        idle: file.idle.into(),
        alert: file.alert.into(),
        watches: file.watches.map(Into::into),
        on_spot: actions(file.on_spot, lines),
        on_lose: actions(file.on_lose, lines),
        leash: file.leash,
        patience: file.patience,
        stroll: file.stroll,
    }
}

impl From<format::Idle> for Idle {
    fn from(file: format::Idle) -> Self {
        match file {
            format::Idle::Stand => Self::Stand,
            format::Idle::Wander => Self::Wander,
            format::Idle::Patrol => Self::Patrol,
            format::Idle::Follow => Self::Follow,
        }
    }
}

impl From<format::Alert> for Alert {
    fn from(file: format::Alert) -> Self {
        match file {
            format::Alert::Chase => Self::Chase,
            format::Alert::Stand => Self::Stand,
        }
    }
}

impl From<format::Melee> for Melee {
    fn from(file: format::Melee) -> Self {
        Self {
            damage: file.damage.into(),
            damage_type: file.damage_type.into(),
            reach: file.reach,
            windup: file.windup,
            reload: file.reload,
        }
    }
}

pub fn ability(file: format::Ability, lines: &mut Lines) -> Ability {
    Ability { after: file.after, windup: file.windup, within: file.within, actions: actions(file.actions, lines) }
}

pub fn phases(file: Vec<format::Phase>, lines: &mut Lines) -> Vec<Phase> {
    let phase = |file: format::Phase| Phase {
        below: file.below,
        actions: actions(file.actions, lines),
        becomes: file.becomes.map(Into::into),
    };
    let mut phases: Vec<_> = file.into_iter().map(phase).collect();
    phases.sort_by(|a, b| b.below.total_cmp(&a.below));
    phases
}

impl From<format::Aura> for Aura {
    fn from(file: format::Aura) -> Self {
        Self { buff: file.buff.into(), radius: file.radius }
    }
}

impl From<format::Corpse> for Corpse {
    fn from(file: format::Corpse) -> Self {
        Self {
            face_up: file.face_up.map(|sprite| sprite.0),
            face_down: file.face_down.map(|sprite| sprite.0),
            slide: file.slide,
        }
    }
}

impl From<format::Drop> for Drop {
    fn from(file: format::Drop) -> Self {
        Self { pickup: file.pickup.into(), chance: file.chance }
    }
}

impl From<format::Control> for Control {
    fn from(file: format::Control) -> Self {
        Self { weapons: list(file.weapons), dash: file.dash.map(Into::into), muzzle: file.muzzle, magnet: file.magnet }
    }
}

impl From<format::Dash> for Dash {
    fn from(file: format::Dash) -> Self {
        Self { speed: file.speed, seconds: file.seconds, reload: file.reload }
    }
}

impl From<format::Build> for Build {
    fn from(file: format::Build) -> Self {
        Self { cost: file.cost, upgrades_to: names(file.upgrades_to) }
    }
}
