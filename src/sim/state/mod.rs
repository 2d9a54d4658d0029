//! The state of a night, as data. Its methods look things up and keep the tables consistent; systems do the rest.

mod actors;
mod checksum;
mod combat;
mod corpses;
mod graveyard;
mod handles;
mod leaders;
mod navigation;
mod pickups;
mod players;
mod queues;
mod script;
mod stats;
mod status;
mod votes;
mod waves;
mod world;

pub use actors::{
    ActorRow, Actors, Body, BodyRow, Effects, EffectsRow, Health, HealthRow, Kinematics, Mind, MindRow, Motion,
    MotionRow, Record, RecordRow, SLIVER, Scaling, Steering, SteeringRow, Tags, TagsRow, WaveMember,
};
pub use combat::ailments::{Ailment, AilmentKind, Ailments, Attacker, BurnRow, Burns};
pub use combat::bullets::{BulletFlags, BulletRow, Bullets, Payload};
pub use combat::guns::{GunRow, GunStatus, Guns, Reload};
pub use combat::timers::{AbilityTimerRow, AbilityTimers, MeleeTimerRow, MeleeTimers, Timers};
pub use corpses::{BowlRow, Bowls, CorpseRow, Corpses};
pub use graveyard::GRAVEYARD_CORNER;
#[cfg(test)]
pub use graveyard::Graveyard;
pub use leaders::Leaders;
pub use navigation::flow_fields::{FieldGoal, FlowFields, SharedField, THINK_PERIOD};
pub use navigation::paths::{Path, Paths};
pub use pickups::{PickupRow, Pickups};
pub use players::{CarriedGun, Fallen, Player, PlayerTally, Players};
pub use queues::{
    Bowl, Cause, Contact, Contacts, Despawn, DespawnCause, Hit, MAX_ACTIONS, QueuedAction, Queues, RouteStart, Spawn,
};
pub use script::{Ending, GateState, Script, TriggerState};
pub use stats::{Stats, WaveStats, WeaponStats};
pub use status::{Status, StatusBatch, Steer};
pub use votes::{Proposal, Vote, Votes};
pub use waves::{BatchProgress, WavePhase, Waves};
pub use world::{Counts, Economy, Loss, Outcome, PendingSwaps, State, World};
