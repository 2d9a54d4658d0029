//! Things with a picture and words: a gallery to look through, and a strip that only shows them.

use super::format::capitalised;
use super::theme::{BODY, BONE, BRASS, Color, HEADING, IRON, LANTERN, MIST, NIGHT, NOTE, WHITE, faded};
use super::{Pager, Rect, Shape, Ui};
use crate::content::Look;
use glam::{Vec2, vec2};

const GAP: f32 = 6.0;
/// The least side of a cell that a finger can pick.
const LEAST_CELL: f32 = 54.0;
const LIST_CELL: Vec2 = vec2(250.0, 58.0);
const SILHOUETTE: Color = Color::from_hex(0x05070d);

#[derive(Clone)]
pub struct Exhibit {
    pub look: Look,
    /// A line in gold under its name: what sort of thing it is, or what it needs.
    pub note: String,
    /// One that is not known is a silhouette.
    pub is_known: bool,
    pub count: usize,
}

impl Exhibit {
    pub fn new(look: &Look, note: impl Into<String>) -> Self {
        Self { look: look.clone(), note: note.into(), is_known: true, count: 1 }
    }

    /// In a pool of light, against which a silhouette shows.
    pub fn draw_picture(&self, ui: &mut Ui, rect: Rect, lit: bool) {
        let side = rect.w.min(rect.h);
        let light = if lit { faded(LANTERN, 0.42 * ui.flicker()) } else { faded(MIST, 0.34) };
        ui.glow(Shape::Disc(rect.centre(), 0.0), side * 0.85, light);
        ui.picture(&self.look, rect, if self.is_known { WHITE } else { SILHOUETTE });
        self.draw_count(ui, rect.middle(side, side));
    }

    fn draw_count(&self, ui: &mut Ui, icon: Rect) {
        if self.count > 1 {
            let radius = (icon.w * 0.24).clamp(7.0, 11.0);
            let centre = vec2(icon.right(), icon.bottom()) - radius * 0.7;
            ui.fill(Shape::Disc(centre, radius), NIGHT);
            ui.outline(Shape::Disc(centre, radius), 1.0, BRASS);
            let style = BODY.sized(radius * 1.75).centred().tinted(LANTERN);
            ui.text(Rect::around(centre, 2.0 * radius, 2.0 * radius), &self.count.to_string(), style);
        }
    }

    fn draw_words(&self, ui: &mut Ui, plate: Rect) {
        ui.block(plate, faded(IRON, 0.16));
        let (mut room, is_upright) = (plate.pad(12.0, 8.0), plate.h > plate.w * 0.7);
        let side = if is_upright { (room.h * 0.36).min(150.0) } else { room.h.min(room.w * 0.22) };
        let picture =
            if is_upright { room.cut_top(side + 16.0) } else { room.cut_left(side + 10.0).shifted(-5.0, 0.0) };
        self.draw_picture(ui, picture.middle(side * 0.88, side * 0.88), true);
        let (heading, note, body) = (HEADING.sized(21.0), NOTE.tinted(LANTERN), BODY.sized(19.0));
        let [heading, note, body] = [heading, note, body].map(|style| if is_upright { style.centred() } else { style });
        ui.text(room.cut_top(27.0), &capitalised(&self.look.title), heading);
        let height = ui.paragraph_height(room.w, &self.note, note).min(room.h * 0.45);
        ui.paragraph(room.cut_top(height), &self.note, note);
        room.cut_top(if is_upright { 8.0 } else { 2.0 });
        ui.paragraph(room, &self.look.about, body);
    }
}

/// A grid of pictures, beside the words of the one that the focus was last on.
#[derive(Default)]
pub struct Gallery {
    pub exhibits: Vec<Exhibit>,
    /// Whether each cell has its name beside its picture.
    is_list: bool,
    pager: Pager,
    shown: usize,
}

impl Gallery {
    pub fn new(exhibits: Vec<Exhibit>, is_list: bool) -> Self {
        Self { exhibits, is_list, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, mut room: Rect) {
        let is_wide = room.w > 700.0;
        let words =
            if is_wide { room.cut_right(290.0) } else { room.cut_bottom(if ui.is_narrow() { 150.0 } else { 124.0 }) };
        _ = if is_wide { room.cut_right(14.0) } else { room.cut_bottom(10.0) };
        let count = self.exhibits.len();
        let cell = if self.is_list { LIST_CELL } else { Vec2::splat(side_for(count, room, LEAST_CELL, 96.0)) };
        let fits = |room: Rect| (vec2(room.w, room.h) / cell + 0.01).as_usizevec2().max(glam::USizeVec2::ONE);
        let foot = (fits(room).element_product() < count).then(|| room.cut_bottom(46.0).cut_bottom(40.0));
        let [columns, rows] = fits(room).to_array();
        let page = self.pager.fit(count, columns * rows);
        // It comes before the cells, so that focus stays on it when a page has fewer.
        foot.into_iter().for_each(|foot| self.pager.show(ui, foot.middle(220.0, foot.h)));
        if !page.contains(&self.shown) {
            self.shown = page.start;
        }

        let cells = Rect { h: rows as f32 * cell.y - GAP, ..room }.grid(columns, rows, GAP);
        for (place, cell) in page.zip(cells) {
            let exhibit = &self.exhibits[place];
            let lit = ui.focusable(cell, &exhibit.look.title).lit;
            self.shown = if lit { place } else { self.shown };
            ui.face(cell, lit);
            if place == self.shown {
                ui.outline(Shape::Plaque(cell, 7.0), 1.0, LANTERN);
            }
            let mut room = cell.inset(cell.h * 0.11);
            exhibit.draw_picture(ui, if self.is_list { room.cut_left(room.h) } else { room }, false);
            if self.is_list {
                let style = HEADING.sized(19.0).tinted(if exhibit.is_known { BONE } else { faded(MIST, 0.8) });
                ui.text(room.pad(10.0, 0.0), &capitalised(&exhibit.look.title), style);
            }
        }
        if let Some(exhibit) = self.exhibits.get(self.shown) {
            exhibit.draw_words(ui, words);
        }
    }
}

impl Ui {
    /// Their pictures and counts, as large as fit up to a side of `largest`, from the top of the room. Each row is
    /// set left at an `align` of 0 and centred at a half. Returns the height that it took.
    pub fn strip(&mut self, room: Rect, exhibits: &[Exhibit], largest: f32, align: f32) -> f32 {
        let side = side_for(exhibits.len(), room, 14.0, largest);
        let rows = exhibits.chunks(((room.w / side) as usize).max(1)).take(((room.h / side) as usize).max(1));
        let mut top = room.y;
        for row in rows {
            let left = room.x + (room.w - row.len() as f32 * side) * align;
            for (place, exhibit) in row.iter().enumerate() {
                let icon = Rect::new(left + place as f32 * side, top, side, side).inset(side * 0.05);
                self.picture(&exhibit.look, icon, WHITE);
                exhibit.draw_count(self, icon);
            }
            top += side;
        }
        top - room.y
    }
}

/// The largest side at which this many squares fit, or else the least.
fn side_for(count: usize, room: Rect, least: f32, largest: f32) -> f32 {
    let fits = |&side: &f32| (room.w / side) as usize * (room.h / side) as usize >= count;
    (least as u32..=largest as u32).rev().map(|side| side as f32).find(fits).unwrap_or(least)
}
