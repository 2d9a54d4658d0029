//! The bots by name, and the human limits that `data/bots.json` gives each.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Skill {
    /// Stands still, and declines every boon
    None,
    /// Slow, inexact and careless with money
    Novice,
    /// As quick and exact as a practised person
    Expert,
}

/// `data/bots.json` says what each of these means.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Limits {
    pub sight: [f32; 2],
    pub reaction: f32,
    pub glance: f32,
    pub aim_error: f32,
    pub turn: f32,
    pub lead: f32,
    pub dodge: f32,
    pub dash: f32,
    pub judgement: f32,
    pub shopping: f32,
    pub calls_early: bool,
}

impl Limits {
    /// What a choice seems to be worth to this bot.
    pub fn misjudge(&self, worth: f32, rng: &mut Rng) -> f32 {
        let doubt = (1.0 - self.judgement) * rng.f32().sqrt();
        worth * (1.0 - doubt) * (1.0 - doubt)
    }
}

static LIMITS: LazyLock<BTreeMap<String, Limits>> = LazyLock::new(|| {
    let text = include_str!("../../../data/bots.json");
    jsonc_parser::parse_to_serde_value(text, &Default::default()).expect("data/bots.json should describe each bot")
});

impl Skill {
    const ALL: [Skill; 3] = [Skill::None, Skill::Novice, Skill::Expert];

    fn name(self) -> &'static str {
        match self {
            Skill::None => "none",
            Skill::Novice => "novice",
            Skill::Expert => "expert",
        }
    }

    pub(super) fn limits(self) -> Option<Limits> {
        (self != Skill::None).then(|| LIMITS[self.name()])
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(name: &str) -> Result<Skill, String> {
        let known = Skill::ALL.into_iter().find(|skill| skill.name() == name);
        known.ok_or_else(|| format!("there is no bot {name:?}: choose none, novice or expert"))
    }
}
