//! What a level may not exceed. Each limit is far above real use, and is there to bound time and memory.

/// The newest level format that this build reads.
pub const FORMAT: u32 = 1;

pub const FILE_BYTES: usize = 16 << 20;
pub const NESTING: usize = 64;
/// JSON values, counting those that `extends` copies and that defaults fill in.
pub const VALUES: usize = 1_500_000;
/// Characters in one string.
pub const TEXT: usize = 10_000;

pub const MAP_SIDE: usize = 2048;
/// Rectangles that the walls merge into; each becomes a collider.
pub const WALL_PIECES: usize = 600_000;
/// Entries in each of `actors`, `weapons`, `pickups`, `buffs` and `spawners`, and in any object; also sounds and damage types.
pub const NAMES: usize = 10_000;
/// A set of factions is the bits of one word.
pub const FACTIONS: usize = 64;
pub const ROUTES: usize = 1000;
pub const ROUTE_POINTS: usize = 2000;
/// Routes times the tiles of the map, since each route keeps something for every tile.
pub const ROUTE_TILES: usize = 64 << 20;
/// Tiles under all area spawners, and again under all rescue zones.
pub const AREA_TILES: usize = 8 << 20;
pub const ZONES: usize = 1000;
pub const GATES: usize = 256;
/// Tiles in a map that has gates, since its ground is worked out afresh whenever one moves.
pub const GATED_MAP_TILES: i32 = 512 * 512;
/// Times that one route passes through a gate; each of its runners looks at them all in every tick.
pub const CROSSINGS: usize = 64;
pub const TRIGGERS: usize = 1000;
/// Conditions in one `all`.
pub const CONDITIONS: usize = 16;
/// Upgrades that one tower chooses between.
pub const BRANCHES: usize = 3;
/// Boons in one offer.
pub const BOON_CHOICES: u8 = 4;
pub const JUMPS: usize = 32;
pub const HINTS: usize = 1000;
pub const PLACED: usize = 250_000;
pub const WAVES: u32 = 10_000;
pub const RECURRING: usize = 1000;
pub const GROUPS: usize = 60_000;
/// Entries in any short list, such as actions, abilities, phases, drops, weapons, resistances or a group's routes.
pub const LIST: usize = 64;

/// Actors in one group.
pub const COUNT: u32 = 10_000_000;
pub const PELLETS: u32 = 1000;
/// Health, damage, money and lives.
pub const AMOUNT: u32 = 1_000_000_000;
pub const SECONDS: u32 = 1_000_000;
/// Any range, sight or radius, in tiles.
pub const REACH: u32 = 1500;
pub const WALKING_SPEED: u32 = 1000;
pub const ROUND_SPEED: u32 = 100_000;
pub const SCALE: u32 = 1_000_000;
/// The least that a positive number may be.
pub const TINY: f64 = 0.001;

/// A Tiled map has several layers of several bytes a cell, so it may be larger than a level.
#[cfg(not(target_arch = "wasm32"))]
pub const TILED_FILE_BYTES: usize = 32 << 20;
/// Layers, chunks, objects and points in a Tiled map.
#[cfg(not(target_arch = "wasm32"))]
pub const TILED_ITEMS: usize = 250_000;
/// Cells unpacked from all the wall layers of a Tiled map.
#[cfg(not(target_arch = "wasm32"))]
pub const TILED_CELLS: usize = 32 << 20;
