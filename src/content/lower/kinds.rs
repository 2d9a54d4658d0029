//! Lowers kinds of actor and their factions.

use super::actions::{Lines, actions};
use super::components::{ability, mind, phases};
use super::values::{list, titled_look};
use crate::content::format;
use crate::content::level::{Components, Faction, Factions, Kind};

pub fn kind(name: String, file: format::Kind, lines: &mut Lines) -> Kind {
    let components = components_of(&file);
    let look = titled_look(file.look, &name);
    Kind {
        name,
        components,
        disabled: file.disabled.into_iter().map(Components::from).collect(),
        look,
        faction: file.faction.into(),
        health: file.health.map(Into::into),
        body: file.body.map(Into::into),
        flies: file.movement.as_ref().is_some_and(|movement| movement.flies),
        speed: file.movement.map(|movement| movement.speed),
        gun: file.gun.map(Into::into),
        mind: file.mind.map(|file| mind(file, lines)),
        melee: file.melee.map(Into::into),
        abilities: file.abilities.into_iter().map(|file| ability(file, lines)).collect(),
        phases: phases(file.phases, lines),
        aura: file.aura.map(Into::into),
        traits: list(file.traits),
        corpse: file.corpse.map(Into::into),
        drops: list(file.drops),
        control: file.control.map(Into::into),
        build: file.build.map(Into::into),
        bounty: file.bounty,
        escape_cost: file.escape_cost,
        on_death: actions(file.on_death, lines),
    }
}

fn components_of(kind: &format::Kind) -> Components {
    let named = [
        (Components::HEALTH, kind.health.is_some()),
        (Components::BODY, kind.body.is_some()),
        (Components::MOVE, kind.movement.is_some()),
        (Components::GUN, kind.gun.is_some()),
        (Components::MIND, kind.mind.is_some()),
        (Components::MELEE, kind.melee.is_some()),
        (Components::ABILITIES, !kind.abilities.is_empty()),
        (Components::AURA, kind.aura.is_some()),
        (Components::CORPSE, kind.corpse.is_some()),
        (Components::DROPS, !kind.drops.is_empty()),
        (Components::HOSTAGE, kind.hostage.is_some()),
        (Components::CONTROL, kind.control.is_some()),
    ];
    named.into_iter().filter_map(|(component, is_named)| is_named.then_some(component)).collect()
}

/// The flag for each of [`format::Component::KEYS`], in its order.
const FLAGS: [Components; format::Component::KEYS.len()] = [
    Components::HEALTH,
    Components::BODY,
    Components::MOVE,
    Components::GUN,
    Components::MIND,
    Components::MELEE,
    Components::ABILITIES,
    Components::AURA,
    Components::CORPSE,
    Components::DROPS,
    Components::HOSTAGE,
    Components::CONTROL,
];

impl From<format::Component> for Components {
    fn from(file: format::Component) -> Self {
        format::Component::KEYS.iter().position(|&key| key == file.0).map_or(Self::empty(), |place| FLAGS[place])
    }
}

/// What a file calls each of these.
pub fn component_keys(components: Components) -> impl Iterator<Item = &'static str> {
    format::Component::KEYS
        .into_iter()
        .zip(FLAGS)
        .filter_map(move |(key, flag)| components.contains(flag).then_some(key))
}

pub fn faction(name: String, file: format::Faction) -> Faction {
    Faction { name, attacks: file.attacks.into(), protects: file.protects.into() }
}

impl From<format::Factions> for Factions {
    fn from(file: format::Factions) -> Self {
        Self(file.0.into_iter().fold(0, |bits, faction| bits | Self::only(faction.into()).0))
    }
}
