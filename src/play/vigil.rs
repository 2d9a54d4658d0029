//! A Vigil between its nights: what was chosen, what is carried, and whether a replay of one was played fair.

use super::bot::Skill;
use super::replay::{Replay, Series, carried};
use super::terms::Terms;
use crate::content::{Carry, Diagnostics, Level, Offer, Source, VigilPlan, load};
use crate::sim::{Carried, Setup, Sim};
use serde::Serialize;

const CARRY: Carry = Carry { money: true, boons: true, weapons: true };

#[derive(Clone, Debug, PartialEq)]
pub struct Vigil {
    pub terms: Terms,
    /// For each night that has begun, its place among those offered.
    pub choices: Vec<u8>,
    pub carried: Carried,
}

/// Where a night stands in its Vigil, for a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub night: u32,
    pub choice: u8,
    pub warden: String,
    pub curse: u8,
    pub daily: bool,
    /// Whether it is, to the byte, what this version gives everyone for its seed, so that results can be compared.
    pub standard: bool,
}

impl Vigil {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn new(terms: Terms) -> Self {
        Self { terms, choices: Vec::new(), carried: Carried::default() }
    }

    /// The next to begin, from 1.
    pub fn night(&self) -> u32 {
        self.choices.len() as u32 + 1
    }

    pub fn offers(&self, plan: &VigilPlan) -> Vec<Offer> {
        plan.offers(self.terms.seed, self.night(), &self.terms.locked)
    }

    /// The place of the offer that a bot takes, and its level.
    pub fn bots_choice(&self, offers: &[Offer], skill: Skill) -> Result<(u8, Level), Diagnostics> {
        let mut levels = offers.iter().map(|offer| Ok(load(&offer.source)?.level)).collect::<Result<Vec<_>, _>>()?;
        let choice = skill.choose_night(&levels.iter().collect::<Vec<_>>(), &self.setup());
        Ok((choice, levels.swap_remove(choice.into())))
    }

    pub fn begin(&mut self, choice: u8) -> Setup {
        self.choices.push(choice);
        self.setup()
    }

    fn setup(&self) -> Setup {
        Setup { carried: self.carried.clone(), ..self.terms.setup() }
    }

    pub fn end_night(&mut self, won: &Sim) {
        self.carried = carried(CARRY, won);
    }

    /// The replay of the run, from those of its first nights.
    pub fn series(&self, nights: Vec<Replay>) -> Series {
        let choices = self.choices.iter().copied().take(nights.len()).collect();
        Series { carry: CARRY, vigil: Some(self.terms.clone()), choices, nights }
    }
}

impl Standing {
    /// A Vigil from another version, or from changed data, still plays as it was recorded; it is only not standard.
    pub fn of(terms: &Terms, night: u32, choice: u8, source: &Source) -> Self {
        let plan = VigilPlan::built_in();
        let usual = if terms.is_daily {
            Terms::daily_of(&plan, terms.seed)
        } else {
            Terms { warden: terms.warden.clone(), curse: terms.curse, ..Terms::of_seed(&plan, terms.seed) }
        };
        let is_offered =
            || plan.offers(terms.seed, night, &[]).get(usize::from(choice)).is_some_and(|it| it.source == *source);
        let standard =
            *terms == usual && plan.wardens().contains(&terms.warden) && night <= plan.nights() && is_offered();
        Self { night, choice, warden: terms.warden.clone(), curse: terms.curse, daily: terms.is_daily, standard }
    }

    /// One for each night of a Vigil's replay, and none for any other. It fails where the Vigil's own rules were broken.
    pub fn of_each(series: &Series) -> Result<Vec<Self>, String> {
        let Some(terms) = &series.vigil else { return Ok(Vec::new()) };
        let first = series.nights[0].setup();
        if series.carry != CARRY
            || *first != (Setup { edition: first.edition, players: first.players, ..terms.setup() })
        {
            return Err("it does not begin as the Vigil that it names".into());
        }
        let standing = |(number, (night, &choice)): (u32, (&Replay, &u8))| match () {
            _ if night.setup().seed != terms.seed => Err(format!("night {number} is not on the Vigil's seed")),
            _ if !night.is_one_fair_try() => {
                Err(format!("night {number} restarts a wave or adds enemies, which a Vigil may not"))
            }
            _ => Ok(Self::of(terms, number, choice, night.source())),
        };
        (1..).zip(series.nights.iter().zip(&series.choices)).map(standing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Series, Standing, Terms, Vigil, VigilPlan, load};
    use crate::play::Session;
    use crate::sim::Order;
    use std::sync::Arc;

    /// The first moments of a daily, through a file, with something changed before it is played.
    fn standings(change: impl Fn(&mut Vigil, &mut String), order: Option<Order>) -> Result<Vec<bool>, String> {
        let plan = VigilPlan::built_in();
        let mut vigil = Vigil::new(Terms::daily(&plan, 20_816));
        let mut source = vigil.offers(&plan).remove(0).source;
        change(&mut vigil, &mut source.level.text);
        let mut session = Session::new(Arc::new(load(&source).unwrap().level), &vigil.begin(0), None).recorded(&source);
        order.into_iter().for_each(|order| session.queue_order(order));
        session.tick_alone(&mut ());
        let series = Series::from_bytes(&vigil.series(vec![session.replay().unwrap()]).to_bytes()).unwrap();
        Ok(Standing::of_each(&series)?.iter().map(|it| it.standard).collect())
    }

    #[test]
    fn only_the_days_own_game_is_standard() {
        assert_eq!(standings(|_, _| (), None), Ok(vec![true]));
        assert_eq!(standings(|_, text| text.push(' '), None), Ok(vec![false]));
        assert_eq!(standings(|vigil, _| vigil.terms.curse += 1, None), Ok(vec![false]));
        assert_eq!(standings(|vigil, _| vigil.terms.difficulty = "easy".into(), None), Ok(vec![false]));
    }

    #[test]
    fn a_head_start_or_a_restart_fails() {
        assert!(standings(|vigil, _| vigil.carried.money = 1, None).unwrap_err().contains("does not begin as"));
        assert!(standings(|_, _| (), Some(Order::RestartWave)).unwrap_err().contains("restarts a wave"));
    }
}
