//! A tick's events as JSON Lines.

use serde::Serialize;

use crate::content::Level;
use crate::sim::{ActorRef, CorpsePose, Event, Sim, Tick};

#[derive(Serialize)]
struct Line<'a> {
    tick: Tick,
    #[serde(flatten)]
    entry: Entry<'a>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Entry<'a> {
    Spawn { id: u32, actor: &'a str, at: [f32; 2], revived: bool },
    Spot { id: u32, actor: &'a str, target: u32 },
    Lose { id: u32, actor: &'a str, target: u32 },
    Fire { id: u32, actor: &'a str, target: Option<u32> },
    Hit { id: u32, actor: &'a str, by: u32, dealt: f32, shrugged: f32 },
    Death { id: u32, actor: &'a str, at: [f32; 2], corpse: Option<&'a str> },
    Escape { id: u32, actor: &'a str, at: [f32; 2] },
    Rescue { id: u32, actor: &'a str, at: [f32; 2] },
    Convert { id: u32, actor: &'a str, at: [f32; 2] },
    Drop { pickup: &'a str, at: [f32; 2] },
    Take { pickup: &'a str, at: [f32; 2] },
    Build { actor: &'a str, at: [f32; 2] },
    Upgrade { actor: &'a str, at: [f32; 2] },
    Boon { boon: &'a str },
    Say { text: &'a str, by: Option<&'a str> },
    Open { gate: &'a str },
    Shut { gate: &'a str },
    Phase { id: u32, actor: &'a str },
    Sink { id: u32, actor: &'a str, at: [f32; 2] },
    WaveStart { wave: u32 },
    WaveEnd { wave: u32 },
    WaveRestart { wave: u32 },
}

/// What happened in the last tick, leaving out what is only there for sound and show.
pub fn log_events(sim: &Sim) -> String {
    let entries = sim.events().iter().filter_map(|&event| entry(sim.level(), event));
    let line = |entry| serde_json::to_string(&Line { tick: sim.ticks(), entry }).expect("names and numbers") + "\n";
    entries.map(line).collect()
}

fn entry(level: &Level, event: Event) -> Option<Entry<'_>> {
    let id = |who: ActorRef| who.id.generation.get();
    let name = |who: ActorRef| level[who.kind].name.as_str();
    Some(match event {
        Event::Spawn { who, revived } => Entry::Spawn { id: id(who), actor: name(who), at: who.at.into(), revived },
        Event::Spot { who, target } => Entry::Spot { id: id(who), actor: name(who), target: target.generation.get() },
        Event::Lose { who, target } => Entry::Lose { id: id(who), actor: name(who), target: target.generation.get() },
        Event::Fire { who, target, .. } => {
            Entry::Fire { id: id(who), actor: name(who), target: target.map(|target| target.generation.get()) }
        }
        Event::Hit { who, by, dealt, shrugged, .. } => {
            Entry::Hit { id: id(who), actor: name(who), by: by.generation.get(), dealt, shrugged }
        }
        Event::Death { who, corpse, .. } => {
            let corpse = corpse.map(|pose| match pose {
                CorpsePose::FaceUp => "face_up",
                CorpsePose::FaceDown => "face_down",
            });
            Entry::Death { id: id(who), actor: name(who), at: who.at.into(), corpse }
        }
        Event::Escape { who, .. } => Entry::Escape { id: id(who), actor: name(who), at: who.at.into() },
        Event::Rescue { who } => Entry::Rescue { id: id(who), actor: name(who), at: who.at.into() },
        Event::Convert { who } => Entry::Convert { id: id(who), actor: name(who), at: who.at.into() },
        Event::Drop { pickup, at } => Entry::Drop { pickup: &level[pickup].name, at: at.into() },
        Event::Take { pickup, at, .. } => Entry::Take { pickup: &level[pickup].name, at: at.into() },
        Event::Build { kind, at, .. } => Entry::Build { actor: &level[kind].name, at: at.into() },
        Event::Upgrade { kind, at, .. } => Entry::Upgrade { actor: &level[kind].name, at: at.into() },
        Event::Boon { boon, .. } => Entry::Boon { boon: &level[boon].name },
        Event::Say { line, by } => Entry::Say { text: &level[line], by: by.map(|kind| level[kind].name.as_str()) },
        Event::Gate { gate, opens: true, .. } => Entry::Open { gate: &level[gate].name },
        Event::Gate { gate, opens: false, .. } => Entry::Shut { gate: &level[gate].name },
        Event::Phase { who } => Entry::Phase { id: id(who), actor: name(who) },
        Event::Sink { who } => Entry::Sink { id: id(who), actor: name(who), at: who.at.into() },
        Event::WaveStart(wave) => Entry::WaveStart { wave },
        Event::WaveEnd(wave) => Entry::WaveEnd { wave },
        Event::WaveRestart(wave) => Entry::WaveRestart { wave },
        _ => return None,
    })
}
