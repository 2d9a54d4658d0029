//! The rules of the game, each as a drawn scene and a claim about it. `scene.rs` says how to draw one.

mod abilities;
mod actors;
mod boosts;
mod building;
mod cloning;
mod graveyard;
mod invariants;
mod players;
mod random;
mod routes;
mod scene;
mod shots;
mod towers;
mod waste;
mod waves;
