//! Feeds any bytes to a relay and to its clients as messages, in a room whose night is under way.

use super::{Client, Relay, Role, SharedNight};
use crate::content::{Level, Source, load};
use crate::play::{Reader, Session};
use crate::sim::Setup;
use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

static NIGHT: LazyLock<(Arc<Level>, SharedNight)> = LazyLock::new(|| {
    let text = r#"{ "map": ["......", "......"], "money": 999, "towers": ["sentry"],
        "place": [{ "actor": "warden", "at": [1.5, 0.5] }], "waves": [{ "delay": "call" }, { "delay": "call" }] }"#;
    let level = Arc::new(load(&Source::from_text("level.json", text)).expect("it is sound").level);
    // Nobody here loads it, which would be most of the work.
    let replay =
        Session::new(level.clone(), &setup(), None).recorded(&Source::default()).replay().expect("it is recorded");
    (level, SharedNight { replay, covered: 0, vigil: None, pack: None })
});

fn setup() -> Setup {
    Setup { players: 2, ..Setup::with_seed(1) }
}

/// Each message is a byte for who says it, a byte for its length, and itself. The first three speak to the relay as the
/// host, a guest and a stranger, and the next two as the relay to the host and the guest. Returns the steps played.
pub fn exchange(bytes: &[u8]) -> u32 {
    let (mut rng, (level, night)) = (fastrand::Rng::with_seed(1), &*NIGHT);
    let mut relay = Relay::new(2, move || rng.u64(..));
    let mut clients = [Role::Host(2), Role::Guest].map(|role| Client::new(role, "CODE"));
    let (mut session, mut rest, mut steps) = (Session::new(level.clone(), &setup(), None), Reader(bytes), 0);
    let mut carry = |relay: &mut Relay, clients: &mut [Client; 2]| {
        for (peer, client) in (0..).zip(&mut *clients) {
            std::iter::from_fn(|| client.next_message()).for_each(|bytes| relay.receive(peer, &bytes));
            std::iter::from_fn(|| relay.next_message(peer)).for_each(|bytes| client.receive(&bytes, 0));
        }
        relay.next_message(2);
        relay.tick();
        while let Some(people) = clients[0].next_step(&mut session) {
            session.apply(&people, &mut ());
            session.sim().predict(Default::default(), clients[0].pending());
            steps += 1;
        }
    };
    (0..3).for_each(|peer| relay.connect(peer, Ipv4Addr::LOCALHOST.into()));
    clients.iter_mut().for_each(Client::greet);
    carry(&mut relay, &mut clients);
    clients[0].share(night).expect("it is small");
    while let Some((speaker, message)) =
        rest.take().and_then(|[speaker, length]| Some((speaker % 5, rest.bytes(length.into())?)))
    {
        match speaker {
            ..3 => relay.receive(speaker.into(), message),
            _ => clients[usize::from(speaker - 3)].receive(message, 0),
        }
        carry(&mut relay, &mut clients);
    }
    // The bytes are also tried as a night.
    let _ = SharedNight::from_bytes(bytes);
    steps
}
