//! The designer's and the programmer's tools: the level editor, the profiler overlay and hot reload.

mod editor;
mod egui_host;
mod hot_reload;
mod level_watch;
mod pack_watch;
mod profiler;

pub use editor::{EDITOR_KEY, Editor, EditorRequest, Encodings, Exit, KeptWork, Opening, Surroundings, starter_level};
pub use egui_host::{EguiHost, docked_room};
pub use hot_reload::{HotReload, same_wave};
pub use profiler::{Inspected, Profiler, ProfilerRequest, graveyard_area};
