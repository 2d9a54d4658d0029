//! Kinds of actor: sets of optional components.

use super::{
    Ability, Action, Aura, Body, BuffId, Build, Control, Corpse, Drop, FactionId, Gun, Health, KindId, Level, Look,
    Melee, Mind, Phase,
};

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// Those that it has. All are switched on at first but for `disabled`.
    pub components: Components,
    /// Components that start switched off, until an action enables them.
    pub disabled: Components,
    pub look: Look,
    pub faction: FactionId,
    /// Without it, the actor cannot be hurt or targeted.
    pub health: Option<Health>,
    pub body: Option<Body>,
    /// Tiles a second. Without it, the actor stands still and cannot be pushed.
    pub speed: Option<f32>,
    pub flies: bool,
    pub gun: Option<Gun>,
    pub mind: Option<Mind>,
    pub melee: Option<Melee>,
    pub abilities: Vec<Ability>,
    /// The highest `below` first.
    pub phases: Vec<Phase>,
    /// Gives a buff to the others of its faction nearby. An actor has one aura's buff at a time.
    pub aura: Option<Aura>,
    /// Buffs that it is born with.
    pub traits: Vec<BuffId>,
    pub corpse: Option<Corpse>,
    pub drops: Vec<Drop>,
    pub control: Option<Control>,
    pub build: Option<Build>,
    pub bounty: u32,
    /// Lives lost when it escapes.
    pub escape_cost: u32,
    pub on_death: Vec<Action>,
}

impl Kind {
    /// The health that one starts with, which is 0 if it has none.
    pub fn max_health(&self, scale: f32) -> f32 {
        self.health.as_ref().map_or(0.0, |health| health.max * scale)
    }

    /// Every action that it may take.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let reactions = self.mind.iter().flat_map(|mind| mind.on_spot.iter().chain(&mind.on_lose));
        let abilities = self.abilities.iter().flat_map(|ability| &ability.actions);
        let phases = self.phases.iter().flat_map(|phase| &phase.actions);
        reactions.chain(abilities).chain(phases).chain(&self.on_death).copied()
    }

    pub fn upgrades(&self) -> &[KindId] {
        self.build.as_ref().map_or(&[], |build| &build.upgrades_to)
    }

    /// The kinds that its own phases turn it into.
    pub fn later_forms(&self) -> impl Iterator<Item = KindId> {
        self.phases.iter().filter_map(|phase| phase.becomes)
    }

    /// What it costs to build, or to upgrade to.
    pub fn price(&self) -> u32 {
        self.build.as_ref().map_or(0, |build| build.cost)
    }

    pub fn walks(&self) -> bool {
        self.speed.is_some_and(|speed| speed > 0.0)
    }
}

impl Level {
    /// The kinds that a player could be.
    pub fn wardens(&self) -> impl Iterator<Item = KindId> {
        (0..self.kinds.len() as u16).map(KindId).filter(|&kind| self[kind].control.is_some())
    }

    /// A tower and the first of all that it can grow into, each with its whole price.
    pub fn upgrade_tree(&self, first: KindId) -> Vec<(KindId, u64)> {
        const MOST: usize = 16;
        let mut tiers = vec![(first, u64::from(self[first].price()))];
        for index in 0..MOST {
            let Some(&(tier, paid)) = tiers.get(index) else { break };
            tiers.extend(self[tier].upgrades().iter().map(|&next| (next, paid + u64::from(self[next].price()))));
        }
        tiers
    }
}

bitflags::bitflags! {
    /// The components that can be switched on and off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Components: u16 {
        const HEALTH = 1;
        const BODY = 1 << 1;
        const MOVE = 1 << 2;
        const GUN = 1 << 3;
        const MIND = 1 << 4;
        const MELEE = 1 << 5;
        const ABILITIES = 1 << 6;
        const AURA = 1 << 7;
        const CORPSE = 1 << 8;
        const DROPS = 1 << 9;
        const HOSTAGE = 1 << 10;
        const CONTROL = 1 << 11;
    }
}

impl Components {
    /// An actor with any of these has a turn to think.
    pub const THINKING: Self = Self::MOVE.union(Self::MIND).union(Self::MELEE).union(Self::ABILITIES);
}
