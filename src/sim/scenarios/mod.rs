//! The rules of the game, each as a drawn scene and a claim about it. `scene.rs` says how to draw one.

mod abilities;
mod actors;
mod arriving;
mod boosts;
mod building;
mod cloning;
mod effects;
mod graveyard;
mod invariants;
mod joining;
mod players;
mod random;
mod routes;
mod scene;
mod shots;
mod sweeping;
mod towers;
mod waste;
mod waves;
