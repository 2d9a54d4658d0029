//! The app without its window: the screens, and what they are shown. Tests run whole frames of it.

use super::input::Input;
use super::opening::Start;
use super::party::Party;
use super::playing::{Ticker, WorldView};
use super::save::{Save, fraction};
use super::screens::{Request, Stack};
use super::ui::{Notices, Ui};
use crate::platform::{Hosting, warn};
use crate::sim::Workers;
use crate::view::Palette;
use glam::Vec2;
use std::path::PathBuf;

/// Is handed the recording whenever a night ends or is left.
pub type Recorder = Box<dyn FnMut(&[u8]) -> Result<(), String>>;

pub struct App<V> {
    pub stack: Stack,
    pub input: Input,
    pub ui: Ui,
    pub notices: Notices,
    pub save: Save,
    pub ticker: Ticker<V>,
    pub party: Option<Party>,
    /// What the command line asked to host, and how many people it waits for.
    pub awaited: Option<(u8, Start)>,
    /// Where Host listens.
    pub hosting: Hosting,
    pub recorder: Option<Recorder>,
    /// The folder from which a file was last picked.
    pub browsed: Option<PathBuf>,
    /// Until the window has passed it on to the browser.
    pub wants_full_screen: bool,
    pub is_closing: bool,
}

impl<V: WorldView> App<V> {
    /// It has no screen until a request opens one.
    pub fn new(view: V, workers: Workers, save: Save) -> Self {
        Self {
            stack: Stack::default(),
            input: Input::default(),
            ui: Ui::new(),
            notices: Notices::default(),
            save,
            ticker: Ticker::new(view, workers),
            party: None,
            awaited: None,
            hosting: Hosting::default(),
            recorder: None,
            browsed: None,
            wants_full_screen: false,
            is_closing: false,
        }
    }

    /// Call it once `input` holds this frame's events. `window` is in logical pixels.
    pub fn begin_frame(&mut self, window: Vec2, dpi: f32, dt: f32) {
        self.gather_party();
        let settings = &self.save.settings;
        // The scale waits for a dragged slider to be let go, or the slider would slip from under the pointer.
        self.ui.fit(window, dpi, self.input.pointers.is_empty().then(|| fraction(settings.ui_scale)));
        self.ui.begin(&self.input, Palette::of(settings.colour_blind), dt);
        if self.input.focus_lost {
            self.save.flush();
        }
    }

    pub fn update_world(&mut self) {
        self.stack.update_world(
            &mut self.ticker,
            &mut self.input,
            &mut self.ui,
            &self.save.settings,
            self.party.as_mut(),
        );
        if let Some(Party::Online(online)) = &mut self.party {
            online.connection.flush();
        }
    }

    pub fn show_screen(&mut self) -> Vec<Request> {
        let Self { stack, ui, input, notices, save, ticker, party, awaited, .. } = self;
        stack.show_top(ui, input, notices, save, ticker.view.visible(), party.as_ref(), awaited.as_ref().map(|it| it.0))
    }

    pub fn show_notices(&mut self) {
        while let Some(warning) = self.save.take_warning() {
            warn(format_args!("warning: {warning}"));
            self.notices.post(warning);
        }
        self.notices.draw(&mut self.ui);
    }
}
