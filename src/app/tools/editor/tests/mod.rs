//! The editor's pages, worked with a pointer and a keyboard and no window.

mod desk;
mod every_key;
mod forms;
mod kept_work;
mod packs;
