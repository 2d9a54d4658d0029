//! The selected wave as a row for each group. Dragging a bar moves its start, and dragging its end spaces its spawns.

use super::graph;
use super::handles::route_colour;
use crate::app::tools::editor::context::{PanelContext, Selection};
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::schedule::{self, SpawnSpan};
use crate::app::tools::egui_host::theme::{BONE, EMBER, IRON, LANTERN, MIST, NIGHT};
use crate::app::ui::format::amount;
use egui::{
    Align, Align2, CursorIcon, FontId, Label, Layout, Rangef, Rect, Response, RichText, ScrollArea, Sense, Shape,
    StrokeKind, Ui, pos2, vec2,
};

const ROW: f32 = 24.0;
const NAMES_WIDTH: f32 = 220.0;
/// Room on the right for the scroll bar and the last bar's grip.
const MARGIN: f32 = 30.0;
const SHORTEST: f64 = 10.0;

/// Seconds along the rows.
#[derive(Clone, Copy)]
struct Axis {
    pixels: Rangef,
    seconds: f64,
}

impl Axis {
    fn x(self, time: f64) -> f32 {
        self.pixels.min + self.pixels.span() * (time / self.seconds).min(1.0) as f32
    }

    fn marks(self) -> impl Iterator<Item = f64> {
        let least = self.seconds * 44.0 / f64::from(self.pixels.span().max(44.0));
        let power = 10_f64.powi(least.log10().floor() as i32);
        let step = [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(power * 10.0).max(1.0);
        (0..100).map(move |mark| f64::from(mark) * step).take_while(move |&time| time <= self.seconds)
    }
}

pub fn show(ui: &mut Ui, editor: &mut PanelContext) {
    let wave = editor.selection.wave;
    ui.horizontal(|ui| header(ui, editor));
    let mut spans = schedule::spans(editor.json(), &editor.draft.level, wave);
    spans.sort_by_key(|span| span.count.is_none());
    let frame = ui.available_rect_before_wrap();
    ui.painter().rect_filled(frame, 2, NIGHT);

    let lasts = editor.read(&schedule::wave_path(wave))["lasts"].as_f64().map(|lasts| lasts.clamp(0.0, 1e9));
    let reach = |span: &SpawnSpan| lasts.unwrap_or(if span.is_support { span.start() } else { span.end() });
    // The scale holds still during a drag, or the bar would run from the pointer.
    let (id, longest) = (ui.id().with("seconds"), spans.iter().map(reach).chain(lasts).fold(SHORTEST, f64::max) * 1.1);
    let held = ui.data(|data| data.get_temp(id)).filter(|_| ui.ctx().dragged_id().is_some());
    let pixels = Rangef::new(frame.left() + NAMES_WIDTH, frame.right() - MARGIN);
    let axis = Axis { pixels, seconds: held.unwrap_or(longest) };
    ui.data_mut(|data| data.insert_temp(id, axis.seconds));
    for time in axis.marks() {
        ui.painter().vline(axis.x(time), frame.top() + 17.0..=frame.bottom(), (1.0, IRON.gamma_multiply(0.35)));
        let at = pos2(axis.x(time), frame.top() + 2.0);
        ui.painter().text(at, Align2::CENTER_TOP, format!("{time} s"), FontId::proportional(13.0), MIST);
    }
    ui.add_space(18.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt(wave).auto_shrink(false).drag_to_scroll(false);
    list.show_rows(ui, ROW, spans.len(), |ui, shown| spans[shown].iter().for_each(|it| row(ui, editor, it, axis)));
    lasts.inspect(|&lasts| show_end(ui, editor, lasts, axis, frame));
}

/// The line at which a wave with `lasts` ends. What lies past it never spawns.
fn show_end(ui: &mut Ui, editor: &mut PanelContext, lasts: f64, axis: Axis, frame: Rect) {
    let (x, path) = (axis.x(lasts), schedule::wave_path(editor.selection.wave).join("lasts"));
    ui.painter().rect_filled(frame.with_min_x(x).with_min_y(frame.top() + 17.0), 0, NIGHT.gamma_multiply(0.7));
    ui.painter().vline(x, frame.y_range(), (2.0, LANTERN));
    let grip = Rect::from_x_y_ranges(x - 5.0..=x + 5.0, frame.y_range());
    let grip = ui.interact(grip, ui.id().with("lasts"), Sense::drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(seconds) = dragged(&grip.on_hover_text(format!("The wave ends after {lasts} s")), axis, lasts) {
        editor.set(path, seconds.round().max(1.0));
    }
}

fn header(ui: &mut Ui, editor: &mut PanelContext) {
    let (json, level, wave) = (editor.json(), &editor.draft.level, editor.selection.wave);
    let path = schedule::wave_path(wave);
    let has_waves = schedule::waves_shown(json) > 0;
    let title = RichText::new(if has_waves { format!("Wave {wave}") } else { "No waves".into() }).heading();
    if ui.add(Label::new(title.color(LANTERN)).sense(Sense::click())).clicked() {
        *editor.selection = Selection::wave(wave);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !has_waves || json["spawners"].as_object().is_none_or(|spawners| spawners.is_empty()) {
            ui.colored_label(MIST, "A group needs a wave, and a spawner on the map.");
            return;
        }
        if editor.button(ui, "+ Recurring", "Add a group that joins this wave and every later one, and can grow") {
            let mut group = schedule::new_group(json, level);
            group["first_wave"] = wave.into();
            editor.append(KeyPath::of("recurring"), group);
        }
        if editor.button(ui, "+ Group", "Add a group to this wave") {
            editor.edits.extend(schedule::list_up_to(json, wave));
            editor.append(path.join("groups"), schedule::new_group(json, level));
        }
        let name = editor.read(&path)["name"].as_str().map_or(String::new(), |name| format!("{name} · "));
        let figures = name + &graph::figures(editor.draft, wave);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(figures).color(MIST)).truncate());
        });
    });
}

fn row(ui: &mut Ui, editor: &mut PanelContext, span: &SpawnSpan, axis: Axis) {
    let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let (painter, group) = (ui.painter().clone(), editor.read(&span.path));
    let draw = schedule::draw_of(&span.path);
    let is_selected = editor.selection.path == span.path || draw.as_ref() == Some(&editor.selection.path);
    if is_selected || response.hovered() {
        let fill = if is_selected { EMBER.gamma_multiply(0.7) } else { IRON.gamma_multiply(0.3) };
        painter.rect_filled(line, 2, fill);
    }
    if response.clicked() {
        editor.selection.select(&span.path);
    }
    let [actor, from] = ["actor", "from"].map(|key| group[key].as_str().unwrap_or("?"));
    editor.paint_actor(&painter, actor, Rect::from_min_size(line.min + vec2(4.0, 1.0), vec2(22.0, 22.0)));
    let names = painter.with_clip_rect(line.with_max_x(line.left() + NAMES_WIDTH - 10.0));
    let mut title = span.count.map_or(actor.into(), |count| format!("{} {actor}", amount(count)));
    if draw.is_some() {
        let is_first = span.path.last() == "0";
        title.insert_str(0, if is_first { "either " } else { "or " });
        painter.vline(line.left() + 1.0, line.top() + if is_first { 4.0 } else { 0.0 }..=line.bottom(), (2.0, LANTERN));
    }
    let colour = editor.problem_colour(&span.path).unwrap_or(if span.count.is_some() { BONE } else { MIST });
    let small = FontId::proportional(13.0);
    let title = names.text(
        line.left_center() + vec2(32.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        FontId::proportional(16.0),
        colour,
    );
    let mark = if span.path.is_within(&KeyPath::of("recurring")) { "recurs · " } else { "" };
    names.text(
        title.right_center() + vec2(6.0, 1.0),
        Align2::LEFT_CENTER,
        format!("{mark}{from}"),
        small.clone(),
        MIST,
    );
    if span.count.is_some() {
        bar(ui, editor, span, axis, line);
    } else if !editor.draft.has_errors() {
        painter.text(pos2(axis.x(0.0) + 4.0, line.center().y), Align2::LEFT_CENTER, "not in this wave", small, IRON);
    }
}

fn bar(ui: &mut Ui, editor: &mut PanelContext, span: &SpawnSpan, axis: Axis, line: Rect) {
    let (painter, y) = (ui.painter(), line.center().y);
    let colour = route_colour(editor.json(), &editor.read(&span.path)["route"]);
    let (start, end) = (axis.x(span.start()), axis.x(span.end()));
    let bar = Rect::from_x_y_ranges(start - 5.0..=end + 5.0, y - 8.0..=y + 8.0);
    if span.origin > 0.0 {
        painter.extend(Shape::dashed_line(&[pos2(axis.x(0.0), y), pos2(bar.left(), y)], (1.0, MIST), 3.0, 4.0));
    }
    let fill = colour.gamma_multiply(if span.is_guess { 0.1 } else { 0.3 });
    painter.rect(bar, 3, fill, (1.0, colour.gamma_multiply(if span.is_guess { 0.5 } else { 1.0 })), StrokeKind::Inside);
    let gaps = ((span.end().min(axis.seconds) - span.start()) / span.every).round();
    let ticks = (gaps + 1.0).min(span.spawns).min(f64::from((end - start) / 5.0 + 1.0)) as u32;
    for tick in 0..ticks {
        let x = start + (end - start) * tick as f32 / (ticks - 1).max(1) as f32;
        painter.vline(x, y - 4.0..=y + 4.0, (1.5, colour));
    }

    let guess = if span.is_guess { ". These times depend on the fight" } else { "" };
    let whole = ui.interact(bar, ui.id().with(&span.path), Sense::click_and_drag()).on_hover_cursor(CursorIcon::Move);
    let whole = whole.on_hover_text(format!("From {:.1} s to {:.1} s{guess}", span.start(), span.end()));
    if whole.clicked() || whole.drag_started() {
        editor.selection.select(&span.path);
    }
    if let Some(after) = dragged(&whole, axis, span.after) {
        editor.set(span.path.join("after"), (after * 10.0).round() / 10.0);
    }
    if span.spawns > 1.0 && (span.end() <= axis.seconds || ui.ctx().is_being_dragged(whole.id.with("end"))) {
        let grip = Rect::from_x_y_ranges(end + 1.0..=end + 12.0, bar.y_range());
        painter.rect_filled(Rect::from_x_y_ranges(end + 3.0..=end + 8.0, bar.y_range()), 2, colour);
        let grip = ui.interact(grip, whole.id.with("end"), Sense::drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
        if let Some(length) = dragged(&grip, axis, span.end() - span.start()) {
            let steps = if span.spawns > 50.0 { 1000.0 } else { 100.0 };
            editor.selection.select(&span.path);
            editor.set(span.path.join("every"), (length / (span.spawns - 1.0) * steps).round() / steps);
        }
    }
}

/// What a drag makes of some seconds. It is measured from where the drag began, so that rounding does not add up.
fn dragged(response: &Response, axis: Axis, seconds: f64) -> Option<f64> {
    let context = &response.ctx;
    if response.drag_started() {
        context.data_mut(|data| data.insert_temp(response.id, seconds));
    }
    let moved = context.input(|input| Some(input.pointer.latest_pos()?.x - input.pointer.press_origin()?.x));
    let moved = moved.filter(|&moved| response.dragged() && moved != 0.0)? / axis.pixels.span();
    Some((context.data(|data| data.get_temp::<f64>(response.id))? + f64::from(moved) * axis.seconds).max(0.0))
}
