//! The nights that bots play in order, up to the first that is not won: a level, a pack's, or a Vigil's.

use super::Failure;
use super::opening::{Nights, open_nights, open_vigil};
use crate::content::{Carry, Level, Pack, Source, VigilPlan, load};
use crate::net::VigilPlace;
use crate::play::{Report, Series, Session, Skill, Standing, Terms, Vigil, carried};
use crate::sim::{Outcome, Setup, Sim};
use std::path::Path;
use std::sync::Arc;

pub enum Course {
    Nights { title: String, carry: Carry, pack: Option<Arc<Pack>>, nights: Vec<(Source, Arc<Level>)> },
    Vigil(Arc<VigilPlan>),
}

/// One night of a course.
pub struct Leg<'a> {
    pub source: &'a Source,
    pub level: Arc<Level>,
    pub setup: Setup,
    pub vigil: Option<VigilPlace>,
}

impl Course {
    /// With the level of its first night. All its nights have the same cast and difficulties.
    pub fn open(path: &Path, night: Option<&str>, seed: u64) -> Result<(Self, Arc<Level>), Failure> {
        if let Some(plan) = open_vigil(path, night)? {
            let first = load(&plan.offers(seed, 1, &[])[0].source)?.level;
            return Ok((Self::Vigil(plan), Arc::new(first)));
        }
        let Nights { title, carry, pack, levels } = open_nights(path, night)?;
        let nights: Vec<_> = levels.into_iter().map(|(source, level)| (source, Arc::new(level))).collect();
        let first = nights[0].1.clone();
        Ok((Self::Nights { title, carry, pack, nights }, first))
    }

    /// A level that is played by itself has none.
    pub fn night_names(&self) -> Vec<Option<String>> {
        match self {
            Self::Nights { nights, .. } => nights.iter().map(|(source, _)| source.night().map(str::to_owned)).collect(),
            Self::Vigil(plan) => (1..=plan.nights()).map(Report::name_in_vigil).map(Some).collect(),
        }
    }

    /// Has `play` play each night. Returns the last, and a series that has every night's replay if they are kept.
    pub fn play(
        &self,
        setup: Setup,
        bot: Skill,
        keeps_replays: bool,
        mut play: impl FnMut(Leg) -> Result<Session, Failure>,
    ) -> Result<(Session, Series), Failure> {
        let mut replays = Vec::new();
        let mut play = |leg: Leg| -> Result<_, Failure> {
            let session = play(leg)?;
            replays.extend(keeps_replays.then(|| session.replay()).flatten());
            Ok((session.sim().world().outcome == Some(Outcome::Won), session))
        };
        match self {
            Self::Nights { carry, nights, .. } => {
                let (mut setup, mut rest) = (setup, &nights[..]);
                loop {
                    let (source, level) = rest.split_off_first().expect("a course has a night");
                    let (is_won, session) =
                        play(Leg { source, level: level.clone(), setup: setup.clone(), vigil: None })?;
                    if !is_won || rest.is_empty() {
                        return Ok((session, Series::new(*carry, replays)));
                    }
                    setup.carried = carried(*carry, session.sim());
                }
            }
            Self::Vigil(plan) => {
                let mut vigil = Vigil::new(terms_of(plan, setup));
                loop {
                    let (night, offers) = (vigil.night(), vigil.offers(plan));
                    let (choice, level) = vigil.bots_choice(&offers, bot)?;
                    let place = Some(VigilPlace { terms: vigil.terms.clone(), night: night as u8, choice });
                    let (source, setup) = (&offers[usize::from(choice)].source, vigil.begin(choice));
                    let (is_won, session) = play(Leg { source, level: Arc::new(level), setup, vigil: place })?;
                    if !is_won || night == plan.nights() {
                        return Ok((session, vigil.series(replays)));
                    }
                    vigil.end_night(session.sim());
                }
            }
        }
    }
}

impl Leg<'_> {
    pub fn name(&self) -> Option<String> {
        let in_vigil = self.vigil.as_ref().map(|place| Report::name_in_vigil(place.night.into()));
        in_vigil.or(self.source.night().map(str::to_owned))
    }

    pub fn report(&self, sim: &Sim) -> Report {
        let report = Report::of_night(self.source, sim);
        match &self.vigil {
            Some(VigilPlace { terms, night, choice }) => {
                report.in_vigil(Standing::of(terms, (*night).into(), *choice, self.source))
            }
            None => report,
        }
    }
}

fn terms_of(plan: &VigilPlan, Setup { seed, players, wardens, curse, difficulty, .. }: Setup) -> Terms {
    let usual = Terms::of_seed(plan, seed);
    let warden = wardens.into_iter().next().unwrap_or(usual.warden);
    Terms { warden, curse, difficulty, ..usual }.for_players(plan, players)
}
