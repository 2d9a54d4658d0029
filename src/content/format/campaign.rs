//! `data/campaign.json`.

use serde::Deserialize;

/// The built-in levels by name.
#[derive(Debug, Deserialize)]
pub struct Campaign {
    pub nights: Vec<String>,
    pub endless: String,
    pub extras: Vec<String>,
}

impl Campaign {
    pub fn levels(&self) -> impl Iterator<Item = &str> + Clone {
        self.nights.iter().chain([&self.endless]).chain(&self.extras).map(String::as_str)
    }
}
