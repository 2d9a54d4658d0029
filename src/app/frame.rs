//! One frame of the window: read the devices, run the field, show the screen over it, and go where it says.

use super::arrivals;
use super::backdrop::Backdrop;
use super::editor::Editor;
use super::hot_reload::HotReload;
use super::input::{Device, Devices};
use super::launch::{Launch, Recorder, asked_by_page};
use super::overlay::Overlay;
use super::page_report;
use super::panels::Panels;
use super::save::share;
use super::screens::{self, Go, Play, Screen, Viewer};
use super::shell::Shell;
use crate::platform::{IS_WEB, now};
use crate::profile::WAITING;
use glam::vec2;
use macroquad::{input, window};
use std::time::Duration;

/// What is on the field, under whichever screen is up.
pub enum Field {
    Backdrop(Box<Backdrop>),
    Play(Box<Play>),
    /// The level in [`App::editor`].
    Editor,
    Replay(Box<Viewer>),
}

pub struct App {
    pub shell: Shell,
    pub field: Field,
    pub screen: Screen,
    /// It stays open while its level is tried out.
    pub editor: Option<Box<Editor>>,
    pub hot_reload: HotReload,
    pub overlay: Overlay,
    pub panels: Panels,
    pub is_closing: bool,
    pub recorder: Option<Recorder>,
    devices: Devices,
    last_frame: Duration,
    /// As last asked of the window.
    full_screen: bool,
    cursor_shown: bool,
}

impl App {
    pub fn new(launch: Launch) -> Self {
        let mut shell = Shell::open();
        let asked = asked_by_page(&shell.save.settings.difficulty).map_err(|cause| shell.notices.post(cause));
        let (field, screen) = match launch.assignment.or(asked.unwrap_or_default()) {
            Some(assignment) => (Field::Play(Box::new(Play::begin(assignment, &mut shell))), Screen::Play),
            None => (Field::Backdrop(Box::new(Backdrop::begin(&mut shell))), Screen::Title),
        };
        let mut app = Self {
            editor: None,
            hot_reload: HotReload::default(),
            overlay: Overlay::default(),
            panels: Panels::open(),
            shell,
            field,
            screen,
            devices: Devices::open(),
            recorder: launch.recorder,
            last_frame: now(),
            full_screen: false,
            cursor_shown: true,
            is_closing: false,
        };
        if let Some(arrival) =
            launch.replay.map(|replay| Ok(Go::Watch(Box::new(replay)))).or_else(arrivals::follow_link)
        {
            app.arrive(arrival);
        }
        app
    }

    /// Returns whether the window stays open.
    pub fn frame(&mut self) -> bool {
        self.begin_timing();
        self.timed("input", Self::read_input);
        self.timed("files", Self::take_in_files);
        self.steer_by_overlay();
        let panels = if self.overlay.is_open { "overlay" } else { "panels" };
        let from_panels = self.timed(panels, Self::lay_out_panels);
        let from_field = self.run_field();
        let from_screen = self.timed("interface", Self::show_screen);
        // What the game has batched is sent first, or the panels would be charged for it.
        self.timed("interface", |app| app.panels.flush_beneath());
        self.timed(panels, |app| {
            app.draw_lenses();
            app.panels.paint();
        });
        if let Some(go) = from_panels.or(from_field).or(from_screen).or(self.wants_editor()) {
            self.go(go);
        }
        if input::is_quit_requested() {
            self.go(Go::Quit);
        }
        self.show_notices();
        self.timed("sound", |app| app.shell.update_sound());
        self.fit_window();
        if IS_WEB {
            page_report::send(self);
        }
        self.shell.timeline.enter(WAITING);
        !self.is_closing
    }

    fn timed<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.shell.timeline.enter(name);
        let result = work(self);
        self.shell.timeline.leave();
        result
    }

    pub fn play(&mut self) -> Option<&mut Play> {
        match &mut self.field {
            Field::Play(play) => Some(play),
            _ => None,
        }
    }

    fn read_input(&mut self) {
        let (shell, time) = (&mut self.shell, now());
        shell.dt = (time - std::mem::replace(&mut self.last_frame, time)).as_secs_f32();
        self.devices.read(&mut shell.input, shell.dt);
        let size = vec2(window::screen_width(), window::screen_height());
        // The scale waits for a dragged slider to be let go, or the slider would slip from under the pointer.
        let ui_scale = shell.input.pointers.is_empty().then(|| share(shell.save.settings.ui_scale));
        shell.ui.fit(size, window::screen_dpi_scale(), ui_scale);
        shell.ui.begin(&shell.input, shell.dt);
        if shell.input.focus_lost {
            shell.save.keep();
        }
    }

    fn run_field(&mut self) -> Option<Go> {
        match &mut self.field {
            Field::Backdrop(backdrop) => backdrop.run(&mut self.shell),
            Field::Play(play) if matches!(self.screen, Screen::Play) => return play.run(&mut self.shell),
            Field::Play(play) => play.stand_still(&mut self.shell),
            Field::Editor => self.editor.as_ref()?.draw_field(&mut self.shell),
            Field::Replay(viewer) => return viewer.run(&mut self.shell),
        }
        None
    }

    fn show_screen(&mut self) -> Option<Go> {
        let shell = &mut self.shell;
        match (&mut self.screen, &self.field) {
            (Screen::Title, _) => screens::title::show(shell),
            (Screen::Nights(nights), _) => nights.show(shell),
            (Screen::Briefing(briefing), _) => briefing.show(shell),
            (Screen::Settings(settings), _) => settings.show(shell),
            (Screen::Ending(ending), _) => ending.show(shell),
            (Screen::Pause, Field::Play(play)) => screens::pause::show(shell, play),
            (Screen::Results(results), Field::Play(play)) => results.show(shell, play),
            (Screen::Play | Screen::Pause | Screen::Results(_) | Screen::Bare, _) => None,
        }
    }

    fn show_notices(&mut self) {
        let shell = &mut self.shell;
        if let Some(trouble) = shell.save.trouble.take() {
            eprintln!("warning: {trouble}");
            shell.notices.post(trouble);
        }
        shell.notices.draw(&mut shell.ui, shell.dt);
    }

    fn fit_window(&mut self) {
        let full_screen = self.shell.save.settings.full_screen && !IS_WEB;
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            window::set_fullscreen(full_screen);
        }
        let is_aiming =
            matches!((&self.screen, &self.field), (Screen::Play, Field::Play(play)) if play.shows_crosshair);
        let shown = self.panels.are_shown || self.shell.input.device == Device::Keyboard && !is_aiming;
        if std::mem::replace(&mut self.cursor_shown, shown) != shown {
            input::show_mouse(shown);
        }
    }
}
