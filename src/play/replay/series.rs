//! The nights of one replay file, in order, and what ties each to the one before.

use super::playback::Playback;
use super::recording::Replay;
use crate::content::{Carry, Source};
use crate::play::terms::Terms;
use crate::sim::{Carried, Outcome, Setup, Sim};

/// At least one night.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub carry: Carry,
    /// For a Vigil: its terms, and the place of each night among those that were offered.
    pub vigil: Option<Terms>,
    pub choices: Vec<u8>,
    pub nights: Vec<Replay>,
}

/// What the next night of a pack begins with.
pub fn carried(carry: Carry, last_night: &Sim) -> Carried {
    let Carried { money, mut players } = last_night.leftovers();
    for belongings in &mut players {
        belongings.boons.retain(|_| carry.boons);
        belongings.weapons.retain(|_| carry.weapons);
    }
    players.retain(|_| carry.boons || carry.weapons);
    Carried { money: if carry.money { money } else { 0 }, players }
}

impl Series {
    pub fn new(carry: Carry, nights: Vec<Replay>) -> Self {
        Self { carry, vigil: None, choices: Vec::new(), nights }
    }

    /// Plays every night to its end, and gives what `summary` makes of each. It fails where the game leaves the
    /// recording, and where a night did not begin with what the one before left.
    pub fn verify<T>(self, summary: impl Fn(&Source, &Sim) -> T) -> Result<Vec<T>, String> {
        let (count, mut summaries) = (self.nights.len(), Vec::new());
        let mut due: Option<Setup> = None;
        for (number, night) in (1..).zip(self.nights) {
            let fault = |fault: String| if count > 1 { format!("night {number} of {count}: {fault}") } else { fault };
            let (source, setup) = (night.source.clone(), night.setup.clone());
            // Each night may roll its own dice.
            if due.is_some_and(|due| setup != Setup { seed: setup.seed, ..due }) {
                return Err(fault("it does not begin with what the night before left".into()));
            }
            let sim =
                Playback::new(night).map_err(|cause| cause.to_string()).and_then(Playback::verify).map_err(fault)?;
            if number < count && sim.world().outcome != Some(Outcome::Won) {
                return Err(fault("it was not won, and yet another follows it".into()));
            }
            due = Some(Setup { carried: carried(self.carry, &sim), wave: None, towers: Vec::new(), ..setup });
            summaries.push(summary(&source, &sim));
        }
        Ok(summaries)
    }
}

#[cfg(test)]
mod tests {
    use super::{Carried, Carry, Series, Setup, Source, carried};
    use crate::content::load;
    use crate::play::Session;
    use std::sync::Arc;

    const LEVEL: &str = r#"{
        "map": ["...."],
        "place": [{ "actor": "warden", "at": [0.5, 0.5] }],
        "waves": [{ "delay": 0.5, "reward": 25, "groups": [] }]
    }"#;
    const ALL: Carry = Carry { money: true, boons: true, weapons: true };

    fn played(carried: Carried, ticks: u32) -> Session {
        let (source, setup) = (Source::from_text("level.json", LEVEL), Setup { carried, ..Setup::with_seed(1) });
        let mut session = Session::new(Arc::new(load(&source).unwrap().level), &setup, None).recorded(&source);
        (0..ticks).for_each(|_| _ = session.tick_alone(&mut ()));
        session
    }

    /// The money at the end of each of two nights, once they have been through a file.
    fn verified(first_ticks: u32, cheat: u32) -> Result<Vec<u32>, String> {
        let first = played(Carried::default(), first_ticks);
        let left = carried(ALL, first.sim());
        let second = played(Carried { money: left.money + cheat, ..left }, 200);
        let series = Series::new(ALL, [first, second].map(|night| night.replay().unwrap()).into());
        Series::from_bytes(&series.to_bytes()).unwrap().verify(|_, sim| sim.world().economy.money)
    }

    #[test]
    fn each_night_must_begin_with_what_a_won_night_left() {
        assert_eq!(verified(200, 0), Ok(vec![25, 50]));
        assert!(verified(200, 1).unwrap_err().starts_with("night 2 of 2: it does not begin with"));
        assert!(verified(5, 0).unwrap_err().starts_with("night 1 of 2: it was not won"));
    }

    #[test]
    fn only_what_the_pack_names_is_carried() {
        let mut holding = played(Carried::default(), 0).sim().leftovers();
        holding.players[0].boons.push("oilskin".into());
        let night = played(holding, 200);
        let kept = |carry| {
            let Carried { money, players } = carried(carry, night.sim());
            (money, players.iter().any(|it| !it.boons.is_empty()), players.iter().any(|it| !it.weapons.is_empty()))
        };
        assert_eq!(kept(Carry { money: false, ..ALL }), (0, true, true));
        assert_eq!(kept(Carry { boons: false, ..ALL }), (25, false, true));
        assert_eq!(kept(Carry { weapons: false, ..ALL }), (25, true, false));
    }
}
