//! The types of `data/vigil.json`. Their ranges bound all the work that a night takes to make.

use schemars::JsonSchema;
use serde::Deserialize;

pub const MOST_NIGHTS: usize = 20;
/// Entries in any one table.
const ENTRIES: usize = 200;
/// Steps along a side of a road plan.
const STEPS: i32 = 24;

#[derive(Deserialize, JsonSchema)]
pub struct Tables {
    /// The actors that may be played, in the order of the menu.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub wardens: Vec<String>,
    /// Multiplies the health of the dead in every night but the first.
    #[schemars(range(min = 0.1, max = 10))]
    pub pressure: f32,
    /// The lives that each night begins with.
    #[schemars(range(min = 1, max = 1000))]
    pub lives: u32,
    /// Boons are offered after every this many waves.
    #[schemars(range(max = 100))]
    pub boon_every: u32,
    /// The share of a tower's cost that selling it returns.
    #[schemars(range(min = 0, max = 1))]
    pub refund: f32,
    /// In order. A boss closes the last.
    #[schemars(length(min = 1, max = MOST_NIGHTS))]
    pub nights: Vec<Night>,
    /// How hard an offer may be, from the easiest.
    #[schemars(length(min = 3, max = 10))]
    pub grades: Vec<Grade>,
    /// The weapons that may be won, one a night.
    #[schemars(length(max = ENTRIES))]
    pub guns: Vec<String>,
    /// The boons that may be a reward.
    #[schemars(length(max = ENTRIES))]
    pub boons: Vec<String>,
    /// Every actor that a wave may hold.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub foes: Vec<Foe>,
    /// The families of foes, of which each offer has one.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub threats: Vec<Threat>,
    /// What makes an elite.
    pub elites: Elites,
    /// One closes the last night.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub bosses: Vec<Boss>,
    /// The patterns that waves follow.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub waves: Vec<Pattern>,
    /// The least and the most tiles in one step of a road plan.
    #[schemars(inner(range(min = 3, max = 6)))]
    pub step: [i32; 2],
    /// The least and the most detours that are added to a plan.
    #[schemars(inner(range(min = 0, max = 10)))]
    pub detours: [i32; 2],
    /// Sketches of roads.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub road_plans: Vec<RoadPlan>,
    /// The scenery and the words of each theme.
    #[schemars(length(min = 1, max = ENTRIES))]
    pub themes: Vec<Theme>,
    /// The drawings that themes name.
    #[schemars(length(max = ENTRIES))]
    pub pieces: Vec<Piece>,
    /// The set piece of a rescue.
    pub rescue: Rescue,
    /// The set piece of a room with something to take.
    pub vault: Vault,
    /// The set piece of an altar to hold.
    pub altar: Altar,
    /// The set piece of a last wave that ends by the clock.
    pub dawn: Dawn,
    /// What is said in every kind of night.
    pub words: Words,
}

#[derive(Deserialize, JsonSchema)]
pub struct Night {
    /// The least and the most offers.
    #[schemars(inner(range(min = 1, max = 3)))]
    pub offers: [i32; 2],
    /// Money at the start, besides what is carried.
    #[schemars(range(max = 100_000))]
    pub money: u32,
    /// Money at the end of each wave but the last.
    #[schemars(range(max = 100_000))]
    pub pay: u32,
    /// What a reward of money is worth.
    #[schemars(range(max = 100_000))]
    pub purse: u32,
    /// What the first wave and the last are worth, in ghouls.
    #[schemars(inner(range(min = 1, max = 10_000)))]
    pub strength: [f32; 2],
    /// Multiplies health in the first wave and in the last.
    #[schemars(inner(range(min = 0.1, max = 100)))]
    pub health: [f32; 2],
    /// How long a wave goes on spawning.
    #[schemars(range(min = 1, max = 600))]
    pub seconds: f32,
    /// Seconds before the first wave, and before each other.
    #[schemars(inner(range(min = 0, max = 600)))]
    pub delays: [f32; 2],
    /// How many traits an elite has.
    #[schemars(range(max = 3))]
    pub traits: u32,
    /// How many lie in wait in the vault, and the most that guard mourners.
    #[schemars(range(min = 1, max = 100))]
    pub guards: u32,
    /// The chance of an altar.
    #[schemars(range(min = 0, max = 1))]
    pub altar: f32,
    /// The chance of mourners, where there is no altar, boss or wild threat.
    #[schemars(range(min = 0, max = 1))]
    pub rescue: f32,
    /// The chance that the last wave lasts until dawn, where there is no boss.
    #[schemars(range(min = 0, max = 1))]
    pub dawn: f32,
    /// For each wave, the patterns that it may follow.
    #[schemars(length(min = 2, max = 20), inner(length(min = 1)))]
    pub waves: Vec<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Grade {
    /// What the offer says of it.
    pub about: String,
    /// Multiplies health.
    #[schemars(range(min = 0.1, max = 10))]
    pub pressure: f32,
    /// The share of the night's `purse` that is added to the reward.
    #[schemars(range(min = 0, max = 10))]
    pub bonus: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Foe {
    /// Its name among the actors.
    pub actor: String,
    /// What one is worth, in ghouls.
    #[schemars(range(min = 0.1, max = 1000))]
    pub cost: f32,
    /// How much of the rise in health it takes.
    #[schemars(range(min = 0, max = 2))]
    pub growth: f32,
    /// How it comes; by default along a road.
    #[serde(default)]
    pub comes: Comes,
    /// Whether it shoots or blows up whoever is near, and so is kept out of nights with mourners.
    #[serde(default)]
    pub wild: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Comes {
    #[default]
    ByRoad,
    ByAir,
    FromLair,
}

#[derive(Deserialize, JsonSchema)]
pub struct Threat {
    /// The first night that may have it.
    #[schemars(range(min = 1, max = MOST_NIGHTS))]
    pub from_night: u32,
    /// What the offer says.
    pub about: String,
    /// What the briefing says.
    pub briefing: String,
    /// Names for the waves that it leads.
    pub titles: Vec<String>,
    /// The foe that the night is about.
    pub foe: String,
    /// The foe that comes with it.
    pub escort: String,
    /// The foe that its elites are made from.
    pub elite: String,
    /// Foes that its answer is poor against. One is the night's surprise.
    #[schemars(length(min = 1))]
    pub strangers: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Elites {
    /// Multiplies the health of the foe that it is made from, and its cost.
    #[schemars(range(min = 1, max = 100))]
    pub health: f32,
    /// Multiplies the size of its picture.
    #[schemars(range(min = 0.5, max = 3))]
    pub scale: f32,
    /// Money for a kill.
    #[schemars(range(max = 10_000))]
    pub bounty: u32,
    /// The buffs that it may be born with.
    #[schemars(length(max = ENTRIES))]
    pub traits: Vec<Trait>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Trait {
    /// Its name among the buffs.
    pub buff: String,
    /// Multiplies the elite's health but not its cost, to make up for what the trait is worth.
    #[schemars(range(min = 0.1, max = 10))]
    pub health: f32,
    /// Whether it hurts whoever is near, and so is kept out of nights with mourners.
    #[serde(default)]
    pub wild: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Boss {
    /// Its name among the actors.
    pub actor: String,
    /// Multiplies its health, and that of all that it raises.
    #[schemars(range(min = 0.01, max = 100))]
    pub health: f32,
    /// What the briefing says.
    pub about: String,
    /// What it says as it comes.
    pub says: String,
    /// What is shown when the Vigil is won.
    pub epilogue: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pattern {
    /// What nights call it.
    pub name: String,
    /// Names for its banner. Without any, it takes one of the threat's.
    #[serde(default)]
    pub titles: Vec<String>,
    /// One of these is said as it starts.
    #[serde(default)]
    pub says: Vec<String>,
    /// Its groups.
    #[schemars(length(min = 1, max = 16))]
    pub parts: Vec<Part>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Part {
    /// One of `foes`, or the threat's `foe`, `escort`, `elite` or `stranger`.
    pub who: String,
    /// Its share of the wave's strength.
    #[schemars(range(min = 0.001, max = 5))]
    pub share: f32,
    /// When it starts and stops spawning, in shares of the night's `seconds`.
    #[schemars(inner(range(min = 0, max = 5)))]
    pub during: [f32; 2],
    /// How many packs it comes in; by default it is a steady stream.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub packs: u32,
    /// Which road it takes; by default the one whose turn it is.
    #[serde(default)]
    pub way: Way,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    #[default]
    Lead,
    Other,
    All,
    Midway,
}

#[derive(Deserialize, JsonSchema)]
pub struct RoadPlan {
    /// The first night that may have it.
    #[schemars(range(min = 1, max = MOST_NIGHTS))]
    pub from_night: u32,
    /// What the briefing says.
    pub about: String,
    /// Multiplies health, since some roads are easier to hold.
    #[schemars(range(min = 0.1, max = 10))]
    pub pressure: f32,
    /// Its width and height, in steps.
    #[schemars(inner(range(min = 4, max = STEPS)))]
    pub size: [i32; 2],
    /// Lakes that lie along the road, besides the theme's.
    #[serde(default)]
    #[schemars(range(max = 40))]
    pub lakes: u32,
    /// A boss takes the first. Only the last may have a gate, and only if it is not the first.
    #[schemars(length(min = 1, max = 4))]
    pub roads: Vec<Sketch>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Sketch {
    /// The route's name in the level.
    pub name: String,
    /// Its corners, in steps, from where the dead rise to where they get out.
    #[schemars(length(min = 2, max = 32))]
    pub by: Vec<[i32; 2]>,
    /// Where a gate shuts it for the first waves.
    pub gate: Option<[i32; 2]>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Theme {
    /// The level's `theme`.
    pub name: String,
    /// A night's name is one of these and one of its landmark's `titles`.
    #[schemars(length(min = 1))]
    pub epithets: Vec<String>,
    /// A briefing opens with one.
    pub openings: Vec<String>,
    /// A won night ends with one.
    pub epilogues: Vec<String>,
    /// The least and the most lakes.
    #[schemars(inner(range(min = 0, max = 40)))]
    pub lakes: [i32; 2],
    /// The chance of a river.
    #[schemars(range(min = 0, max = 1))]
    pub river: f32,
    /// Pieces, of which one is placed where it will be seen.
    #[schemars(length(max = 16))]
    pub landmarks: Vec<String>,
    /// Pieces that are repeated to fill the ground that is left.
    #[schemars(length(max = 16))]
    pub fields: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Piece {
    /// What themes and set pieces call it.
    pub name: String,
    /// For a landmark, what a night may be named after.
    #[serde(default)]
    pub titles: Vec<String>,
    /// Its tiles, row by row.
    #[schemars(length(min = 1, max = 24))]
    pub rows: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Rescue {
    /// Pieces, of which one holds the mourners.
    #[schemars(length(max = 16))]
    pub rooms: Vec<String>,
    /// The actors to be led out.
    #[schemars(length(min = 1, max = 16))]
    pub mourners: Vec<String>,
    /// The actor that guards them.
    pub guard: String,
    /// Money for going in.
    #[schemars(range(max = 100_000))]
    pub money: u32,
    /// What the offer says.
    pub about: String,
    /// A prompt that stays until one is saved.
    pub hint: String,
    /// They say one of these when they are found.
    #[schemars(length(min = 1))]
    pub says: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Vault {
    /// Pieces, of which one holds the hoard.
    #[schemars(length(max = 16))]
    pub rooms: Vec<String>,
    /// The share of the night's `purse` that it holds.
    #[schemars(range(min = 0, max = 10))]
    pub money: f32,
    /// The actors, of which one kind lies in wait.
    #[schemars(length(min = 1))]
    pub guards: Vec<String>,
    /// A prompt that tells of it, on the first night.
    pub hint: String,
    /// One is said when it is robbed. `{prize}` stands for what it held.
    #[schemars(length(min = 1))]
    pub says: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Altar {
    /// Its health.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub health: u32,
    /// The health that it regains in a second.
    #[schemars(range(max = 10_000))]
    pub regen: u32,
    /// Multiplies the health of the dead, since the warden cannot stray far.
    #[schemars(range(min = 0.1, max = 10))]
    pub pressure: f32,
    /// The foe that leaves the road for it.
    pub raider: String,
    /// The raiders' share of each wave's strength.
    #[schemars(range(min = 0.001, max = 5))]
    pub share: f32,
    /// What it is called.
    pub title: String,
    /// What the raiders are called.
    pub raider_title: String,
    /// What the offer says.
    pub about: String,
    /// The first prompt of the night.
    pub hint: String,
    /// Each wave's `goal`.
    pub goal: String,
    /// Said when half its health is gone.
    pub warning: String,
    /// Why the night is lost.
    pub loss: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Dawn {
    /// The pattern of the wave, which lasts until its last part stops.
    pub wave: String,
    /// What the offer says.
    pub about: String,
    /// The wave's `goal`.
    pub goal: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Words {
    /// What a night is named after if no landmark fits on its map.
    pub no_landmark: String,
    /// In an offer, with `{name}` for what its boss is called.
    pub boss: String,
    /// In an offer, with `{name}` for what its elites are called.
    pub elites: String,
    /// A reward of `{money}`.
    pub money: String,
    /// A reward of `{prize}` and `{money}`.
    pub prize_and_money: String,
    /// The `{reward}` of the last night, which is given as it starts.
    pub in_advance: String,
    /// A prompt that the gate opens before wave `{wave}`.
    pub gate_hint: String,
    /// One is said as it opens.
    #[schemars(length(min = 1))]
    pub gate_opens: Vec<String>,
}
