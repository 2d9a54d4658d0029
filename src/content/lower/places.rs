//! Lowers what lies on the map.

use super::unchecked::{UncheckedRoute, UncheckedSpawner};
use super::values::list;
use crate::content::format;
use crate::content::level::{Gate, Placement, Zone, ZoneRole};
use crate::map::PointOrder;

impl From<format::Spawner> for UncheckedSpawner {
    fn from(file: format::Spawner) -> Self {
        match file {
            format::Spawner::Point(point) => Self::Point(point.into()),
            format::Spawner::Area { rect } => Self::Area(rect.into()),
        }
    }
}

impl From<format::Route> for UncheckedRoute {
    fn from(file: format::Route) -> Self {
        Self { points: list(file.points), order: file.order.into(), jitter: file.jitter }
    }
}

impl From<format::RouteOrder> for PointOrder {
    fn from(file: format::RouteOrder) -> Self {
        match file {
            format::RouteOrder::Listed => Self::Listed,
            format::RouteOrder::X => Self::X,
            format::RouteOrder::Y => Self::Y,
            format::RouteOrder::Chain => Self::Chain,
        }
    }
}

pub fn gate(name: String, file: format::Gate) -> Gate {
    Gate { name, area: file.rect.into(), starts_open: file.open }
}

impl From<format::Zone> for Zone {
    fn from(file: format::Zone) -> Self {
        Self { area: file.rect.into(), does: file.does.into() }
    }
}

impl From<format::ZoneRole> for ZoneRole {
    fn from(file: format::ZoneRole) -> Self {
        match file {
            format::ZoneRole::Rescue => Self::Rescue,
            format::ZoneRole::RestartWave => Self::RestartWave,
            format::ZoneRole::NoBuild => Self::NoBuild,
        }
    }
}

impl From<format::Placement> for Placement {
    fn from(file: format::Placement) -> Self {
        Self {
            kind: file.actor.into(),
            at: file.at.into(),
            name: file.name,
            facing: file.facing,
            faction: file.faction.map(Into::into),
            strategy: file.strategy.map(Into::into),
            patrol: list(file.patrol),
        }
    }
}
