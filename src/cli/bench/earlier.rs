//! Reads the file that `--compare` names.

use crate::cli::Failure;
use crate::content::{Document, printable};
use crate::profile::Earlier;
use std::path::Path;

const LARGEST_FILE: usize = 4 << 20;

pub struct EarlierRuns<'a> {
    path: &'a Path,
    runs: Vec<Earlier>,
}

impl<'a> EarlierRuns<'a> {
    /// Objects one after another, however they are laid out, or a list of them.
    pub fn read(path: &'a Path) -> Result<Self, Failure> {
        let text = Document::read(path, LARGEST_FILE)?.text;
        let runs: Result<Vec<Earlier>, _> = if text.trim_start().starts_with('[') {
            serde_json::from_str(&text)
        } else {
            serde_json::Deserializer::from_str(&text).into_iter().collect()
        };
        let refuse =
            |cause: &str| Failure::about(path, format!("this is not what `bench --json` prints: {}", printable(cause)));
        let runs = runs.map_err(|cause| refuse(&cause.to_string()))?;
        if runs.is_empty() { Err(refuse("it holds no run")) } else { Ok(Self { path, runs }) }
    }

    pub fn of_level(&self, name: &str) -> Result<&Earlier, Failure> {
        let mut named = self.runs.iter().filter(|run| run.name == name);
        let cause = match (named.next(), named.next()) {
            (Some(only), None) => return Ok(only),
            (Some(_), Some(_)) => format!("it has several runs of `{name}`; keep the one to compare with"),
            (None, _) => {
                let names = Vec::from_iter(self.runs.iter().take(8).map(|run| format!("`{}`", run.name)));
                format!("it has no run of `{name}`, but of {}", names.join(", "))
            }
        };
        Err(Failure::about(self.path, printable(&cause)))
    }
}
