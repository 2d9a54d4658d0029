//! A night while it runs: stepping it against the clock, steering, building, and the HUD over it.

mod attract_mode;
mod building;
mod capacity;
mod deeds;
mod enemies;
mod follower;
mod hud;
mod live_session;
pub mod local_player;
mod run_options;
mod run_settings;
mod run_stats;
mod seats;
mod sightings;
mod steering;
mod tally;
mod ticker;
mod timestep;
mod vigil_run;
mod world_view;

pub use attract_mode::AttractMode;
pub use building::Builder;
pub use capacity::{Capacity, suggest};
pub use enemies::nearest_enemy;
pub use follower::Follower;
pub use hud::{Hud, HudRequest, HudState, Speech, draw_waiting};
pub use live_session::LiveSession;
pub use run_options::RunOptions;
pub use run_settings::{Guest, RunSettings};
pub use run_stats::RunStats;
pub use seats::{Seat, Seats};
pub use steering::Steering;
pub use ticker::Ticker;
pub use timestep::Timestep;
pub use vigil_run::VigilRun;
pub use world_view::WorldView;
