//! The stand-in for sockets and clocks.

use crate::content::{Source, load};
use crate::net::{Client, PeerId, Relay, Role, SharedNight};
use crate::play::Session;
use crate::sim::{Commands, Setup, Sim};
use fastrand::Rng;
use serde_json::json;
use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub const CODE: &str = "LANTERN7";

pub struct Network {
    pub relay: Relay,
    pub machines: Vec<Machine>,
    /// In ticks.
    pub now: u32,
    pub rng: Rng,
    /// Each way, in milliseconds.
    pub delay: RangeInclusive<u32>,
    connections: PeerId,
}

pub struct Machine {
    pub client: Client,
    pub session: Option<Session>,
    pub line: Option<Line>,
    /// Until this tick it does nothing, as a hidden tab does.
    pub frozen_until: u32,
    /// Whether it plays each step as soon as that has come.
    pub is_eager: bool,
    pub bytes_moved: usize,
}

#[derive(Default)]
pub struct Line {
    pub peer: PeerId,
    /// Each message with the millisecond at which it arrives. None overtakes another.
    up: VecDeque<(u32, Vec<u8>)>,
    down: VecDeque<(u32, Vec<u8>)>,
    pub stalled_until: u32,
}

/// Waves of runners and hunters, boons after each, and a tower to build.
pub fn skirmish() -> Source {
    let groups = json!([
        { "actor": "ghoul", "count": 12, "every": 0.3, "from": "west", "route": "road" },
        { "actor": "ghoul", "count": 3, "from": "west" },
    ]);
    let level = json!({
        "lives": 1000, "money": 500, "towers": ["sentry"], "map": vec![".".repeat(60); 14],
        "rules": { "boon_every": 1, "boon_time": 2, "vote_time": 1, "friendly_fire": 1 },
        "actors": { "frail": { "extends": "warden", "health": { "max": 30 } } },
        "spawners": { "west": [0.5, 3.5] },
        "routes": { "road": { "points": [[0.5, 3.5], [14.5, 3.5]] } },
        "place": [{ "actor": "frail", "at": [10.5, 8.5] }],
        "waves": vec![json!({ "delay": 3, "lasts": 4, "groups": groups }); 20],
    });
    Source::from_text("skirmish.json", level.to_string())
}

pub fn session_for(source: &Source, players: u8) -> Session {
    let level = load(source).unwrap_or_else(|errors| panic!("{errors}")).level;
    Session::new(Arc::new(level), &Setup { players, ..Setup::with_seed(5) }, None).recorded(source)
}

impl Network {
    pub fn new(seed: u64) -> Self {
        let (mut drawn, rng) = (Rng::with_seed(!seed), Rng::with_seed(seed));
        Self {
            relay: Relay::new(3, move || drawn.u64(..)),
            machines: Vec::new(),
            now: 0,
            rng,
            delay: 0..=0,
            connections: 0,
        }
    }

    /// A host and its guests, all seated.
    pub fn room_of(seed: u64, people: u8, seats: u8) -> Self {
        let mut network = Self::new(seed);
        network.add(Role::Host(seats), CODE);
        for _ in 1..people {
            network.add(Role::Guest, CODE);
        }
        network
    }

    /// Returns its place, once the relay has answered.
    pub fn add(&mut self, role: Role, code: &str) -> usize {
        let client = Client::new(role, code);
        self.machines.push(Machine {
            client,
            session: None,
            line: None,
            frozen_until: 0,
            is_eager: true,
            bytes_moved: 0,
        });
        self.connect(self.machines.len() - 1);
        self.run(2);
        self.machines.len() - 1
    }

    /// The line that it had, if any, goes dead without the relay's knowing.
    pub fn connect(&mut self, machine: usize) {
        self.machines[machine].line = Some(Line { peer: self.stranger(Ipv4Addr::LOCALHOST), ..Line::default() });
        self.machines[machine].client.greet();
    }

    pub fn stranger(&mut self, address: Ipv4Addr) -> PeerId {
        self.connections += 1;
        self.relay.connect(self.connections, address.into());
        self.connections
    }

    pub fn cut(&mut self, machine: usize) {
        self.machines[machine].client.is_seated = false;
        self.machines[machine].line.take().into_iter().for_each(|line| self.relay.disconnect(line.peer));
    }

    /// Says something in a machine's name, past its client.
    pub fn forge(&mut self, machine: usize, bytes: &[u8]) {
        self.relay.receive(self.machines[machine].line.as_ref().unwrap().peer, bytes);
    }

    pub fn begin(&mut self, session: Session, covered: u8) {
        let night = SharedNight { replay: session.replay().unwrap(), covered, vigil: None, pack: None };
        self.machines[0].client.share(&night).unwrap();
        self.machines[0].session = Some(session);
    }

    pub fn sim(&self, machine: usize) -> &Sim {
        self.machines[machine].session.as_ref().unwrap().sim()
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(|_, _| Some(Commands::default())));
    }

    pub fn tick(&mut self, mut input_of: impl FnMut(usize, &mut Rng) -> Option<Commands>) {
        self.now += 1;
        let Self { relay, machines, now, rng, delay, .. } = self;
        let time = *now * 1000 / 60;
        for (place, machine) in machines.iter_mut().enumerate() {
            if machine.frozen_until <= *now {
                input_of(place, rng).into_iter().for_each(|commands| machine.client.send_input(commands));
            }
            let Some(line) = &mut machine.line else { continue };
            while let Some(bytes) = machine.client.next_message() {
                machine.bytes_moved += bytes.len() + 58;
                line.up.push_back((time + rng.u32(delay.clone()), bytes));
            }
            while let Some((_, bytes)) = line.up.pop_front_if(|(due, _)| *due <= time && line.stalled_until <= *now) {
                relay.receive(line.peer, &bytes);
            }
        }
        relay.tick();
        for machine in machines {
            if let Some(line) = machine.line.as_mut().filter(|line| line.stalled_until <= *now) {
                line.down.extend(std::iter::from_fn(|| {
                    Some((time + rng.u32(delay.clone()), relay.next_message(line.peer)?))
                }));
                while let Some((_, bytes)) =
                    line.down.pop_front_if(|(due, _)| *due <= time && machine.frozen_until <= *now)
                {
                    machine.bytes_moved += bytes.len() + 58;
                    machine.client.receive(&bytes, time);
                }
            }
            if let Some((night, level)) = machine.client.take_night() {
                let session = Session::new(Arc::new(level), night.replay.setup(), None);
                machine.session = Some(session.recorded(night.replay.source()));
            }
            while machine.is_eager && machine.frozen_until <= *now && machine.step() {}
        }
    }
}

impl Machine {
    /// Says whether there was a step to play.
    pub fn step(&mut self) -> bool {
        let Some(session) = &mut self.session else { return false };
        let Some(people) = self.client.next_step(session) else { return false };
        session.tick_with(&people, &mut ());
        true
    }
}
