//! Whole frames of the app with no window: synthetic input goes in, and requests and the stack are checked.

mod accidents;
mod couch;
mod editor;
mod feats;
mod files;
mod great_rising;
mod harness;
mod hud;
mod menus;
mod pack_files;
mod packs;
mod phone;
mod play;
mod replay;
mod resuming;
mod rooms;
mod set_pieces;
mod settings;
mod shelf;
mod vigil;
