//! What a night and its offer say, from the words of the tables and the titles of the definitions.

use super::deal::{Bill, Prize};
use super::dice::Dice;
use super::yard::Yard;
use serde_json::Value;

pub struct Wording<'a> {
    pub bill: &'a Bill<'a>,
    pub yard: &'a Yard<'a>,
    /// The `actors`, `buffs` and so on that its level will have.
    pub definitions: &'a Value,
}

impl Wording<'_> {
    pub fn look(&self, table: &str, name: &str, key: &str) -> Option<&str> {
        self.definitions[table][name]["look"][key].as_str()
    }

    pub fn title(&self, table: &str, name: &str) -> String {
        self.look(table, name, "title").map_or_else(|| name.replace('_', " "), str::to_owned)
    }

    /// Such as "The Drowned Chapel".
    pub fn name(&self, dice: &mut Dice) -> String {
        let landmark = self.yard.landmark.map_or(&[][..], |piece| &piece.titles);
        let place = dice.pick(landmark).unwrap_or(&self.bill.tables.words.no_landmark);
        format!("{} {place}", self.bill.epithet)
    }

    pub fn briefing(&self, dice: &mut Dice) -> String {
        let Bill { theme, plan, threat, boss, .. } = self.bill;
        let scene = sentences(&[dice.line(&theme.openings), &plan.about]);
        format!("{scene}\n\n{}", sentences(&[&threat.briefing, boss.map_or("", |boss| &boss.about)]))
    }

    /// Such as "Swift ironclad bone knight".
    pub fn elite(&self) -> String {
        let traits = self.bill.traits.iter().map(|it| self.title("buffs", &it.buff));
        let words = traits.chain([self.title("actors", &self.bill.threat.elite)]).enumerate();
        words.map(|(place, word)| if place == 0 { word } else { format!(" {}", word.to_lowercase()) }).collect()
    }

    pub fn threat(&self) -> String {
        let Bill { tables, threat, grade, boss, .. } = self.bill;
        let elites = tables.words.elites.replace("{name}", &self.elite().to_lowercase());
        sentences(&[
            grade.map_or("", |grade| &grade.about),
            &boss.map_or_else(String::new, |boss| {
                tables.words.boss.replace("{name}", &self.title("actors", &boss.actor))
            }),
            &threat.about,
            if self.bill.traits.is_empty() { "" } else { &elites },
            self.yard.altar.map_or("", |_| &tables.altar.about),
            self.yard.rescue.as_ref().map_or("", |_| &tables.rescue.about),
            if self.bill.lasts_until_dawn { &tables.dawn.about } else { "" },
        ])
    }

    pub fn gift(&self, prize: Prize, money: u32) -> String {
        let words = &self.bill.tables.words;
        let text = match definition(prize).map(|(table, name)| self.title(table, name)) {
            None => words.money.clone(),
            Some(title) if money == 0 => title,
            Some(title) => words.prize_and_money.replace("{prize}", &title),
        };
        text.replace("{money}", &money.to_string())
    }

    pub fn reward(&self) -> String {
        let gift = self.gift(self.bill.prize, self.bill.money);
        if self.bill.boss.is_some() { self.bill.tables.words.in_advance.replace("{reward}", &gift) } else { gift }
    }

    pub fn reward_sprite(&self) -> String {
        let (table, name) = definition(self.bill.prize).unwrap_or(("pickups", "coin"));
        self.look(table, name, "sprite").unwrap_or_default().into()
    }
}

/// The table that defines a prize, and its name there.
fn definition(prize: Prize<'_>) -> Option<(&'static str, &str)> {
    match prize {
        Prize::Boon(boon) => Some(("buffs", boon)),
        Prize::Gun(gun) => Some(("weapons", gun)),
        Prize::Money => None,
    }
}

fn sentences(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
