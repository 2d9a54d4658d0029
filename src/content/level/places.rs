//! What lies on the map: routes, spawners, zones and placed actors.

use super::{FactionId, KindId, Strategy};
use crate::content::limits::ROUTE_POINTS;
use crate::content::spelling::{self, Point, Rect, via};
use crate::map::Route;
use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

pub struct NamedRoute {
    pub name: String,
    pub route: Route,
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    /// `[x, y, width, height]`.
    #[serde(rename = "rect", deserialize_with = "via::<_, Rect, _>")]
    #[schemars(with = "Rect")]
    pub area: Area,
    /// Whether it saves hostages, restarts the wave when the warden steps in, or keeps towers out.
    pub does: ZoneRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ZoneRole {
    Rescue,
    RestartWave,
    NoBuild,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Placement {
    /// What stands there.
    #[serde(rename = "actor")]
    pub kind: KindId,
    /// `[x, y]`.
    #[serde(deserialize_with = "via::<_, Point, _>")]
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Degrees clockwise from east.
    #[serde(default)]
    #[schemars(range(min = -3600, max = 3600))]
    pub facing: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionId>,
    /// Replaces the strategy of the actor's gun.
    pub strategy: Option<Strategy>,
    /// The points that an idle `patrol` walks in a loop. With none it paces along its facing.
    #[serde(default, deserialize_with = "spelling::points")]
    #[schemars(with = "Vec<Point>", length(max = ROUTE_POINTS))]
    pub patrol: Vec<Vec2>,
}
