//! What makes an actor stronger: pickups, and the buffs behind power-ups, auras and boons.

use super::{Action, Bans, BuffId, Knacks, Level, Look, WeaponId};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Pickup {
    pub name: String,
    pub look: Look,
    pub gives: Gift,
    /// Seconds on the ground.
    pub lasts: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gift {
    /// Refills of every gun carried.
    pub ammo: f32,
    pub health: f32,
    pub money: u32,
    pub lives: u32,
    pub weapon: Option<WeaponId>,
    /// Held from then on.
    pub boon: Option<BuffId>,
    pub buff: Option<BuffId>,
    pub seconds: f32,
}

#[derive(Clone, Debug)]
pub struct Buff {
    pub name: String,
    pub look: Look,
    pub boost: Boost,
    pub knacks: Knacks,
    pub boon: Option<Boon>,
    pub curse: Option<Curse>,
    /// A weapon that nobody fires, whose effects the holder's rounds have as well as their own.
    pub adds: Option<WeaponId>,
    /// By [`Occasion`].
    pub reactions: [Vec<Action>; 9],
    /// Of each reaction, each time.
    pub chance: f32,
}

/// What the holder of a buff may react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Hit,
    Kill,
    Dash,
    Hurt,
    Death,
    Hold,
    Wave,
    Rescue,
    Escape,
}

impl Buff {
    /// Every action that its holder may take.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.reactions.iter().flatten().copied()
    }

    /// Whether it does more than change numbers.
    pub fn acts(&self) -> bool {
        self.adds.is_some() || self.knacks != Knacks::NONE || self.actions().next().is_some()
    }

    /// Who has it once it is chosen as a boon, or comes as a curse.
    pub fn holder(&self) -> Holder {
        let of_curse = self.curse.map(|curse| curse.holder);
        self.boon.as_ref().map(|boon| boon.holder).or(of_curse).unwrap_or(Holder::Warden)
    }

    /// Whether one who holds it `times` already may take it as a boon again.
    pub fn has_room(&self, times: usize) -> bool {
        self.boon.as_ref().and_then(|boon| boon.most).is_none_or(|most| times < most.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Curse {
    pub rung: u8,
    pub holder: Holder,
}

impl Level {
    /// These buffs, those that they give, and so on.
    pub fn with_all_they_give(&self, buffs: impl Iterator<Item = BuffId>) -> BTreeSet<BuffId> {
        let (mut waiting, mut found) = (buffs.collect::<Vec<_>>(), BTreeSet::new());
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                let gift = self[id].boon.as_ref().map(|boon| Action::Give(boon.gives));
                waiting.extend(self[id].actions().chain(gift).flat_map(Action::buffs));
            }
        }
        found
    }

    /// The ladder, from its lowest rung.
    pub fn curses(&self) -> Vec<(u8, BuffId)> {
        let rung = |(buff, id): (&Buff, u16)| Some((buff.curse?.rung, BuffId(id)));
        let mut ladder: Vec<_> = self.buffs.iter().zip(0..).filter_map(rung).collect();
        ladder.sort_unstable();
        ladder
    }
}

#[derive(Clone, Debug)]
pub struct Boon {
    pub holder: Holder,
    pub gives: Gift,
    /// Those that the player must hold first.
    pub needs: Vec<BuffId>,
    /// It is drawn this many times less often than a common one.
    pub rarity: f32,
    /// How many times it may be held.
    pub most: Option<u16>,
    /// Whether a level must ask for it.
    pub is_extra: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Warden,
    /// Every actor of the player's faction that has `build`.
    Towers,
    Hostiles,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boost {
    /// Multiplies damage dealt.
    pub damage: f32,
    /// Multiplies the rate of fire.
    pub rate: f32,
    /// Multiplies a gun's range.
    pub range: f32,
    /// Multiplies walking speed.
    pub speed: f32,
    /// Multiplies how often a dash is ready.
    pub dash_rate: f32,
    /// Multiplies the distance from which pickups are drawn.
    pub magnet: f32,
    /// Multiplies bounties.
    pub bounty: f32,
    /// Multiplies damage taken.
    pub harm: f32,
    /// Added to armour.
    pub armor: f32,
    /// Added to the health regained each second.
    pub regen: f32,
    /// Added to the bodies that a round passes through.
    pub pierce: u16,
    pub forbids: Bans,
    /// Whether any of its buffs [acts](Buff::acts), which spares everyone else a look through theirs.
    pub acts: bool,
}

impl Boost {
    pub const NONE: Self = Self {
        damage: 1.0,
        rate: 1.0,
        range: 1.0,
        speed: 1.0,
        dash_rate: 1.0,
        magnet: 1.0,
        bounty: 1.0,
        harm: 1.0,
        armor: 0.0,
        regen: 0.0,
        pierce: 0,
        forbids: Bans::empty(),
        acts: false,
    };

    /// Both at once. The products are bounded, since an endless night stacks boons for ever.
    pub fn and(self, other: Self) -> Self {
        let times = |a: f32, b: f32| (a * b).clamp(0.01, 100.0);
        Self {
            damage: times(self.damage, other.damage),
            rate: times(self.rate, other.rate),
            range: times(self.range, other.range),
            speed: times(self.speed, other.speed),
            dash_rate: times(self.dash_rate, other.dash_rate),
            magnet: times(self.magnet, other.magnet),
            bounty: times(self.bounty, other.bounty),
            harm: times(self.harm, other.harm),
            armor: self.armor + other.armor,
            regen: self.regen + other.regen,
            pierce: self.pierce.saturating_add(other.pierce),
            forbids: self.forbids | other.forbids,
            acts: self.acts || other.acts,
        }
    }

    /// The health regained each second by one who has this much of its own. A ban leaves what buffs add.
    pub fn regen_from(self, own: f32) -> f32 {
        (if self.forbids.contains(Bans::REGEN) { 0.0 } else { own } + self.regen).max(0.0)
    }

    /// With each gain or loss taken this many times, so that two steps of 10% are 20%.
    pub fn grown(self, steps: u32) -> Self {
        let times = |factor: f32| 1.0 + (factor - 1.0) * steps as f32;
        Self {
            damage: times(self.damage),
            rate: times(self.rate),
            range: times(self.range),
            speed: times(self.speed),
            dash_rate: times(self.dash_rate),
            magnet: times(self.magnet),
            bounty: times(self.bounty),
            harm: times(self.harm),
            armor: self.armor * steps as f32,
            regen: self.regen * steps as f32,
            pierce: self.pierce.saturating_mul(steps as u16),
            ..self
        }
    }
}
