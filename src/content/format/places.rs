//! What lies on the map: spawners, routes, gates, zones and placed actors.

use super::components::Strategy;
use super::values::{ActorRef, FactionRef, Point, Rect};
use crate::content::limits::ROUTE_POINTS;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Spawner {
    Point(Point),
    Area {
        /// `[x, y, width, height]`. A group is scattered over the floor inside it.
        rect: Rect,
    },
}

#[derive(Deserialize, JsonSchema)]
pub struct Route {
    /// The points to pass. Between two, the route takes the shortest way round walls and water.
    #[schemars(length(min = 2, max = ROUTE_POINTS))]
    pub points: Vec<Point>,
    /// How the points are sorted: as listed, along an axis, or chained into a short walk.
    #[schemars(extend("default" = "listed"))]
    pub order: RouteOrder,
    /// How far each runner's own line may lie from the route.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.25))]
    pub jitter: f32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RouteOrder {
    Listed,
    X,
    Y,
    Chain,
}

#[derive(Deserialize, JsonSchema)]
pub struct Gate {
    /// `[x, y, width, height]`. While it is shut, every tile that this touches is wall.
    pub rect: Rect,
    /// Whether it is open at first.
    #[serde(default)]
    pub open: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Zone {
    /// `[x, y, width, height]`.
    pub rect: Rect,
    /// Whether it saves hostages, restarts the wave when the warden steps in, or keeps towers out.
    pub does: ZoneRole,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ZoneRole {
    Rescue,
    RestartWave,
    NoBuild,
}

#[derive(Deserialize, JsonSchema)]
pub struct Placement {
    /// What stands there.
    pub actor: ActorRef,
    /// `[x, y]`.
    pub at: Point,
    /// What a trigger's `dead` calls it.
    pub name: Option<String>,
    /// Degrees clockwise from east.
    #[serde(default)]
    #[schemars(range(min = -3600, max = 3600))]
    pub facing: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionRef>,
    /// Replaces the strategy of the actor's gun.
    pub strategy: Option<Strategy>,
    /// The points that an idle `patrol` walks in a loop. With none it paces along its facing.
    #[serde(default)]
    #[schemars(length(max = ROUTE_POINTS))]
    pub patrol: Vec<Point>,
}
