//! The tables and definitions that Vigils are made from, and the offers that they give for a night.

use super::deal::deal;
use super::night::offer;
use super::tables::Tables;
use crate::content::{Source, inherited};
use serde::Deserialize;
use serde_json::Value;
use std::sync::{Arc, LazyLock};

pub struct VigilPlan {
    tables: Tables,
    /// A level with no text, whose definitions each night is given.
    base: Source,
    /// Those definitions, read.
    definitions: Value,
}

/// A night that the player may choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub source: Source,
    pub name: String,
    /// A few sentences.
    pub threat: String,
    /// The actors to show with it, a boss first.
    pub foes: Vec<String>,
    /// The level gives it, so nothing else need.
    pub reward: String,
    pub reward_sprite: String,
}

impl VigilPlan {
    /// The text of `data/vigil.json`.
    pub const TEXT: &str = include_str!("../../../data/vigil.json");

    pub fn built_in() -> Arc<Self> {
        static PLAN: LazyLock<Arc<VigilPlan>> = LazyLock::new(|| {
            // A test holds it to all that `open` checks, which spares the page the schema and the checks.
            let values: Option<Value> = jsonc_parser::parse_to_serde_value(VigilPlan::TEXT, &Default::default()).ok();
            let tables = Tables::deserialize(&values.unwrap_or_default()).expect("a test reads data/vigil.json");
            let base = Source::from_text("", "");
            Arc::new(VigilPlan::new(tables, inherited(&base), base))
        });
        PLAN.clone()
    }

    pub(super) fn new(tables: Tables, definitions: Value, base: Source) -> Self {
        Self { tables, base, definitions }
    }

    pub fn nights(&self) -> u32 {
        self.tables.nights.len() as u32
    }

    pub fn wardens(&self) -> &[String] {
        &self.tables.wardens
    }

    /// From the easiest, for a night counted from 1; past the last they are the last's.
    /// `locked` are boons that no night may offer or give.
    pub fn offers(&self, seed: u64, night: u32, locked: &[String]) -> Vec<Offer> {
        let bills = deal(&self.tables, seed, night, locked);
        bills.iter().map(|bill| offer(bill, &self.base, &self.definitions, locked)).collect()
    }
}
