//! Reads one of a pack's own JSON files as a level is read: against the schema of its type, with each mistake at its place.

use crate::content::diagnostics::{Diagnostics, Report, Severity};
use crate::content::format::Table;
use crate::content::json::{Json, Node};
use crate::content::recognise;
use crate::content::schema::{self, Names, Shape};
use crate::content::source::Document;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// `check` is for what a schema cannot say. It is given the value too, unless that holds a mistake.
pub fn read<T: DeserializeOwned + JsonSchema>(
    file: &str,
    document: &Document,
    check: impl FnOnce(&Node, Option<&T>, &mut Report),
) -> Result<T, Diagnostics> {
    let mut report = Report::default();
    let value = recognise::parse(0, &document.text, &mut report).and_then(|tree| {
        // As the one entry of a table, it goes by its file's name in messages.
        let mut table = Node { span: tree.span, json: Json::Object(Vec::new()) };
        table.push(file, tree);
        let shape = Shape::of(&schema::generate::<Table<T>>());
        let read: Option<Table<T>> = schema::read(&table, &shape, &mut Names::default(), &mut report);
        let value = read.and_then(|Table(mut entries)| entries.pop()?.1).filter(|_| report.count(Severity::Error) == 0);
        check(table.at(file), value.as_ref(), &mut report);
        value
    });
    if value.is_none() && report.count(Severity::Error) == 0 {
        report.error(Default::default(), "the file could not be read");
    }
    let value = value.filter(|_| report.count(Severity::Error) == 0);
    value.ok_or_else(|| Diagnostics::new(report, |_| (&document.name, &document.text)))
}
