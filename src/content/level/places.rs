//! What lies on the map: routes, spawners, zones and placed actors.

use super::{Crossing, FactionId, KindId, Level, Strategy};
use crate::map::Route;
use glam::Vec2;

pub struct NamedRoute {
    pub name: String,
    pub route: Route,
    /// One that only flyers take need not be, and is then straight lines.
    pub is_walkable: bool,
    /// Where it passes through gates.
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Debug)]
pub struct Spawner {
    pub name: String,
    /// The point, or for an area the centre of its floor tile nearest the middle.
    pub at: Vec2,
    /// For an area, the part of each floor tile that lies inside it. Empty for a point.
    pub floor: Vec<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn contains(self, at: Vec2) -> bool {
        at.cmpge(self.min).all() && at.cmplt(self.max).all()
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub area: Area,
    pub does: ZoneRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneRole {
    Rescue,
    RestartWave,
    NoBuild,
}

impl Level {
    /// The areas of the zones that have this role, in the order listed.
    pub fn zone_areas(&self, role: ZoneRole) -> impl Iterator<Item = Area> {
        self.zones.iter().filter(move |zone| zone.does == role).map(|zone| zone.area)
    }
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub kind: KindId,
    pub at: Vec2,
    /// What triggers call it.
    pub name: Option<String>,
    /// Degrees clockwise from east.
    pub facing: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionId>,
    /// Replaces the strategy of the actor's gun.
    pub strategy: Option<Strategy>,
    /// The points that an idle `patrol` walks in a loop. With none it paces along its facing.
    pub patrol: Vec<Vec2>,
}
