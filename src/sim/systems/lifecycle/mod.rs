//! How actors enter and leave the tables, and what they leave behind.

mod corpses;
mod counts;
mod despawn;
pub mod raising;
mod spawn;
mod transform;

pub use corpses::slide_corpses;
pub use counts::{count_out, rank_leaders};
pub use despawn::despawn_queued;
pub use spawn::spawn_queued;
pub use transform::transform;

use crate::sim::context::TickContext;
use crate::sim::state::{Queues, World};

/// The dead go first, so that what they spawn can take their slots.
pub fn despawn_and_spawn(ctx: TickContext, world: &mut World, generations_used: &mut u32, queues: &mut Queues) {
    despawn_queued(ctx, world, queues);
    transform::refit(ctx, world, queues);
    spawn_queued(ctx, world, generations_used, queues);
}
