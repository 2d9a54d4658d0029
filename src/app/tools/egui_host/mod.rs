//! The frame's one egui pass, for the tools that need dense panels and text entry. The game's own menus use `ui`.

mod events;
pub mod theme;

use egui::Context;
use egui_miniquad::EguiMq;
use events::EventForwarder;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{KeyCode, KeyMods, RawId};
use macroquad::texture::Texture2D;
use macroquad::window::{self, InternalGlContext};

/// Panels shrink until a window is this many points wide and high, side by side or stacked, but only so far.
const LEAST_WIDE: [f32; 2] = [1000.0, 520.0];
const LEAST_TALL: [f32; 2] = [480.0, 900.0];
const LEAST_SCALE: f32 = 0.55;

pub struct EguiHost {
    egui: EguiMq,
    subscriber: usize,
    /// In this frame.
    pub is_shown: bool,
}

impl EguiHost {
    /// Needs the window to be open.
    pub fn open() -> Self {
        let egui = EguiMq::new(gpu().quad_context);
        theme::apply(egui.egui_ctx());
        Self { egui, subscriber: register_input_subscriber(), is_shown: false }
    }

    /// Call it, or [`Self::skip`], once a frame. `scale` is the logical pixels in a point of the game's own interface.
    pub fn lay_out(&mut self, scale: f32, can_stack: bool, mut show: impl FnMut(&Context)) {
        let fit = |[width, height]: [f32; 2]| (window::screen_width() / width).min(window::screen_height() / height);
        let fitting = fit(LEAST_WIDE).max(if can_stack { fit(LEAST_TALL) } else { 0.0 });
        self.egui.egui_ctx().set_pixels_per_point(scale.min(fitting).max(LEAST_SCALE) * window::screen_dpi_scale());
        repeat_all_miniquad_input(&mut EventForwarder { egui: &mut self.egui, is_listening: true }, self.subscriber);
        self.egui.run(gpu().quad_context, |_, context| show(context));
        self.is_shown = true;
    }

    /// Drops a frame's input, which would otherwise reach the next panel to open.
    pub fn skip(&mut self) {
        let is_listening = std::mem::take(&mut self.is_shown);
        repeat_all_miniquad_input(&mut EventForwarder { egui: &mut self.egui, is_listening: false }, self.subscriber);
        if is_listening {
            // The releases of what is held now will never arrive.
            self.egui.key_up_event(KeyCode::Unknown, KeyMods::default());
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
    window.width() < LEAST_WIDE[0] - 1.0 && window.width() < window.height()
}

/// Logical pixels, which the camera works in, in one of egui's points.
pub fn pixels_in_a_point(context: &Context) -> f32 {
    context.pixels_per_point() / window::screen_dpi_scale()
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
