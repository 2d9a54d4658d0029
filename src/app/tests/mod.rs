//! Whole frames of the app with no window: synthetic input goes in, and requests and the stack are checked.

mod editor;
mod harness;
mod hud;
mod menus;
mod play;
mod replay;
mod settings;
