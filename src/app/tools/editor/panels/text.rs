//! The level's text in place of the map, and the list of its problems.

use super::indenting::Indenting;
use crate::app::tools::editor::context::{Command, PanelContext, colour_of, describe};
use crate::app::tools::editor::document::{Draft, Edit, KeyPath};
use crate::app::tools::editor::language::shapes;
use crate::app::tools::egui_host::theme::{BONE, MIST, NIGHT, SERIES};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Align2, Id, Label, RichText, ScrollArea, Sense, TextEdit, TextFormat, TextStyle, Ui, pos2, vec2};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// egui lays out the whole text at every keystroke.
const LONGEST: usize = 200_000;
const PROBLEMS_LISTED: usize = 3;
const GUTTER: i8 = 40;

#[derive(Default)]
pub struct TextPanel {
    pub is_open: bool,
    /// A byte to put the cursor at, and where in the panel to bring it; with `None`, just into view.
    seek_target: Option<(usize, Option<Align>)>,
}

impl TextPanel {
    pub fn reveal(&mut self, byte: usize) {
        (self.is_open, self.seek_target) = (true, Some((byte, Some(Align::Center))));
    }

    pub fn id() -> Id {
        Id::new("level text")
    }

    /// Puts the cursor at the end of what an undo or a redo has changed.
    pub fn follow_change(&mut self, before: &str, after: &str) {
        if before != after {
            self.seek_target = Some((end_of_change(before.as_bytes(), after.as_bytes()), None));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut PanelContext) {
        let draft = editor.draft;
        if draft.text().len() > LONGEST {
            ui.colored_label(MIST, "This level's text is too long to show here. Open the file in a text editor.");
            return;
        }
        ui.painter().rect_filled(ui.max_rect(), 2, NIGHT);
        // The field knows only bare newlines.
        let unedited = draft.text().replace("\r\n", "\n");
        let mut text = Indenting(unedited.clone());
        let mut colour = |ui: &Ui, text: &str, _| ui.fonts(|fonts| fonts.layout_job(coloured(ui, text, draft)));
        ScrollArea::both().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            let margin = egui::Margin { left: GUTTER, ..egui::Margin::same(4) };
            let field = TextEdit::multiline(&mut text).code_editor().frame(false).margin(margin).layouter(&mut colour);
            let mut shown = field.id(Self::id()).desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
            let origin = shown.galley_pos.to_vec2();
            let rows = shown.galley.rows.iter().map(|row| row.rect.translate(origin)).zip(1..);
            for (row, line) in rows.filter(|(row, _)| ui.clip_rect().y_range().contains(row.center().y)) {
                let problem = draft.problems.iter().find(|it| it.byte.is_some() && it.diagnostic.line == line);
                let (font, colour) = (TextStyle::Monospace.resolve(ui.style()), problem.map(colour_of));
                let number = pos2(origin.x - 10.0, row.top());
                ui.painter().text(number, Align2::RIGHT_TOP, line, font, colour.unwrap_or(MIST.gamma_multiply(0.5)));
            }
            if let Some((byte, align)) = self.seek_target.take() {
                let cursor = CCursor::new(shown_before(draft, byte).chars().count());
                let place = shown.galley.pos_from_ccursor(cursor).translate(origin);
                ui.scroll_to_rect(place.expand2(vec2(200.0, 0.0)), align);
                shown.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                shown.state.store(ui.ctx(), shown.response.id);
                shown.response.request_focus();
            }
        });
        let Indenting(text) = text;
        if text != unedited {
            let text = if unedited.len() < draft.text().len() { text.replace('\n', "\r\n") } else { text };
            editor.edits.insert(0, Edit::Rewrite(text));
        }
    }
}

/// A click on one selects what it is about, or shows it in the text if that is open or there is no form for it.
pub fn list_problems(ui: &mut Ui, editor: &mut PanelContext, shows_text: bool) {
    let problems = &editor.draft.problems;
    for problem in problems.iter().take(PROBLEMS_LISTED) {
        let (file, line) = (&problem.diagnostic.file, problem.diagnostic.line);
        let place = if problem.byte.is_some() { format!("Line {line}") } else { format!("{file}:{line}") };
        let words = RichText::new(format!("{place}: {}", describe(problem))).color(colour_of(problem));
        let entry = ui.add(Label::new(words).truncate().sense(Sense::click()));
        if entry.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            editor.selection.select(&problem.path);
            let has_form = shapes::shape_at(editor.json(), &problem.path).is_some()
                && !problem.path.is_within(&KeyPath::of("map"));
            editor.commands.extend(problem.byte.filter(|_| shows_text || !has_form).map(Command::Reveal));
        }
    }
    if problems.len() > PROBLEMS_LISTED {
        ui.colored_label(MIST, format!("and {} more", problems.len() - PROBLEMS_LISTED));
    }
}

/// In the text as it is after.
fn end_of_change(before: &[u8], after: &[u8]) -> usize {
    let start = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let (before, rest) = (before[start..].iter().rev(), after[start..].iter().rev());
    after.len() - before.zip(rest).take_while(|(old, new)| old == new).count()
}

fn shown_before(draft: &Draft, byte: usize) -> String {
    draft.text()[..draft.text().floor_char_boundary(byte)].replace("\r\n", "\n")
}

fn coloured(ui: &Ui, text: &str, draft: &Draft) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), MIST);
    let marks = draft.problems.iter().filter_map(|it| Some((shown_before(draft, it.byte?).len(), colour_of(it))));
    let marks = Vec::from_iter(marks);
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    while let Ok(Some(token)) = scanner.scan() {
        let bytes = scanner.token_start()..scanner.token_end();
        let color = match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => SERIES[2].gamma_multiply(0.7),
            Token::String(_) if text[bytes.end..].starts_with(':') => SERIES[0],
            Token::String(_) => BONE,
            Token::Number(_) | Token::Boolean(_) | Token::Null => SERIES[1],
            _ => MIST,
        };
        let mark = marks.iter().find(|(byte, _)| bytes.contains(byte));
        let background = mark.map_or(plain.background, |(_, colour)| colour.gamma_multiply(0.35));
        job.append(&text[done..bytes.start], 0.0, plain.clone());
        job.append(&text[bytes.clone()], 0.0, TextFormat { color, background, ..plain.clone() });
        done = bytes.end;
    }
    job.append(&text[done..], 0.0, plain);
    job
}
