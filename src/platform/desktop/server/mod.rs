//! A relay on a port, which also serves the page. One thread does it all, and wakes sixty times a second.

#[cfg(test)]
mod benchmark;
mod hosting;
mod peer;
mod request;
mod site;
mod switch;

pub use hosting::{Hosting, Server};
