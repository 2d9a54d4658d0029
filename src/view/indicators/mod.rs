//! What is drawn in the world to inform the player: health, telegraphs, ranges, lines of fire and pointers.

mod aim_line;
mod elites;
mod foot_ring;
mod gun_lines;
mod gun_states;
mod health_bar;
mod pointers;
mod route_preview;
mod status;
mod telegraphs;
mod tower_range;
mod wardens;

pub use aim_line::draw_aim_line;
pub use gun_lines::draw_gun_lines;
pub use gun_states::draw_gun_states;
pub use pointers::draw_pointers;
pub use route_preview::draw_route_preview;
pub use status::draw_status;
pub use tower_range::draw_tower_range;
pub use wardens::draw_wardens;
