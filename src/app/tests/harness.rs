//! An app with a stand-in for the view, and hands to work it with.

use crate::app::incoming::receive;
use crate::app::input::{Control, Device, Input};
use crate::app::playing::{RunSettings, WorldView};
use crate::app::save::Save;
use crate::app::screens::{Play, Request, Screen};
use crate::app::state::App;
use crate::content::{Area, Pack, Source};
use crate::platform::{PadButton, ReceivedFile, Storage};
use crate::sim::{DT, Setup, Sim, TICKS_PER_SECOND, Workers};
use crate::view::Marks;
use glam::{Vec2, vec2};
use macroquad::input::{KeyCode, MouseButton};
use serde_json::{Value, json};
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::sync::Arc;
use temp_dir::TempDir;

pub const DESKTOP: Vec2 = vec2(1280.0, 720.0);
pub const PHONE: Vec2 = vec2(390.0, 844.0);
pub const PHONE_ON_ITS_SIDE: Vec2 = vec2(844.0, 390.0);
pub const PIXELS_A_TILE: f32 = 40.0;

/// A camera that never moves, with the map's corner in the window's.
#[derive(Default)]
pub struct FixedView {
    /// The name of the level last drawn.
    pub drawn: String,
    pub marks: Marks,
    /// Of the world, and of the screen on top.
    pub packs: [Option<Arc<Pack>>; 2],
}

impl WorldView for FixedView {
    fn use_packs(&mut self, world: Option<&Arc<Pack>>, screen: Option<&Arc<Pack>>) {
        self.packs = [world.cloned(), screen.cloned()];
    }

    fn enter(&mut self, _: &Sim) {}

    fn observe(&mut self, _: &Sim) {}

    fn take_hit_stop(&mut self) -> f32 {
        0.0
    }

    fn draw(&mut self, sim: &Sim, _: f32, _: f32, marks: &Marks) {
        self.marks = *marks;
        self.drawn.clone_from(&sim.level().name);
    }

    fn play_sounds(&mut self, _: &Sim) {}

    fn set_music_intensity(&mut self, _: f32) {}

    fn follow_player(&mut self) {}

    fn frame_area(&mut self, _: Area) {}

    fn to_world(&self, pixel: Vec2) -> Vec2 {
        pixel / PIXELS_A_TILE
    }

    fn visible(&self) -> Area {
        Area { min: Vec2::ZERO, max: self.to_world(DESKTOP) }
    }
}

/// Each action runs one frame and returns what the screen asked for. That is acted on when the app is next looked at.
pub struct Harness {
    app: App<FixedView>,
    pending: Option<Vec<Request>>,
    window: Vec2,
    pub folder: Rc<TempDir>,
}

impl Harness {
    pub fn new(window: Vec2, first: Request) -> Self {
        Self::in_folder(Rc::new(TempDir::new().unwrap()), window, first)
    }

    /// Another copy of the game on the same storage, which is also what a restart after a kill is.
    pub fn second_copy(&mut self) -> Self {
        self.app().save.refresh();
        Self::in_folder(Rc::clone(&self.folder), self.window, Request::Title)
    }

    fn in_folder(folder: Rc<TempDir>, window: Vec2, first: Request) -> Self {
        let mut app = App::new(FixedView::default(), Workers::new(1), Save::load(Storage::in_folder(folder.path())));
        app.hosting.listen = (Ipv4Addr::LOCALHOST, 0).into();
        let mut harness = Self { app, pending: Some(vec![first]), window, folder };
        harness.settle();
        harness
    }

    pub fn on_title() -> Self {
        Self::new(DESKTOP, Request::Title)
    }

    pub fn playing(run: RunSettings) -> Self {
        Self::new(DESKTOP, Request::Play(Box::new(run)))
    }

    pub fn app(&mut self) -> &mut App<FixedView> {
        if let Some(requests) = self.pending.take() {
            self.app.apply_all(requests);
        }
        &mut self.app
    }

    pub fn stack(&mut self) -> Vec<&'static str> {
        self.app().stack.screens().iter().map(name_of).collect()
    }

    pub fn play(&mut self) -> &Play {
        self.app().stack.play().expect("a night is showing")
    }

    pub fn sim(&mut self) -> &Sim {
        self.play().night.sim()
    }

    pub fn notice(&mut self) -> &str {
        self.app().notices.showing().unwrap_or_default()
    }

    /// What a restart of the game would find.
    pub fn stored(&mut self) -> Save {
        self.app().save.refresh();
        Save::load(Storage::in_folder(self.folder.path()))
    }

    /// One frame, a tick long, with these events.
    pub fn frame(&mut self, events: impl FnOnce(&mut Input)) -> &[Request] {
        let (window, app) = (self.window, self.app());
        app.input.start_frame(DT);
        events(&mut app.input);
        app.input.finish_frame(DT);
        app.begin_frame(window, 1.0, DT);
        app.update_world();
        let requests = app.show_screen();
        self.pending.insert(requests)
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT).round() as u32 {
            self.frame(|_| {});
        }
    }

    /// Lets a new screen lay itself out and start to listen.
    pub fn settle(&mut self) {
        for _ in 0..100 {
            self.frame(|_| {});
            if self.app.ui.is_listening() {
                return;
            }
        }
        panic!("{:?} never listens", self.stack());
    }

    /// Stops in the frame that opens it, before it has been shown.
    pub fn wait_for(&mut self, screen: &str) {
        for _ in 0..20 * TICKS_PER_SECOND {
            if self.stack().last() == Some(&screen) {
                return;
            }
            self.frame(|_| {});
        }
        panic!("{screen} never came: {:?}", self.stack());
    }

    /// Presses it and lets go, at once.
    pub fn mash(&mut self, control: Control) -> &[Request] {
        self.frame(|input| {
            input.press(control);
            input.release(control);
        })
    }

    pub fn key(&mut self, key: KeyCode) -> &[Request] {
        self.settle();
        self.mash(Control::Key(key))
    }

    pub fn pad(&mut self, button: PadButton) -> &[Request] {
        self.settle();
        self.mash(Control::Pad(button))
    }

    pub fn buttons(&mut self) -> Vec<String> {
        self.settle();
        self.app.ui.listed.iter().map(|widget| widget.name.clone()).collect()
    }

    /// In pixels, of the first widget whose name starts so.
    pub fn place_of(&mut self, name: &str) -> Vec2 {
        let buttons = self.buttons();
        let place = buttons.iter().position(|button| button.starts_with(name));
        self.app.ui.listed[place.unwrap_or_else(|| panic!("no {name} among {buttons:?}"))].centre
    }

    pub fn click(&mut self, name: &str) -> &[Request] {
        let at = self.place_of(name);
        self.click_at(at)
    }

    /// Presses a button that asks first, and then answers.
    pub fn click_and_confirm(&mut self, name: &str) -> &[Request] {
        let at = self.place_of(name);
        assert!(self.click_at(at).is_empty(), "{name} does not ask");
        self.wait(0.6);
        self.click_at(at)
    }

    pub fn double_click(&mut self, name: &str) {
        let at = self.place_of(name);
        self.click_at(at);
        self.wait(0.15);
        self.click_now(at);
        self.wait(0.15);
    }

    /// Not so soon after the last as to make a double click.
    pub fn click_at(&mut self, at: Vec2) -> &[Request] {
        while self.app().input.is_echo(at) {
            self.frame(|_| {});
        }
        self.click_now(at)
    }

    fn click_now(&mut self, at: Vec2) -> &[Request] {
        self.frame(|input| {
            input.move_mouse(at);
            input.press(Control::Mouse(MouseButton::Left));
            input.release(Control::Mouse(MouseButton::Left));
        })
    }

    pub fn drop_file(&mut self, bytes: impl Into<Vec<u8>>) {
        let file = ReceivedFile { name: "dropped".into(), path: None, bytes: Ok(bytes.into()) };
        self.app().apply(receive(file, false));
    }

    /// With a finger on each, in the same frame.
    pub fn tap_at(&mut self, places: &[Vec2]) -> &[Request] {
        self.frame(|input| {
            input.device = Device::Touch;
            for (finger, &at) in (0..).zip(places) {
                input.put_down(Some(finger), at);
                input.pointer(Some(finger)).unwrap().ended = true;
            }
        })
    }
}

fn name_of(screen: &Screen) -> &'static str {
    match screen {
        Screen::Title(_) => "title",
        Screen::Editor(_) => "editor",
        Screen::Play(_) => "play",
        Screen::Replay(_) => "replay",
        Screen::Packs(_) => "packs",
        Screen::Files(_) => "files",
        Screen::Nights(_) => "nights",
        Screen::Briefing(_) => "briefing",
        Screen::Ending(_) => "ending",
        Screen::VigilStart(_) => "vigil",
        Screen::Crossroads(_) => "crossroads",
        Screen::VigilSummary(_) => "summary",
        Screen::Almanac(_) => "almanac",
        Screen::Settings => "settings",
        Screen::Rebinding(_) => "rebinding",
        Screen::Together => "together",
        Screen::Boons(_) => "boons",
        Screen::SharedBoons(_) => "shared boons",
        Screen::Pause(_) => "pause",
        Screen::Results(_) => "results",
        Screen::Resuming(_) => "resuming",
        Screen::Shelf(_) => "shelf",
        Screen::Question(_) => "question",
    }
}

/// An open yard that fills the window, with these keys changed. Each wave waits for its call, and is one runner who
/// escapes in a second.
pub fn yard(waves: usize, changes: Value) -> RunSettings {
    let wave = json!({ "delay": "call", "groups": [{ "actor": "runner", "from": "west", "route": "road" }] });
    let mut level = json!({
        "name": "Yard", "lives": 10, "money": 500, "towers": ["sentry", "brazier"],
        "map": vec![".".repeat(32); 18],
        "spawners": { "west": [0.5, 0.5] },
        "routes": { "road": { "points": [[0.5, 0.5], [6.5, 0.5]] } },
        "actors": {
            "runner": { "faction": "enemy", "health": { "max": 5 }, "move": { "speed": 6 } },
            "hero": { "extends": "warden", "control": { "weapons": ["revolver", "sentry"] } }
        },
        "place": [{ "actor": "hero", "at": [16.5, 9.5] }],
        "waves": vec![wave; waves]
    });
    level.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let source = Source::from_text("yard.json", level.to_string());
    let level = crate::content::load(&source).unwrap_or_else(|errors| panic!("{errors}")).level;
    RunSettings::new(source, level, Setup::with_seed(1))
}

/// The same, scored as the campaign's night at this place.
pub fn scored_yard(chapter: usize, waves: usize, changes: Value) -> RunSettings {
    RunSettings { night: Some(Pack::campaign().manifest.nights[chapter].clone()), ..yard(waves, changes) }
}

/// Calls the one wave of a night, and waits for its results.
pub fn played_out(run: RunSettings) -> Harness {
    let mut game = Harness::playing(run);
    game.key(KeyCode::C);
    game.wait_for("results");
    game
}
