//! A small pack for tests, whose nights are won in a second, and ways to hand it to the game.

use super::harness::{Harness, yard};
use crate::content::PackFiles;
use macroquad::input::KeyCode;
use serde_json::json;
use std::fs;
use std::path::Path;

/// With the starter's picture and sound. Each night is a yard of its own name, which begins with 500 in money.
pub fn pack(name: &str, nights: &[&str]) -> PackFiles {
    let (starter, mut files) = (PackFiles::starter(), PackFiles::starter());
    starter.iter().filter(|(path, _)| path.starts_with("levels/")).for_each(|(path, _)| files.remove(path));
    let manifest = json!({ "name": name, "nights": nights, "carry": ["money"] });
    files.insert("pack.json", manifest.to_string().into_bytes());
    for night in nights {
        files.insert(&format!("levels/{night}.json"), yard(1, json!({ "name": night })).source.level.text.into_bytes());
    }
    files
}

pub fn tide() -> PackFiles {
    pack("Tide", &["ebb", "flow"])
}

/// The same with one file's text changed.
pub fn edited(mut files: PackFiles, path: &str, from: &str, to: &str) -> PackFiles {
    let text = str::from_utf8(files.get(path).unwrap()).unwrap().replace(from, to);
    files.insert(path, text.into_bytes());
    files
}

pub fn write_folder(files: &PackFiles, folder: &Path) {
    for (path, bytes) in files.iter() {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

impl Harness {
    pub fn with_pack(files: &PackFiles) -> Self {
        let mut game = Self::on_title();
        game.drop_file(files.to_zip());
        game
    }

    /// From the list of its pack's nights.
    pub fn begin(&mut self, night: &str) {
        self.click(night);
        self.click("Begin");
    }

    pub fn win(&mut self) {
        self.key(KeyCode::C);
        self.wait_for("results");
    }

    /// The titles of the packs that do not come with the game.
    pub fn installed(&mut self) -> Vec<String> {
        let listings = self.app().save.packs.list().into_iter().filter(|listing| !listing.is_built_in);
        listings.map(|listing| listing.id.title(&listing.name).to_owned()).collect()
    }

    /// The names of the packs whose pictures the world has, and the screen on top.
    pub fn pictures(&mut self) -> [String; 2] {
        self.settle();
        self.app()
            .ticker
            .view
            .packs
            .each_ref()
            .map(|pack| pack.as_ref().map_or(String::new(), |it| it.manifest.name.clone()))
    }
}
