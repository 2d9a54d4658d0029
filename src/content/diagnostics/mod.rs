//! Mistakes in a file: collected in a [`Report`] while it loads, and then shown as [`Diagnostics`].

mod diagnostic;
mod escape;
#[cfg(not(target_arch = "wasm32"))]
mod excerpt;
mod report;
mod span;
mod suggest;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use escape::{printable, quote};
pub use report::{Report, Severity};
pub use span::Span;
pub use suggest::{nearest, suggestion};
