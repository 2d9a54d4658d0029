//! The overlay's tables of text.

use super::graph::colour;
use crate::app::tools::egui_host::theme::{BONE, LANTERN, MIST};
use crate::content::printable;
use crate::profile::{Frame, Part, Spread, StageFigures};
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Sense, TextFormat, Ui, vec2};

const ROW_HEIGHT: f32 = 14.5;
const CELL_WIDTH: f32 = 56.0;
const LONGEST_LABEL: usize = 28;
const INDENT: f32 = 12.0;

pub struct Row {
    pub label: String,
    pub depth: u8,
    pub colour: Color32,
    /// Set from the right edge.
    pub cells: Vec<String>,
}

pub fn heading(label: &str, cells: &[&str]) -> Row {
    Row { label: label.into(), depth: 0, colour: BONE, cells: cells.iter().map(ToString::to_string).collect() }
}

/// Its label may be a name from a level.
pub fn row(label: &str, cells: &[&dyn std::fmt::Display]) -> Row {
    let label = printable(label).chars().take(LONGEST_LABEL).collect();
    Row { label, depth: 1, colour: MIST, cells: cells.iter().map(ToString::to_string).collect() }
}

/// Each column is one text, so that between refreshes a frame looks up four layouts and not one for every cell.
#[derive(Default)]
pub struct Table {
    /// The labels, and then the cells from the right.
    columns: Vec<LayoutJob>,
}

impl Table {
    pub fn of(rows: &[Row]) -> Self {
        let count = 1 + rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        Self { columns: (0..count).map(|place| column(rows, place)).collect() }
    }

    pub fn show(&self, ui: &mut Ui) {
        let texts = Vec::from_iter(self.columns.iter().map(|job| ui.fonts(|fonts| fonts.layout_job(job.clone()))));
        let height = texts.first().map_or(0.0, |labels| labels.size().y);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height + 2.0), Sense::hover());
        for (place, text) in texts.into_iter().enumerate() {
            let x = if place == 0 { rect.left() } else { rect.right() - (place - 1) as f32 * CELL_WIDTH };
            ui.painter().galley(egui::pos2(x, rect.top()), text, BONE);
        }
    }
}

fn column(rows: &[Row], place: usize) -> LayoutJob {
    let mut job = LayoutJob { halign: if place == 0 { Align::Min } else { Align::Max }, ..LayoutJob::default() };
    for row in rows {
        let (text, indent) = match place {
            0 => (&*row.label, f32::from(row.depth) * INDENT),
            _ => (row.cells.iter().rev().nth(place - 1).map_or(" ", String::as_str), 0.0),
        };
        let format = TextFormat::simple(FontId::proportional(14.0), row.colour);
        job.append(&format!("{text}\n"), indent, TextFormat { line_height: Some(ROW_HEIGHT), ..format });
    }
    // The last line break would add an empty row.
    if let Some(last) = job.sections.last_mut() {
        last.byte_range.end -= 1;
    }
    job
}

/// Each part of these frames, with its stages under it and the costliest lit.
pub fn stages<'a>(frames: impl ExactSizeIterator<Item = &'a Frame> + Clone) -> Vec<Row> {
    let figures = |label: &str, depth, colour, ms: Spread| Row {
        label: label.into(),
        depth,
        colour,
        cells: [ms.mean, ms.p99, ms.max].map(|ms| format!("{ms:.2}")).into(),
    };
    let spread = |ms: &dyn Fn(&Frame) -> f64| Spread::of(&mut frames.clone().map(ms).collect::<Vec<_>>());
    let stages = StageFigures::of(frames.clone());
    let costliest = StageFigures::costliest(&stages).map(|stage| stage.name);

    let heading = Row { colour: MIST, ..heading("ms in a frame", &["mean", "p99", "worst"]) };
    let mut rows = vec![heading, figures("Whole frame", 0, BONE, spread(&|frame| frame.ms))];
    for part in Part::ALL {
        rows.push(figures(
            label(part),
            0,
            if part == Part::Waiting { MIST } else { colour(part) },
            spread(&|frame| frame.parts_ms[part as usize]),
        ));
        let is_broken_down = !matches!(part, Part::Overlay | Part::Waiting);
        for stage in stages.iter().filter(|stage| stage.part == part && is_broken_down) {
            let shade = if Some(stage.name) == costliest { LANTERN } else { MIST };
            rows.push(figures(stage.name, stage.depth + 1, shade, stage.ms));
        }
    }
    let threads = frames.clone().map(Frame::threads).max().unwrap_or(0);
    for thread in 0..threads {
        rows.push(figures(&format!("Thread {} waits in ticks", thread + 1), 0, MIST, spread(&|it| it.wait_ms(thread))));
    }
    rows.push(Row { colour: LANTERN, ..self::heading("Costliest stage", costliest.as_slice()) });
    rows
}

fn label(part: Part) -> &'static str {
    match part {
        Part::Simulation => "Simulation",
        Part::Drawing => "Drawing",
        Part::Overlay => "This overlay",
        Part::Other => "Other",
        Part::Unaccounted => "Unaccounted for",
        Part::Waiting => "Waiting for the display",
    }
}

#[cfg(test)]
mod tests {
    use super::{Table, row};

    #[test]
    fn the_cells_of_a_row_stay_level_with_its_label_where_other_rows_have_none() {
        let table = Table::of(&[row("Frame", &[]), row("two\nlines", &[&7]), row("actors", &[&12, &3])]);
        let context = egui::Context::default();
        let _ = context.run(egui::RawInput::default(), |_| {});
        let last_row = |job| {
            let galley = context.fonts(|fonts| fonts.layout_job(job));
            galley.rows.last().map(|row| (row.text(), row.min_y())).unwrap()
        };
        let (texts, tops): (Vec<_>, Vec<_>) = table.columns.into_iter().map(last_row).unzip();
        assert_eq!(texts, ["actors", "3", "12"]);
        assert_eq!(tops, [tops[0]; 3]);
    }
}
