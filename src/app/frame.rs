//! One frame of the window: read the devices, step and draw the world, show the top screen, and act on what it asks.

use super::input::{Device, Devices};
use super::output::Output;
use super::party::Party;
use super::playing::RunSettings;
use super::screens::{PackRequest, Request, Screen, Stack};
use super::state::App;
use super::tools::{EguiHost, Encodings, HotReload, Inspected, Profiler, Surroundings, docked_room};
use super::ui::{Painter, Rect};
use super::{incoming, page_report};
use crate::platform::{IS_WEB, now, received_files, take_interrupt, take_page_notice};
use crate::profile::{Moment, WAITING};
use glam::{Vec2, vec2};
use macroquad::{input, window};
use std::time::Duration;

/// The app, with all that needs a window.
pub struct Window {
    app: App<Output>,
    devices: Devices,
    painter: Painter,
    egui: EguiHost,
    profiler: Profiler,
    hot_reload: HotReload,
    encodings: Encodings,
    last_frame: Duration,
    /// As last asked of the window.
    full_screen: bool,
    cursor_shown: bool,
    reported_ending: Option<u64>,
}

impl Window {
    pub fn new(app: App<Output>) -> Self {
        Self {
            app,
            painter: Painter::new(),
            egui: EguiHost::open(),
            devices: Devices::open(),
            profiler: Profiler::default(),
            hot_reload: HotReload::default(),
            encodings: Encodings::default(),
            last_frame: now(),
            full_screen: false,
            cursor_shown: true,
            reported_ending: None,
        }
    }

    /// Returns whether the window stays open.
    pub fn frame(&mut self) -> bool {
        self.profiler.begin_frame(&mut self.app.ticker.timeline, inspected(&self.app.stack).map(|game| game.moment));
        self.timed("input", Self::read_input);
        self.timed("files", Self::take_in_files);
        self.poll_profiler();
        let tools = if self.profiler.is_open { "overlay" } else { "panels" };
        let from_tools = self.timed(tools, Self::lay_out_tools);
        self.app.ticker.view.view.camera.set_docked(self.app.ui.docked);
        self.app.update_world();
        let from_screen = self.timed("interface", Self::show_screen);
        self.timed(tools, Self::paint_tools);
        self.app.apply_all(from_tools.into_iter().chain(from_screen));
        if input::is_quit_requested() || take_interrupt() {
            self.app.apply(Request::Quit);
        }
        self.app.show_notices();
        self.paint_ui();
        self.timed("sound", Self::update_sound);
        self.fit_window();
        if IS_WEB {
            page_report::send(&self.app, &mut self.reported_ending);
        }
        self.app.ticker.timeline.enter(WAITING);
        !self.app.is_closing
    }

    fn timed<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.app.ticker.timeline.enter(name);
        let result = work(self);
        self.app.ticker.timeline.leave();
        result
    }

    fn read_input(&mut self) {
        let time = now();
        let dt = (time - std::mem::replace(&mut self.last_frame, time)).as_secs_f32();
        self.devices.read(&mut self.app.input, dt);
        let room = (vec2(window::screen_width(), window::screen_height()) - self.app.ui.docked).max(Vec2::ONE);
        self.app.begin_frame(room, window::screen_dpi_scale(), dt);
        self.app.ticker.view.follow_settings(&self.app.save.settings);
    }

    fn take_in_files(&mut self) {
        if let Some(notice) = take_page_notice() {
            self.app.notices.post(notice);
        }
        for file in received_files() {
            self.encodings.note(&file);
            self.app.apply(incoming::receive(file, self.app.stack.editor().is_some()));
        }
        if let Some(run) = self.hot_reload.follow(watched(&self.app)) {
            self.app.apply(Request::Reload(Box::new(run)));
        }
        if let Some(pack) = self.hot_reload.follow_pack(watched(&self.app)) {
            self.app.apply(Request::Pack(PackRequest::Reload(pack)));
        }
    }

    fn poll_profiler(&mut self) {
        for request in self.profiler.poll(&self.app.input, &mut self.app.notices) {
            self.app.apply(Request::Profiler(request));
        }
        if let Some(sim) = self.app.stack.sim_mut() {
            sim.trace_rays(self.profiler.shows_rays());
        }
    }

    /// It comes before the world is drawn, because the editor moves the camera.
    fn lay_out_tools(&mut self) -> Option<Request> {
        let App { stack, input, ui, notices, ticker, save, party, .. } = &mut self.app;
        let line = if let Some(Party::Online(online)) = party { Some(&online.connection) } else { None };
        let is_editing = matches!(stack.top(), Some(Screen::Editor(_)));
        let has_dock = self.profiler.is_open || self.hot_reload.errors.is_some();
        if !is_editing && !has_dock {
            ui.docked = Vec2::ZERO;
            self.egui.skip();
            return None;
        }
        if is_editing {
            self.egui.follow_gamepad(input);
        }
        let mut request = None;
        self.egui.lay_out((!has_dock).then_some(ui.scale), |context| {
            self.profiler.show(context, &ticker.view.view, ticker.workers.threads(), inspected(stack), line);
            self.hot_reload.show_errors(context);
            ui.docked = docked_room(context);
            // egui runs a frame twice when something new has to be measured first.
            if let Some(editor) = stack.editor_mut().filter(|_| is_editing) {
                let asked = editor.show(
                    context,
                    Surroundings { ui, view: &mut ticker.view.view, input, notices, save, encodings: &self.encodings },
                );
                request = asked.or(request.take());
            }
        });
        // A click on a dock is not a shot.
        let (room, docked) = (ui.screen, ui.docked / ui.scale);
        ui.cover(Rect::new(room.right(), 0.0, docked.x, room.h + docked.y));
        ui.cover(Rect::new(0.0, room.bottom(), room.w, docked.y));
        request.map(Request::Editor)
    }

    fn show_screen(&mut self) -> Vec<Request> {
        let requests = self.app.show_screen();
        self.paint_ui();
        // What the game has batched is sent now, or the tools would be charged for it.
        self.egui.flush_beneath();
        requests
    }

    fn paint_ui(&mut self) {
        self.painter.paint(&mut self.app.ui, &self.app.ticker.view.view);
    }

    fn paint_tools(&mut self) {
        if let Some(game) = inspected(&self.app.stack) {
            self.profiler.draw_debug_views(game.sim, &self.app.ticker.view.view.camera);
        }
        self.egui.paint();
    }

    fn update_sound(&mut self) {
        let App { ticker, ui, save, .. } = &mut self.app;
        ticker.view.update_sound(&save.settings, ui.cue.take(), ui.dt);
    }

    fn fit_window(&mut self) {
        if std::mem::take(&mut self.app.wants_full_screen) {
            window::set_fullscreen(true);
        }
        let full_screen = self.app.save.settings.full_screen && !IS_WEB;
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            window::set_fullscreen(full_screen);
        }
        let is_aiming = matches!(self.app.stack.top(), Some(Screen::Play(play)) if play.shows_crosshair);
        let shown = self.egui.is_shown || self.app.input.device == Device::Keyboard && !is_aiming;
        if std::mem::replace(&mut self.cursor_shown, shown) != shown {
            input::show_mouse(shown);
        }
    }
}

fn inspected(stack: &Stack) -> Option<Inspected<'_>> {
    match stack.world()? {
        Screen::Play(play) => {
            let moment = Moment { recording: play.number, step: play.night.session.recorded_steps() };
            Some(Inspected { sim: play.night.sim(), moment, is_paused: play.frozen, takes_orders: true })
        }
        Screen::Replay(viewer) => {
            let moment = Moment { recording: viewer.number, step: viewer.playback.position() };
            Some(Inspected { sim: viewer.playback.sim(), moment, is_paused: viewer.is_paused, takes_orders: false })
        }
        _ => None,
    }
}

/// The night whose files are watched. Saving one must not start a shared night again for everyone.
fn watched(app: &App<Output>) -> Option<&RunSettings> {
    app.stack.play().filter(|play| play.follower.is_none()).map(|play| &play.run)
}
