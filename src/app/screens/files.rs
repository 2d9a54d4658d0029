//! Picks a file on the desktop. A system's own dialog would need a library, and could not be worked with a gamepad.

use super::Request;
use crate::app::input::{Control, Input};
use crate::app::ui::theme::{BODY, BONE, LANTERN, MIST, NOTE};
use crate::app::ui::{Pager, Rect, Ui};
use crate::platform::{PadButton, usual_folders};
use crate::play::Replay;
use macroquad::input::KeyCode;
use std::path::{Path, PathBuf};
use std::{fs, io};

const EXTENSIONS: [&str; 3] = ["zip", "json", Replay::EXTENSION];
const ROW: f32 = 38.0;
const GAP: f32 = 4.0;
const BUTTON: f32 = 44.0;
/// The controls that turn the page back, and forward.
const TURNS: [(isize, [Control; 3]); 2] = [
    (-1, [Control::WheelUp, Control::Key(KeyCode::PageUp), Control::Pad(PadButton::LeftBumper)]),
    (1, [Control::WheelDown, Control::Key(KeyCode::PageDown), Control::Pad(PadButton::RightBumper)]),
];

pub struct FileBrowser {
    folder: PathBuf,
    /// Or why the folder cannot be read.
    entries: io::Result<Vec<Entry>>,
    shortcuts: Vec<(&'static str, PathBuf)>,
    pager: Pager,
    is_new: bool,
}

struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

impl FileBrowser {
    /// Without a folder, it starts in the first of the usual ones.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let shortcuts = usual_folders();
        let folder = folder.or_else(|| Some(shortcuts.first()?.1.clone())).unwrap_or_default();
        Self { entries: entries_of(&folder), folder, shortcuts, pager: Pager::default(), is_new: true }
    }

    pub fn show(&mut self, ui: &mut Ui, input: &Input) -> Option<Request> {
        ui.page("files", 0);
        ui.dim_background(0.55);
        let narrow = ui.is_narrow();
        let mut room = ui.dialog("Open a File", 1040.0, if narrow { 960.0 } else { 660.0 });
        let foot = room.cut_bottom(if narrow { 2.0 * BUTTON + 8.0 } else { BUTTON });
        room.cut_bottom(10.0);
        let mut head = room.cut_top(ROW);
        room.cut_top(10.0);
        let mut goal = ui.button(head.cut_left(90.0), "Up").then(|| self.folder.parent().map(Path::to_owned)).flatten();
        ui.text(head.pad(12.0, 0.0), &last_part(&self.folder, (head.w / 9.0) as usize), NOTE.sized(18.0));

        let (columns, rows) = (if narrow { 1 } else { 3 }, (((room.h + GAP) / (ROW + GAP)) as usize).max(1));
        let entries = self.entries.as_deref().unwrap_or_default();
        let shown = self.pager.fit(entries.len(), columns * rows);
        // The foot comes before the entries, so that focus stays there when a page has fewer.
        let count = 1 + self.shortcuts.len() + usize::from(self.pager.is_needed());
        let mut cells = foot.shared_by(count, if narrow { count.min(2) } else { 1 }, 8.0);
        for ((name, folder), cell) in self.shortcuts.iter().zip(&mut cells) {
            goal = goal.or(ui.button(cell, name).then(|| folder.clone()));
        }
        if let Some(cell) = self.pager.is_needed().then(|| cells.next()).flatten() {
            self.pager.show(ui, cell);
        }
        let cancels = cells.next().is_some_and(|cell| ui.button(cell, "Cancel")) || ui.wants_back();
        if let Some((way, _)) = TURNS.iter().find(|(_, controls)| controls.iter().any(|it| input.pressed.contains(it)))
        {
            self.pager.turn(*way);
        }

        match &self.entries {
            Err(error) => ui.paragraph(room, &format!("This folder cannot be read: {error}"), BODY.centred()),
            Ok(_) if entries.is_empty() => {
                ui.text(room, "No pack, level, replay or save is here.", BODY.centred().tinted(MIST))
            }
            Ok(_) => {}
        }
        if std::mem::take(&mut self.is_new) {
            ui.focus_next();
        }
        for (entry, cell) in entries[shown].iter().zip(room.grid(columns, rows, GAP)) {
            match entry.show(ui, cell) {
                true if entry.is_folder => goal = Some(entry.path.clone()),
                true => return Some(Request::OpenFile(entry.path.clone())),
                false => {}
            }
        }
        goal.map(Request::Browse).or(cancels.then_some(Request::Back))
    }
}

impl Entry {
    fn show(&self, ui: &mut Ui, rect: Rect) -> bool {
        let interaction = ui.focusable(rect, &self.name);
        ui.face(rect, interaction.lit);
        let mut room = rect.pad(10.0, 0.0);
        if self.is_folder {
            ui.arrowhead(room.cut_right(14.0).centre(), 6.0, MIST);
        }
        let color = if interaction.lit {
            LANTERN
        } else if self.is_folder {
            MIST
        } else {
            BONE
        };
        ui.text(room, &self.name, BODY.sized(19.0).tinted(color));
        interaction.activated
    }
}

/// The files that the game might open, and then the folders, each by name. What is hidden is left out.
fn entries_of(folder: &Path) -> io::Result<Vec<Entry>> {
    let entry = |path: PathBuf| {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let is_known = path.extension().is_some_and(|found| EXTENSIONS.iter().any(|it| found.eq_ignore_ascii_case(it)));
        let is_folder = path.is_dir();
        (!name.starts_with('.') && (is_folder || is_known)).then_some(Entry { name, path, is_folder })
    };
    // Nothing lies above the top of a drive, so the other drives are listed there.
    let drives = ('C'..='Z').filter(|_| cfg!(windows) && folder.parent().is_none());
    let drives = drives.map(|letter| PathBuf::from(format!("{letter}:\\"))).filter(|drive| drive != folder);
    let paths = fs::read_dir(folder)?.flatten().map(|found| found.path()).chain(drives);
    let mut entries: Vec<_> = paths.filter_map(entry).collect();
    entries.sort_by_cached_key(|entry| (entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}

/// The end of a path says more than its start.
fn last_part(path: &Path, characters: usize) -> String {
    let path = path.to_string_lossy();
    match path.char_indices().rev().nth(characters) {
        Some((start, _)) => format!("…{}", &path[start..]),
        None => path.into_owned(),
    }
}
