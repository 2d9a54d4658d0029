//! Decides what each offer of a Vigil is, before anything is drawn. Every night is dealt from the same decks, so
//! themes, road plans, threats and rewards do not repeat while there are others left.

use super::dice::{Deck, Dice};
use super::tables::{Boss, Foe, Grade, Night, Piece, RoadPlan, Tables, Theme, Threat, Trait};

/// All that one offer is made from.
pub struct Bill<'a> {
    pub tables: &'a Tables,
    /// From 1.
    pub number: u32,
    pub night: &'a Night,
    pub theme: &'a Theme,
    /// The start of its name.
    pub epithet: &'a str,
    pub plan: &'a RoadPlan,
    pub threat: &'a Threat,
    pub stranger: &'a str,
    /// Those of its elites, of which it has none if this is empty.
    pub traits: Vec<&'a Trait>,
    pub boss: Option<&'a Boss>,
    /// None where there is no choice.
    pub grade: Option<&'a Grade>,
    pub has_altar: bool,
    pub has_mourners: bool,
    pub lasts_until_dawn: bool,
    pub prize: Prize<'a>,
    /// Paid with the prize.
    pub money: u32,
    /// The night's gun, unless it is some offer's prize.
    pub vault_gun: Option<&'a str>,
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Prize<'a> {
    Boon(&'a str),
    Gun(&'a str),
    Money,
}

impl Tables {
    pub fn foe(&self, actor: &str) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.actor == actor)
    }

    pub fn piece(&self, name: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    fn is_wild(&self, actor: &str) -> bool {
        self.foe(actor).is_some_and(|foe| foe.wild)
    }
}

struct Dealer<'a> {
    tables: &'a Tables,
    locked: &'a [String],
    dice: Dice,
    themes: Deck<'a, Theme>,
    plans: Deck<'a, RoadPlan>,
    threats: Deck<'a, Threat>,
    bosses: Deck<'a, Boss>,
    guns: Deck<'a, String>,
    boons: Deck<'a, String>,
}

/// The offers for a night, from the easiest. What is locked changes only which boons are rewards.
pub fn deal<'a>(tables: &'a Tables, seed: u64, night: u32, locked: &'a [String]) -> Vec<Bill<'a>> {
    let mut dice = Dice::new(seed);
    let mut dealer = Dealer {
        tables,
        locked,
        themes: Deck::new(&tables.themes, &mut dice),
        plans: Deck::new(&tables.road_plans, &mut dice),
        threats: Deck::new(&tables.threats, &mut dice),
        bosses: Deck::new(&tables.bosses, &mut dice),
        guns: Deck::new(&tables.guns, &mut dice),
        boons: Deck::new(&tables.boons, &mut dice),
        dice,
    };
    let mut bills = Vec::new();
    for (number, night) in (1..=night.max(1)).zip(&tables.nights) {
        bills = dealer.night(number, night).expect("the tables have a theme, a plan and a threat for the first night");
    }
    bills
}

impl<'a> Dealer<'a> {
    fn night(&mut self, number: u32, night: &'a Night) -> Option<Vec<Bill<'a>>> {
        // Its offers share a theme, so no choice can lead to one twice.
        let theme = self.themes.draw(|_| true)?;
        let (offers, gun) = (self.dice.between(night.offers) as usize, self.guns.draw(|_| true).map(String::as_str));
        let mut grades = self.dice.order(self.tables.grades.len());
        grades.truncate(offers);
        let grades = (0..self.tables.grades.len()).filter(|grade| grades.contains(grade));
        let prizes = self.prizes(offers, gun);
        let vault_gun = gun.filter(|&gun| !prizes.contains(&Prize::Gun(gun)));
        let mut epithets = Deck::new(&theme.epithets, &mut self.dice);
        let bill = |(grade, prize): (usize, Prize<'a>)| {
            let grade = Some(&self.tables.grades[grade]).filter(|_| offers > 1);
            Some(Bill {
                vault_gun,
                epithet: epithets.draw(|_| true)?,
                ..self.bill(number, night, theme, grade, prize)?
            })
        };
        grades.zip(prizes).map(bill).collect()
    }

    /// One of them is always a boon.
    fn prizes(&mut self, offers: usize, gun: Option<&'a str>) -> Vec<Prize<'a>> {
        let boon = self.boons.draw(|boon| !self.locked.contains(boon));
        let mut prizes =
            [boon.map_or(Prize::Money, |it| Prize::Boon(it)), gun.map_or(Prize::Money, Prize::Gun), Prize::Money];
        prizes.swap(1, 1 + self.dice.below(2));
        self.dice.order(offers).into_iter().map(|index| prizes[index]).collect()
    }

    fn bill(
        &mut self,
        number: u32,
        night: &'a Night,
        theme: &'a Theme,
        grade: Option<&'a Grade>,
        prize: Prize<'a>,
    ) -> Option<Bill<'a>> {
        let (tables, dice) = (self.tables, &mut self.dice);
        let plan = self.plans.draw(|plan| plan.from_night <= number)?;
        let threat = self.threats.draw(|threat| threat.from_night <= number)?;
        let boss = self.bosses.draw(|_| number as usize == tables.nights.len());
        let stranger = dice.line(&threat.strangers);
        let is_wild = [&threat.foe, &threat.escort, &threat.elite, stranger].iter().any(|foe| tables.is_wild(foe));
        let has_altar = dice.chance(night.altar);
        let has_mourners = dice.chance(night.rescue) && !has_altar && !is_wild && boss.is_none();
        let traits = dice.order(tables.elites.traits.len()).into_iter().map(|index| &tables.elites.traits[index]);
        let traits = traits.filter(|it| !(it.wild && has_mourners)).take(night.traits as usize).collect();
        let purses = grade.map_or(0.0, |grade| grade.bonus) + if prize == Prize::Money { 1.0 } else { 0.0 };
        Some(Bill {
            tables,
            number,
            night,
            theme,
            epithet: "",
            plan,
            threat,
            stranger,
            traits,
            boss,
            grade,
            has_altar,
            has_mourners,
            lasts_until_dawn: dice.chance(night.dawn) && boss.is_none(),
            prize,
            money: coins(night.purse as f32 * purses),
            vault_gun: None,
            seed: dice.seed(),
        })
    }
}

/// A round sum.
pub fn coins(amount: f32) -> u32 {
    (amount / 5.0).round() as u32 * 5
}
