//! Lays out a night's map: `roads` first, then the `sites` that matter to play, and `scenery` in what is left.
//! Each step claims tiles of the `ground`, so no later one can block a road, a path or a line of fire.

mod ground;
mod pieces;
mod roads;
mod scenery;
mod sites;

#[cfg(not(target_arch = "wasm32"))]
pub use pieces::LEGEND;
pub use pieces::Marks;
pub use roads::Road;
#[cfg(not(target_arch = "wasm32"))]
pub use roads::walk;

use super::deal::Bill;
use super::dice::Dice;
use super::tables::Piece;
use glam::{IVec2, ivec2};
use ground::Ground;

pub struct Yard<'a> {
    pub rows: Vec<String>,
    pub roads: Vec<Road<'a>>,
    /// The points of the flyers' route.
    pub flyway: Vec<IVec2>,
    pub warden: IVec2,
    /// Where hunters rise.
    pub lairs: Vec<IVec2>,
    pub altar: Option<IVec2>,
    /// The middle of the rescue zone, and the room that the mourners are in.
    pub rescue: Option<(IVec2, Marks)>,
    pub vault: Option<Marks>,
    pub landmark: Option<&'a Piece>,
    /// Crates and kegs, by the letters of a piece.
    pub props: Marks,
}

impl<'a> Yard<'a> {
    /// What finds no room is left out.
    pub fn new(bill: &Bill<'a>, dice: &mut Dice) -> Self {
        let tables = bill.tables;
        let (size, roads) = roads::lay(bill, dice);
        let mut ground = Ground::new(size);
        for road in &roads {
            sites::wall_off(&mut ground, road);
            ground.add_road(road);
        }
        roads.iter().for_each(|road| sites::town_wall(&mut ground, road));
        ground.keep_lines_of_fire();
        let main = &roads[0];
        let altar = bill.has_altar.then(|| sites::altar(&mut ground, main)).flatten();
        let warden = sites::post(&mut ground, main);
        let zone = bill.has_mourners.then(|| sites::rescue_zone(&mut ground, main)).flatten();
        let mut place = |names: &[String], aim: IVec2, dice: &mut Dice| {
            dice.order(names.len()).into_iter().find_map(|index| {
                let piece = tables.piece(&names[index])?;
                Some((piece, pieces::place(&mut ground, piece, aim, dice)?))
            })
        };
        // The mourners are across the map from safety, so they must be led past the towers.
        let rescue = zone.and_then(|zone| Some((zone, place(&tables.rescue.rooms, size - zone, dice)?.1)));
        let (landmark, props) = place(&bill.theme.landmarks, size / 2, dice).unzip();
        let anywhere = ivec2(dice.between([0, size.x]), dice.between([0, size.y]));
        let vault = place(&tables.vault.rooms, anywhere, dice).map(|(_, marks)| marks);
        let lairs = sites::lairs(&mut ground, warden, dice);
        scenery::flood(&mut ground, bill, main, dice);
        scenery::fill(&mut ground, bill, dice);
        ground.drown_pockets(warden);
        let mut props = props.unwrap_or_default();
        // A keg is a danger to mourners that anyone's round may set off.
        props.extend(sites::props(&mut ground, rescue.is_none(), dice));
        let flyway = sites::flyway(&ground, main);
        Self { rows: ground.rows(), roads, flyway, warden, lairs, altar, rescue, vault, landmark, props }
    }
}
