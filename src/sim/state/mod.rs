//! The state of a night, as data. Its methods look things up and keep the tables consistent; systems do the rest.

mod actors;
mod ailments;
mod bullets;
mod checksum;
mod corpses;
mod flow_fields;
mod graveyard;
mod guns;
mod handles;
mod leaders;
mod paths;
mod pickups;
mod players;
mod queues;
mod stats;
mod timers;
mod waves;
mod world;

pub use actors::{
    ActorRow, Actors, Body, BodyRow, Effects, EffectsRow, Health, HealthRow, Kinematics, Mind, MindRow, Motion,
    MotionRow, Record, RecordRow, SLIVER, Scaling, Status, Steer, Steering, SteeringRow, Tags, TagsRow, WaveMember,
};
pub use ailments::{Ailment, AilmentKind, Ailments, Attacker, BurnRow, Burns};
pub use bullets::{BulletFlags, BulletRow, Bullets};
pub use corpses::{CorpseRow, Corpses};
pub use flow_fields::{FieldGoal, FlowFields, SharedField, THINK_PERIOD};
pub use graveyard::GRAVEYARD_CORNER;
#[cfg(test)]
pub use graveyard::Graveyard;
pub use guns::{GunRow, GunStatus, Guns, Reload};
pub use leaders::Leaders;
pub use paths::{Path, Paths};
pub use pickups::{PickupRow, Pickups};
pub use players::{CarriedGun, Player, Players};
pub use queues::{Contact, Contacts, Despawn, DespawnCause, Hit, MAX_ACTIONS, QueuedAction, Queues, RouteStart, Spawn};
pub use stats::{Stats, WaveStats, WeaponStats};
pub use timers::{AbilityTimerRow, AbilityTimers, MeleeTimerRow, MeleeTimers, Timers};
pub use waves::{BatchProgress, WavePhase, Waves};
pub use world::{Counts, Economy, Loss, Outcome, PendingSwaps, State, World};
