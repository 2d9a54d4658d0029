//! Keeps a night in play in step with its file, or its pack's folder. A broken save is shown beside the game, which plays on.

use super::egui_host::theme::{BLOOD, MIST, docked};
use super::level_watch::LevelWatch;
use super::pack_watch::PackWatch;
use crate::app::playing::RunSettings;
use crate::content::{Diagnostics, Pack, load};
use crate::platform::warn;
use crate::sim::{Setup, Sim};
use egui::{Context, RichText, ScrollArea, TopBottomPanel};
use std::sync::Arc;

const ERRORS_SHOWN: usize = 3;
/// The share of the window's height past which they scroll.
const TALLEST: f32 = 0.25;

#[derive(Default)]
pub struct HotReload {
    watch: Option<LevelWatch>,
    pack_watch: Option<PackWatch>,
    /// Of the latest save, until a good one follows.
    pub errors: Option<Diagnostics>,
}

impl HotReload {
    /// The same night on the level as it was just saved, if that is new and loads.
    pub fn follow(&mut self, playing: Option<&RunSettings>) -> Option<RunSettings> {
        let path = playing.and_then(|playing| playing.path.as_deref());
        if path != self.watch.as_ref().map(|watch| watch.path.as_path()) {
            (self.watch, self.errors) = (path.map(LevelWatch::new), None);
        }
        let (playing, saved) = (playing?, self.watch.as_mut()?.saved()?);
        self.errors = None;
        if saved.as_ref().is_ok_and(|source| *source == playing.source) {
            return None;
        }
        match saved.and_then(|source| Ok((load(&source)?, source))) {
            Ok((loaded, source)) => {
                if !loaded.warnings.is_empty() {
                    warn(&loaded.warnings);
                }
                Some(RunSettings { source, level: Arc::new(loaded.level), ..playing.clone() })
            }
            Err(errors) => {
                warn(self.errors.insert(errors));
                None
            }
        }
    }

    /// The night's pack as it was just saved, if that is new and loads.
    pub fn follow_pack(&mut self, playing: Option<&RunSettings>) -> Option<Arc<Pack>> {
        let folder = playing.and_then(|playing| playing.folder.as_deref());
        if folder != self.pack_watch.as_ref().map(|watch| watch.folder.as_path()) {
            (self.pack_watch, self.errors) = (folder.map(PackWatch::new), None);
        }
        let saved = self.pack_watch.as_mut()?.saved(playing?.pack.as_ref()?)?;
        self.errors = None;
        saved.map_err(|errors| warn(self.errors.insert(errors))).ok()?
    }

    /// They take the foot of the window, where no notice and no part of the HUD can lie over them.
    pub fn show_errors(&self, context: &Context) {
        let Some(errors) = &self.errors else { return };
        TopBottomPanel::bottom("broken save").frame(docked()).show(context, |ui| {
            ui.label(RichText::new("This save has errors, so the last good level plays on").heading().color(BLOOD));
            let height = context.screen_rect().height() * TALLEST;
            ScrollArea::vertical().auto_shrink([false, true]).max_height(height).min_scrolled_height(height).show(
                ui,
                |ui| {
                    for error in errors.iter().take(ERRORS_SHOWN) {
                        ui.monospace(error.to_string());
                    }
                    if errors.iter().count() > ERRORS_SHOWN {
                        ui.colored_label(MIST, "The terminal lists the rest.");
                    }
                },
            );
        });
    }
}

/// Starts the wave that `before` had reached again, with the towers that stood in it.
pub fn same_wave(before: &Sim, setup: &Setup) -> Setup {
    Setup { wave: Some(before.world().waves.number.max(1)), towers: before.standing_towers(), ..setup.clone() }
}

#[cfg(test)]
mod tests {
    use super::{HotReload, same_wave};
    use crate::app::playing::RunSettings;
    use crate::content::{Source, load};
    use crate::sim::{Commands, Order, Setup, Sim};
    use std::fs;
    use std::path::Path;
    use std::sync::Arc;
    use std::time::Duration;
    use temp_dir::TempDir;

    const LEVEL: &str = r#"{
        "lives": 3, "money": 1000, "towers": ["sentry"],
        "map": ["........", "........", "........"],
        "spawners": { "gate": [0.5, 0.5] },
        "place": [{ "actor": "warden", "at": [7.5, 0.5] }],
        "recurring": [{ "actor": "ghoul", "from": "gate" }], "wave_count": 3
    }"#;

    fn playing(path: &Path) -> (HotReload, RunSettings) {
        fs::write(path, LEVEL).unwrap();
        let source = Source::open(path).unwrap();
        let level = load(&source).unwrap().level;
        let night = RunSettings { path: Some(path.into()), ..RunSettings::new(source, level, Setup::with_seed(1)) };
        let mut reload = HotReload::default();
        assert!(reload.follow(Some(&night)).is_none());
        (reload, night)
    }

    /// Runs frames until a save has been taken, or has changed whether there are errors.
    fn next_save(reload: &mut HotReload, night: &RunSettings) -> Option<RunSettings> {
        let was_broken = reload.errors.is_some();
        for _ in 0..3000 {
            let reloaded = reload.follow(Some(night));
            if reloaded.is_some() || reload.errors.is_some() != was_broken {
                return reloaded;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("the save was never noticed");
    }

    #[test]
    fn a_level_saved_by_rename_is_taken_every_time() {
        let folder = TempDir::new().unwrap();
        let (path, draft) = (folder.path().join("level.json"), folder.path().join("draft"));
        let (mut reload, mut night) = playing(&path);
        for lives in [44, 555] {
            fs::write(&draft, LEVEL.replace("\"lives\": 3", &format!("\"lives\": {lives}"))).unwrap();
            fs::rename(&draft, &path).unwrap();
            night = next_save(&mut reload, &night).unwrap();
            assert_eq!(night.level.lives, lives);
        }
    }

    #[test]
    fn a_broken_save_shows_its_errors_until_it_is_mended_and_interrupts_nothing() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("level.json");
        let (mut reload, night) = playing(&path);
        fs::write(&path, LEVEL.replace("ghoul", "gohul!")).unwrap();
        assert!(next_save(&mut reload, &night).is_none());
        assert!(reload.errors.as_ref().unwrap().to_string().contains("level.json:6:"));
        fs::write(&path, LEVEL).unwrap();
        assert!(next_save(&mut reload, &night).is_none());
        assert!(reload.errors.is_none());
    }

    #[test]
    fn the_definitions_of_a_data_folder_are_followed_too() {
        let folder = TempDir::new().unwrap();
        let data = folder.path().join("data");
        fs::create_dir_all(data.join("levels")).unwrap();
        let (mut reload, night) = playing(&data.join("levels/level.json"));
        let rules = night.source.definitions.iter().find(|file| file.name.ends_with("rules.json")).unwrap();
        fs::write(data.join("rules.json"), rules.text.replace("\"save_shots\": true", "\"save_shots\": false"))
            .unwrap();
        assert!(!next_save(&mut reload, &night).unwrap().level.rules.save_shots);
    }

    #[test]
    fn a_reload_restarts_the_same_wave_with_the_towers_that_still_fit() {
        let level = |text: &str| Arc::new(load(&Source::from_text("level.json", text)).unwrap().level);
        let setup = Setup { wave: Some(2), ..Setup::with_seed(1) };
        let mut before = Sim::new(level(LEVEL), &setup);
        for tile in [glam::ivec2(2, 2), glam::ivec2(5, 2)] {
            let order = Some(Order::Build { kind: before.level().towers[0], tile });
            before.tick(&[Commands { order, ..Commands::default() }], &mut ());
        }
        assert_eq!(before.standing_towers().len(), 2);
        let walled = level(&LEVEL.replace(r#""........"]"#, r#"".....#.."]"#));
        let after = Sim::new(walled, &same_wave(&before, &Setup::with_seed(1)));
        assert_eq!((after.world().waves.number, after.standing_towers()), (2, before.standing_towers()[..1].into()));
    }
}
