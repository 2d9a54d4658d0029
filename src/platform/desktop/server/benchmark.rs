//! How many rooms one core of the relay holds, over real sockets on this machine:
//!
//! ```sh
//! ./build.sh test --release --lib relay_benchmark -- --ignored --nocapture
//! ```

use super::site::Site;
use super::switch::{Switch, TURN};
use crate::content::{Source, load};
use crate::net::limits::ROOMS;
use crate::net::{Client, Relay, Role, SharedNight};
use crate::platform::desktop::socket::{config, unless_blocked};
use crate::play::Session;
use crate::sim::{Commands, Setup};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tungstenite::{Message, WebSocket};

const TURNS: u32 = 600;

struct Player(Client, WebSocket<TcpStream>);

impl Player {
    fn exchange(&mut self) -> usize {
        let mut received = 0;
        while let Some(message) = unless_blocked(self.1.read()).unwrap() {
            if let Message::Binary(bytes) = message {
                self.0.receive(&bytes, 0);
                received += 1;
            }
        }
        std::iter::from_fn(|| self.0.next_message()).for_each(|bytes| self.1.send(Message::binary(bytes)).unwrap());
        received
    }
}

#[test]
#[ignore = "a benchmark"]
fn relay_benchmark() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut switch = Switch::new(listener, Relay::new(ROOMS, move || rng.u64(..)), Site::default());
    let source = Source::built_in("first_watch").unwrap();
    let setup = Setup { players: 4, ..Setup::with_seed(1) };
    let mut session = Session::new(Arc::new(load(&source).unwrap().level), &setup, None).recorded(&source);
    let night = SharedNight { replay: session.replay().unwrap(), covered: 0, vigil: None, pack: None };

    let mut players: Vec<Player> = Vec::new();
    for seat in 0..4 * ROOMS {
        let (role, code) = if seat % 4 == 0 { (Role::Host(4), "") } else { (Role::Guest, &*players[seat - 1].0.code) };
        let mut client = Client::new(role, code);
        let connecting = std::thread::spawn(move || {
            let stream = TcpStream::connect(address).unwrap();
            tungstenite::client::client_with_config(format!("ws://{address}/"), stream, Some(config())).unwrap().0
        });
        while !connecting.is_finished() {
            switch.turn();
            std::thread::sleep(Duration::from_micros(200));
        }
        client.greet();
        let mut player = Player(client, connecting.join().unwrap());
        player.1.get_ref().set_nonblocking(true).and(player.1.get_ref().set_nodelay(true)).unwrap();
        while !player.0.is_seated {
            switch.turn();
            player.exchange();
        }
        players.push(player);
        players.iter_mut().for_each(|player| _ = player.exchange());
    }
    players.iter_mut().step_by(4).for_each(|host| host.0.share(&night).unwrap());
    while !players.iter().all(|player| player.0.night.as_ref().is_some_and(|night| night.has_started())) {
        switch.turn();
        for player in &mut players {
            player.exchange();
            player.0.take_night();
            if player.0.night.as_ref().is_some_and(|night| !night.has_started()) {
                player.0.next_step(&mut session);
            }
        }
    }

    let (mut times, mut received) = (Vec::new(), 0);
    for turn in 0..TURNS {
        for player in &mut players {
            player.0.send_input(Commands { aim: turn as u16 * 99, walk: [turn as i8, 1], ..Commands::default() });
            received += player.exchange();
        }
        let start = Instant::now();
        switch.turn();
        times.push(start.elapsed());
    }
    assert!(received >= players.len() * (TURNS as usize - 1), "only {received} messages came");
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    let rooms = ROOMS as f64 * TURN.as_secs_f64() / median.as_secs_f64();
    println!("{ROOMS} rooms of four: {median:?} a turn, p99 {worst:?}, so one core holds {rooms:.0} rooms");
}
