//! The middle of the editor: the pointer's work on the map, which the game's own view draws underneath.

use super::handles::{self, Handle, Role};
use super::markers::{self, Markers};
use super::tools::{self, Tool, Tools};
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::Edit;
use crate::app::tools::egui_host::pixels_in_a_point;
use crate::app::tools::egui_host::theme::{MIST, plate};
use crate::play::Trial;
use crate::view::Camera;
use egui::{Align, CursorIcon, Label, Layout, PointerButton, Pos2, Rect, Response, RichText, Sense, Ui, UiBuilder};
use glam::{Vec2, vec2};

/// With more in view, actors cannot be picked until the user zooms in.
const MOST_HANDLES: usize = 5000;
pub const PALETTE_HEIGHT: f32 = 54.0;
const MARGIN: f32 = 12.0;
const ZOOM_STEP: f32 = 1.5;

#[derive(Default)]
pub struct MapPanel {
    pub tools: Tools,
    /// The window and the size of map that were last fitted. It follows them until the user looks round.
    fitted: Option<(Rect, Vec2)>,
    has_user_moved: bool,
    /// With the way from the pointer to it.
    dragged_handle: Option<(Handle, Vec2)>,
    brush_at: Option<Vec2>,
}

impl MapPanel {
    pub fn fit_again(&mut self) {
        (self.fitted, self.has_user_moved) = (None, false);
    }

    /// `trial` is that of the bots' report, if that is showing.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut PanelContext, camera: &mut Camera, trial: Option<&Trial>) {
        let room = ui.max_rect();
        let ground = ui.interact(room, ui.id().with("ground"), Sense::click_and_drag());
        self.move_camera(&ground, editor, camera);
        let scale = pixels_in_a_point(ui.ctx());
        let to_world = |at: Pos2| camera.to_world(vec2(at.x, at.y) * scale);
        let pointer = ground.interact_pointer_pos().or(ground.hover_pos()).map(to_world);
        let markers = Markers { painter: ui.painter(), camera, scale, mentioned: markers::mentioned(editor) };
        trial.inspect(|trial| markers.fates(trial));
        let mut handles = handles::all(editor.json());
        handles.retain(|handle| handle.role != Role::Actor || camera.visible().contains(handle.at));
        if handles.len() > MOST_HANDLES {
            handles.retain(|handle| handle.role != Role::Actor);
        }
        let midpoints = handles::midpoints(editor);
        let under =
            |at: Vec2| handles::pick(handles.iter().chain(&midpoints), at, camera.pixels_per_tile() / scale, editor);
        let hovered = pointer.and_then(under).filter(|_| self.tools.in_hand == Tool::Select);
        let origin = ui.input(|input| input.pointer.press_origin()).map(to_world);
        let grabbed = origin.and_then(|origin| Some((under(origin)?, origin)));

        markers.draw(editor, &handles, &midpoints, hovered.filter(|_| self.dragged_handle.is_none()));
        match (self.tools.in_hand, pointer) {
            (Tool::Select, _) => self.select(&ground, editor, hovered, grabbed, pointer),
            (tool, Some(at)) => {
                markers.cursor(editor, at, (tool == Tool::Actor).then_some(&self.tools.actor));
                self.use_tool(&ground, editor, at);
            }
            (_, None) => self.brush_at = None,
        }
        self.show_palette(ui, editor, camera, pointer);
    }

    fn move_camera(&mut self, ground: &Response, editor: &PanelContext, camera: &mut Camera) {
        let scale = pixels_in_a_point(&ground.ctx);
        let pixels = |points: egui::Vec2| vec2(points.x, points.y) * scale;
        let (room, size) = (
            ground.rect.shrink2(egui::vec2(0.0, MARGIN)).with_min_y(ground.rect.top() + PALETTE_HEIGHT),
            editor.draft.level.map.size().as_vec2(),
        );
        // The window counts and not the room, which a problem's appearing changes: the map must not jump then.
        let fit = Some((ground.ctx.screen_rect(), size));
        if !self.has_user_moved && std::mem::replace(&mut self.fitted, fit) != fit {
            camera.look_at(size / 2.0);
            camera.zoom_at(Vec2::ZERO, (pixels(room.size()) / (size + 2.0)).min_element() / camera.pixels_per_tile());
            camera.pan(pixels(room.center().to_vec2()) - camera.to_screen(size / 2.0));
        }
        let is_free_hand =
            self.tools.in_hand == Tool::Select && self.dragged_handle.is_none() && !ground.drag_started();
        if ground.dragged() && (is_free_hand || !ground.dragged_by(PointerButton::Primary)) {
            camera.pan(pixels(ground.drag_delta()));
            self.has_user_moved = true;
        }
        let zoom = ground.ctx.input(|input| input.zoom_delta() * libm::expf(input.smooth_scroll_delta.y / 250.0));
        if let Some(at) = ground.hover_pos().filter(|_| zoom != 1.0) {
            camera.zoom_at(pixels(at.to_vec2()), zoom);
            self.has_user_moved = true;
        }
    }

    fn select(
        &mut self,
        ground: &Response,
        editor: &mut PanelContext,
        hovered: Option<&Handle>,
        grabbed: Option<(&Handle, Vec2)>,
        pointer: Option<Vec2>,
    ) {
        if hovered.is_some() {
            ground.ctx.set_cursor_icon(CursorIcon::Move);
        }
        if let Some(handle) = hovered.filter(|handle| ground.clicked() && handle.role != Role::Midpoint) {
            editor.selection.select(&handle.path);
        }
        if let Some((handle, origin)) = grabbed.filter(|_| ground.drag_started_by(PointerButton::Primary)) {
            if let (Role::Midpoint, Some(index)) = (handle.role, handle.path.index(3)) {
                editor.edits.push(Edit::Insert(handle.path.parent(), index, vec![handles::point(handle.at)]));
            }
            editor.selection.select(&handle.path);
            self.dragged_handle = Some((handle.clone(), handle.at - origin));
        }
        if let (Some((handle, offset)), Some(at)) = (&self.dragged_handle, pointer) {
            editor.edits.push(handle.moved_to(at + *offset, ground.ctx.input(|input| input.modifiers.shift)));
        }
        self.dragged_handle.take_if(|_| !ground.dragged());
    }

    fn use_tool(&mut self, ground: &Response, editor: &mut PanelContext, at: Vec2) {
        let is_pressed = ground.is_pointer_button_down_on() && ground.ctx.input(|input| input.pointer.primary_down());
        let tile = at.floor().as_ivec2();
        match self.tools.in_hand {
            Tool::Brush(letter) if is_pressed || ground.clicked() => {
                editor.edits.extend(tools::stroke(editor.json(), letter, self.brush_at.unwrap_or(at), at));
            }
            _ if ground.secondary_clicked() => self.tools.in_hand = Tool::Select,
            _ if ground.clicked() && editor.draft.level.map.index(tile).is_some() => self.tools.put_down(editor, tile),
            _ => {}
        }
        self.brush_at = is_pressed.then_some(at);
    }

    fn show_palette(&mut self, ui: &mut Ui, editor: &mut PanelContext, camera: &mut Camera, pointer: Option<Vec2>) {
        let room = ui.max_rect();
        let strip = UiBuilder::new().max_rect(room.shrink(6.0)).layout(Layout::top_down(Align::Min));
        ui.allocate_new_ui(strip, |ui| {
            plate().inner_margin(4).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 4.0);
                    self.tools.palette(ui, editor);
                    ui.separator();
                    if editor.button(ui, "Fit", "Show the whole map. The wheel zooms") {
                        self.fit_again();
                    }
                    // A finger has no wheel.
                    for (label, tip, factor) in [("+", "Zoom in", ZOOM_STEP), ("–", "Zoom out", 1.0 / ZOOM_STEP)] {
                        if editor.button(ui, label, tip) {
                            let middle = vec2(room.center().x, room.center().y) * pixels_in_a_point(ui.ctx());
                            camera.zoom_at(middle, factor);
                            self.has_user_moved = true;
                        }
                    }
                });
            });
        });
        let foot = UiBuilder::new().max_rect(room.shrink(4.0)).layout(Layout::bottom_up(Align::Min));
        let on_map = pointer.filter(|at| editor.draft.level.map.index(at.floor().as_ivec2()).is_some());
        let tile = on_map.map_or(String::new(), |at| format!("  {}", at.floor() + 0.5));
        let advice = RichText::new(format!("{}{tile}", self.tools.advice())).small().color(MIST);
        ui.new_child(foot).add(Label::new(advice.background_color(plate().fill)).truncate());
    }
}
