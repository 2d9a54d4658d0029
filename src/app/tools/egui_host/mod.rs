//! The frame's one egui pass, for the tools that need dense panels and text entry. The game's own menus use `ui`.

mod clipboard;
mod events;
mod keyboard;
pub mod theme;

use crate::app::input::{Control, Device, Input};
use crate::app::ui::WidgetInfo;
use crate::platform::{IS_WEB, PadButton};
use clipboard::{HeldCopy, mend_pastes};
use egui::{Context, Event, Key, Response};
use egui_miniquad::EguiMq;
use events::{Events, POINTS_A_NOTCH, release_modifiers};
use glam::{Vec2, vec2};
use macroquad::miniquad::{KeyCode, KeyMods, RawId};
use macroquad::texture::Texture2D;
use macroquad::window::{self, InternalGlContext};

/// Panels shrink until a window is this many points wide and high, side by side or stacked, but only so far.
const LEAST_WIDE: Vec2 = vec2(1000.0, 520.0);
const LEAST_TALL: Vec2 = vec2(480.0, 900.0);
const LEAST_SCALE: f32 = 0.55;
/// The least window that holds a dock beside the editor, with nothing in the dock scrolled out of view.
const WITH_A_DOCK: Vec2 = vec2(1340.0, 720.0);

pub struct EguiHost {
    egui: EguiMq,
    events: Events,
    held_copy: HeldCopy,
    /// In this frame.
    pub is_shown: bool,
}

impl EguiHost {
    /// Needs the window to be open.
    pub fn open() -> Self {
        let egui = EguiMq::new(gpu().quad_context);
        theme::apply(egui.egui_ctx());
        egui.egui_ctx().options_mut(|options| options.line_scroll_speed = POINTS_A_NOTCH);
        Self { egui, events: Events::subscribe(), held_copy: HeldCopy::default(), is_shown: false }
    }

    /// Call it, or [`Self::skip`], once a frame. `scale` is the logical pixels in a point of the game's own interface.
    /// Give none while something is docked: that scale then follows from the room that the dock leaves.
    pub fn lay_out(&mut self, scale: Option<f32>, mut show: impl FnMut(&Context)) {
        let fit = |least: Vec2| (vec2(window::screen_width(), window::screen_height()) / least).min_element();
        let scale = match scale {
            Some(scale) => scale.min(fit(LEAST_WIDE).max(fit(LEAST_TALL))),
            None => fit(WITH_A_DOCK).max(fit(LEAST_TALL)),
        };
        self.egui.egui_ctx().set_pixels_per_point(scale.max(LEAST_SCALE) * window::screen_dpi_scale());
        self.events.gather();
        self.events.pass_to(&mut self.egui);
        self.egui.run(gpu().quad_context, |_, context| {
            mend_pastes(context);
            show(context);
            self.held_copy.keep(context);
        });
        self.is_shown = true;
    }

    /// Has the next [`Self::lay_out`] take the gamepad's buttons for the keys that work dialogs.
    pub fn follow_gamepad(&mut self, input: &Input) {
        let pressed = |button| input.pressed.contains(&Control::Pad(button));
        let key = match input.menu.step.x {
            _ if input.device != Device::Gamepad => return,
            _ if pressed(PadButton::South) => KeyCode::Enter,
            _ if pressed(PadButton::East) => KeyCode::Escape,
            -1 => KeyCode::Left,
            1 => KeyCode::Right,
            _ => return,
        };
        self.egui.key_down_event(key, KeyMods::default());
        self.egui.key_up_event(key, KeyMods::default());
    }

    /// Drops a frame's input, which would otherwise reach the next panel to open.
    pub fn skip(&mut self) {
        self.events.gather();
        if std::mem::take(&mut self.is_shown) {
            // The releases of what is held now will never arrive.
            release_modifiers(&mut self.egui);
            self.egui.egui_ctx().input_mut(|input| input.keys_down.clear());
            macroquad::miniquad::window::set_mouse_cursor(macroquad::miniquad::CursorIcon::Default);
        }
    }

    pub fn flush_beneath(&self) {
        if self.is_shown {
            gpu().flush();
        }
    }

    /// Draws what was laid out over all that the frame has drawn so far.
    pub fn paint(&mut self) {
        if self.is_shown {
            let mut gpu = gpu();
            gpu.flush();
            self.egui.draw(gpu.quad_context);
        }
    }
}

/// Whether panels go one above another, as on an upright phone.
pub fn are_stacked(context: &Context) -> bool {
    let window = context.screen_rect();
    window.width() < LEAST_WIDE.x - 1.0 && window.width() < window.height()
}

/// Logical pixels, which the camera works in, in one of egui's points.
pub fn pixels_in_a_point(context: &Context) -> f32 {
    context.pixels_per_point() / window::screen_dpi_scale()
}

/// The logical pixels at the right and the bottom of the window that the panels shown so far have taken.
pub fn docked_room(context: &Context) -> Vec2 {
    let taken = context.screen_rect().max - context.available_rect().max;
    (vec2(taken.x, taken.y) * pixels_in_a_point(context)).round()
}

/// Whether the key went down in this frame. One that is held and repeats did not.
pub fn was_struck(context: &Context, wanted: Key) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    context.input(|input| input.events.iter().any(is_it))
}

/// Tells the page's scripts where a widget is, as the game's own widgets do.
pub fn list_widget(widgets: &mut Vec<WidgetInfo>, name: &str, widget: &Response, focused: bool) {
    if IS_WEB {
        let centre = widget.rect.center().to_vec2() * pixels_in_a_point(&widget.ctx);
        widgets.push(WidgetInfo { name: name.into(), centre: vec2(centre.x, centre.y), focused });
    }
}

pub fn texture_id(texture: &Texture2D) -> egui::TextureId {
    // SAFETY: the texture is alive, and egui only binds it.
    match unsafe { gpu().quad_context.texture_raw_id(texture.raw_miniquad_id()) } {
        RawId::OpenGl(id) => egui::TextureId::User(id.into()),
        #[cfg(target_vendor = "apple")]
        RawId::Metal(_) => unreachable!("the window is opened with OpenGL"),
    }
}

fn gpu() -> InternalGlContext<'static> {
    // SAFETY: only the main thread draws, and no caller holds the context across another call of macroquad.
    unsafe { window::get_internal_gl() }
}
