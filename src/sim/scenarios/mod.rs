//! The rules of the game, each as a drawn scene and a claim about it. `scene.rs` says how to draw one.

mod actors;
mod boosts;
mod building;
mod cloning;
mod co_op;
mod combat;
mod graveyard;
mod hordes;
mod invariants;
mod movement;
mod players;
mod random;
mod scene;
mod set_pieces;
mod waves;
