//! What makes an actor stronger: pickups, and the buffs behind power-ups, auras and boons.

use super::{Action, BuffId, Look, WeaponId};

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
    pub buff: Option<BuffId>,
    pub seconds: f32,
}

#[derive(Clone, Debug)]
pub struct Buff {
    pub name: String,
    pub look: Look,
    pub boost: Boost,
    pub boon: Option<Boon>,
    /// A weapon that nobody fires, whose effects the holder's rounds have as well as their own.
    pub adds: Option<WeaponId>,
    /// By [`Occasion`].
    pub reactions: [Vec<Action>; 4],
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
}

impl Buff {
    /// Every action that its holder may take.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.reactions.iter().flatten().copied()
    }

    /// Whether it does more than change numbers.
    pub fn acts(&self) -> bool {
        self.adds.is_some() || self.actions().next().is_some()
    }

    /// Who has it once it is chosen as a boon.
    pub fn holder(&self) -> Holder {
        self.boon.as_ref().map_or(Holder::Warden, |boon| boon.holder)
    }
}

#[derive(Clone, Debug)]
pub struct Boon {
    /// Who gets it: the controlled actor, or every actor of the player's faction that has `build`.
    pub holder: Holder,
    pub gives: Gift,
    /// Those that the player must hold first.
    pub needs: Vec<BuffId>,
    /// It is drawn this many times less often than a common one.
    pub rarity: f32,
    /// Whether a level must ask for it.
    pub is_extra: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Warden,
    Towers,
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
    /// Added to armour.
    pub armor: f32,
    /// Added to the health regained each second.
    pub regen: f32,
    /// Added to the bodies that a round passes through.
    pub pierce: u16,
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
        armor: 0.0,
        regen: 0.0,
        pierce: 0,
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
            armor: self.armor + other.armor,
            regen: self.regen + other.regen,
            pierce: self.pierce.saturating_add(other.pierce),
            acts: self.acts || other.acts,
        }
    }
}
