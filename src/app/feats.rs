//! The feats of `data/feats.json`: deeds that open wardens and boons. `playing/deeds.rs` watches a night for them.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feat {
    /// What the journal knows it by, for good.
    pub name: String,
    pub title: String,
    pub about: String,
    /// Wardens and boons, which are locked until it is earned.
    #[serde(default)]
    pub opens: Vec<String>,
    pub within: Span,
    #[serde(default)]
    least: BTreeMap<Measure, f32>,
    #[serde(default)]
    most: BTreeMap<Measure, f32>,
}

/// What a feat's counts run over.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    /// Any one.
    Second,
    /// One that is held, from the end of the one before.
    Wave,
    /// One that is won.
    Night,
}

/// `data/feats.json` says what each means.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    // Counted over the feat's span.
    Kills,
    OwnKills,
    CloseKills,
    FarKills,
    BossKills,
    Shots,
    Harm,
    Escapes,
    Rescues,
    MournerHarm,
    Converts,
    EarlyCalls,
    Built,

    // Read at its end.
    Wave,
    Health,
    Lives,
    Towers,
    Branches,
    Combinations,
    Night,
    Curse,
}

impl Feat {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Feat>> = LazyLock::new(|| {
            jsonc_parser::parse_to_serde_value(include_str!("../../data/feats.json"), &Default::default())
                .expect("data/feats.json should list the feats")
        });
        &ALL
    }

    pub fn is_met(&self, measure: impl Fn(Measure) -> f32) -> bool {
        self.least.iter().all(|(&what, &least)| measure(what) >= least)
            && self.most.iter().all(|(&what, &most)| measure(what) <= most)
    }
}
