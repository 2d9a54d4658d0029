//! A small immediate-mode interface kit. A screen draws its widgets each frame and reads what was done to them.
//! Drawing only fills a list, so all but [`Painter`] runs without a window.

mod canvas;
mod decorations;
mod draw_list;
mod emblem;
mod focus;
pub mod format;
mod gallery;
mod glyphs;
mod notices;
mod pager;
mod painter;
mod qr_code;
mod rect;
mod text;
pub mod theme;
mod thumbnail;
mod widgets;

pub use canvas::{Canvas, Shape};
pub use gallery::{Exhibit, Gallery};
pub use glyphs::TYPEFACE;
pub use notices::Notices;
pub use pager::Pager;
pub use painter::Painter;
pub use qr_code::QrCode;
pub use rect::Rect;
pub use thumbnail::MapThumbnail;

use super::input::{DOUBLE_CLICK, Device, Input, MenuInput, Pointer};
use crate::platform::IS_WEB;
use crate::view::Palette;
use focus::Focus;
use glam::{IVec2, Vec2};
use std::ops::{Deref, DerefMut};

const FADE_IN: f32 = 0.18;
/// A finger that stays down for more seconds than this was resting, and one that moves more points was steering.
const LONGEST_TAP: f32 = 0.8;
const TAP_SLOP: f32 = 14.0;
/// Seconds for which a button's question waits for its answer.
const QUESTION_SECONDS: f32 = 5.0;

/// A sound that the interface asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Confirm,
    Back,
    Refuse,
    Feat,
}

/// What is being done to a widget this frame.
#[derive(Clone, Copy, Default)]
pub struct Interaction {
    /// Focused, or under the mouse.
    pub lit: bool,
    pub activated: bool,
}

/// A widget, for the page's scripts and for tests to find.
pub struct WidgetInfo {
    pub name: String,
    /// In logical pixels.
    pub centre: Vec2,
    pub focused: bool,
}

pub struct Ui {
    /// This frame's widgets, on the web and in tests.
    pub listed: Vec<WidgetInfo>,
    canvas: Canvas,
    pub cue: Option<Cue>,
    /// Seconds since the window opened, for things that flicker.
    pub time: f32,
    /// Real seconds since the last frame.
    pub dt: f32,
    /// What the player last used, which decides the prompts.
    pub device: Device,
    pub palette: Palette,
    /// The pixels that the tools take at the right and the bottom of the window, which `screen` leaves out.
    pub docked: Vec2,
    focus: Focus,
    /// The button that waits for a second press, and the seconds since the first.
    asking: Option<(Rect, f32)>,
    page: &'static str,
    page_age: f32,
    /// Seconds for which a page that interrupted play ignores the buttons that were being mashed.
    input_delay: f32,
    menu: MenuInput,
    /// The sideways step for the focused slider.
    slide: i32,
    /// In points, like `mouse`.
    pointers: Vec<Pointer>,
    mouse: Option<Vec2>,
    mouse_moved: bool,
    /// What takes presses away from the world: being drawn, and as drawn last frame.
    solid: [Vec<Rect>; 2],
}

impl Deref for Ui {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Ui {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

impl Ui {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            listed: Vec::new(),
            cue: None,
            time: 0.0,
            dt: 0.0,
            device: Device::default(),
            palette: Palette::of(false),
            docked: Vec2::ZERO,
            focus: Focus::default(),
            asking: None,
            page: "",
            page_age: 0.0,
            input_delay: 0.0,
            menu: MenuInput::default(),
            slide: 0,
            pointers: Vec::new(),
            mouse: None,
            mouse_moved: false,
            solid: Default::default(),
        }
    }

    /// Call it once a frame, after [`Canvas::fit`].
    pub fn begin(&mut self, input: &Input, palette: Palette, dt: f32) {
        (self.dt, self.device, self.palette) = (dt, input.device, palette);
        self.time = (self.time + dt) % 3600.0;
        self.page_age += dt;
        self.menu = input.menu;
        let (scale, listening) = (self.scale, self.page_age - self.input_delay);
        self.mouse = input.mouse.filter(|_| input.device == Device::Keyboard).map(|at| at / scale);
        self.mouse_moved = input.mouse_moved;
        // A press that began on another page is not meant for this one.
        let fresh = input.pointers.iter().filter(|pointer| pointer.age < listening);
        self.pointers.clear();
        self.pointers.extend(fresh.map(|&pointer| Pointer {
            origin: pointer.origin / scale,
            at: pointer.at / scale,
            ..pointer
        }));
        if listening < 0.0 {
            self.menu = MenuInput::default();
        }
        let before = self.focus.current;
        self.slide = self.focus.navigate(self.menu.step);
        if self.focus.current != before {
            self.cue = Some(Cue::Move);
        }
        self.asking = self.asking.map(|(rect, age)| (rect, age + dt.min(0.1))).filter(|&(rect, age)| {
            let is_elsewhere = |pointer: &Pointer| pointer.began && !rect.contains(pointer.origin);
            age < QUESTION_SECONDS && self.menu.step == IVec2::ZERO && !self.pointers.iter().any(is_elsewhere)
        });
        self.solid.swap(0, 1);
        self.solid[0].clear();
        self.listed.clear();
    }

    /// Names the page being drawn, which fades in when it is new. Focus starts on its widget number `first`.
    pub fn page(&mut self, name: &'static str, first: usize) {
        if self.page != name {
            (self.page, self.page_age, self.input_delay) = (name, 0.0, 0.0);
            self.focus.restart(first);
            self.ignore_keys();
            (self.mouse, self.asking) = (None, None);
            self.pointers.clear();
        }
        self.opacity = (0.25 + self.page_age / FADE_IN).min(1.0);
    }

    /// A page that the player did not ask for.
    pub fn interrupting_page(&mut self, name: &'static str) {
        self.page(name, 0);
        self.input_delay = 0.7;
    }

    /// Moves the focus to the widget that is drawn next.
    pub fn focus_next(&mut self) {
        self.focus.point_at_next();
    }

    pub fn page_name(&self) -> &'static str {
        self.page
    }

    /// Whether the page has been up long enough for a press to be meant for it.
    pub fn is_listening(&self) -> bool {
        self.page_age > self.input_delay
    }

    /// For the rest of this frame.
    pub fn ignore_keys(&mut self) {
        (self.menu, self.slide) = (MenuInput::default(), 0);
    }

    pub fn wants_back(&mut self) -> bool {
        let back = std::mem::take(&mut self.menu.back);
        if back {
            self.cue = Some(Cue::Back);
        }
        back
    }

    /// Keeps presses here from reaching the world.
    pub fn cover(&mut self, rect: Rect) {
        self.solid[0].push(rect);
    }

    pub fn covers(&self, pixel: Vec2) -> bool {
        self.solid[1].iter().any(|rect| rect.contains(pixel / self.scale))
    }

    /// A place that only a mouse or a finger presses, because in play the keys have their own bindings.
    /// A finger must tap it, so that a thumb which comes down there to rest or to steer does nothing.
    pub fn hotspot(&mut self, rect: Rect, name: &str) -> Interaction {
        self.add_hotspot(rect, name, |pointer| match pointer.finger {
            Some(_) => pointer.ended && pointer.age < LONGEST_TAP && pointer.at.distance(pointer.origin) < TAP_SLOP,
            None => pointer.began,
        })
    }

    /// A hotspot that acts as soon as it is touched, for what cannot wait.
    pub fn trigger(&mut self, rect: Rect, name: &str) -> Interaction {
        self.add_hotspot(rect, name, |pointer| pointer.began)
    }

    fn add_hotspot(&mut self, rect: Rect, name: &str, presses: impl Fn(&Pointer) -> bool) -> Interaction {
        self.list(rect, name, false);
        self.cover(rect);
        let activated = self.pointers.iter().any(|pointer| rect.contains(pointer.origin) && presses(pointer));
        Interaction { lit: self.is_under_mouse(rect) || self.drag_in(rect).is_some(), activated }
    }

    pub fn is_asking(&self, button: Rect) -> bool {
        self.asking.is_some_and(|(rect, _)| rect == button)
    }

    /// Takes a press of a button that asks first, and says whether it is the answer. A double click is not.
    pub fn confirm(&mut self, button: Rect) -> bool {
        if !self.is_asking(button) {
            self.asking = Some((button, 0.0));
        }
        self.asking.take_if(|&mut (_, age)| age > DOUBLE_CLICK).is_some()
    }

    /// A widget that every device reaches.
    pub fn focusable(&mut self, rect: Rect, name: &str) -> Interaction {
        self.add_focusable(rect, name, false)
    }

    fn add_focusable(&mut self, rect: Rect, name: &str, slides: bool) -> Interaction {
        let index = self.focus.add(rect, slides);
        let pointed_at = self.mouse_moved && self.is_under_mouse(rect) || self.drag_in(rect).is_some();
        if pointed_at {
            self.focus.pointed_at = Some(index);
        }
        let lit = self.focus.current == index;
        self.list(rect, name, lit);
        let released_here =
            |pointer: &Pointer| pointer.ended && rect.contains(pointer.origin) && rect.contains(pointer.at);
        let activated = lit && self.menu.confirm || self.pointers.iter().any(released_here);
        if activated {
            self.cue = Some(Cue::Confirm);
        }
        Interaction { lit, activated }
    }

    fn list(&mut self, rect: Rect, name: &str, focused: bool) {
        if IS_WEB || cfg!(test) {
            self.listed.push(WidgetInfo { name: name.into(), centre: rect.centre() * self.scale, focused });
        }
    }

    fn is_under_mouse(&self, rect: Rect) -> bool {
        self.mouse.is_some_and(|at| rect.contains(at))
    }

    /// Where a press that began in the box is now.
    pub fn drag_in(&self, rect: Rect) -> Option<Vec2> {
        self.pointers.iter().find(|pointer| rect.contains(pointer.origin)).map(|pointer| pointer.at)
    }
}
