//! The files that `simulate` writes. The replay is written whatever happens; the others, all or none.

use super::Failure;
use super::out_file::OutFile;
use super::output::{json_line, printable_json};
use crate::platform::is_interrupted;
use crate::play::{Dump, Series, log_events};
use crate::sim::Sim;
use serde_json::json;

#[derive(Default)]
pub struct RunFiles {
    pub page: Option<OutFile>,
    pub events: Option<OutFile>,
    pub dump: Option<OutFile>,
    pub record: Option<OutFile>,
}

impl RunFiles {
    /// The ticks and the ids of each night of a pack start afresh.
    pub fn before_night(&mut self, name: Option<&str>) {
        if let Some((events, name)) = self.events.as_mut().zip(name) {
            events.write(json_line(&json!({ "tick": 0, "event": "night", "night": name })) + "\n");
        }
    }

    pub fn after_tick(&mut self, sim: &Sim) {
        if let Some(events) = self.events.as_mut().filter(|events| events.is_open()) {
            events.write(printable_json(log_events(sim)));
        }
    }

    /// Whether anything can still come of playing on.
    pub fn want_more(&self) -> bool {
        let Some(events) = self.events.as_ref().filter(|events| !events.is_open()) else { return true };
        self.record.is_some() || !events.has_failed() && (self.dump.is_some() || self.page.is_some())
    }

    /// `sim` is that of the last night that was played.
    pub fn after_run(&mut self, series: &Series, sim: &Sim) -> Result<(), Failure> {
        if !self.want_more() {
            // It is the events that failed, or that nobody reads any more.
            return self.events.take().map_or(Ok(()), |events| events.finish("")).and(Err(Failure::PipeClosed));
        }
        self.events.iter_mut().for_each(OutFile::close_if_stream);
        if let Some(file) = self.record.take() {
            file.finish(series.to_bytes())?;
        }
        if let Some(dump) = self.dump.as_mut().filter(|_| !is_interrupted()) {
            dump.write(json_line(&Dump::of(sim)) + "\n");
            dump.close_if_stream();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        OutFile::finish_all([self.events, self.dump, self.page].into_iter().flatten().collect())
    }
}
