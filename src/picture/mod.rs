//! Boards as pictures: text for a terminal, and SVG for a page or a notebook.
//!
//! ```
//! use outflank::picture::{Axes, Diagram};
//!
//! let diagram = Diagram::new(&outflank::init()).axes(Axes::Tournament).mark([(4, 5)]);
//! assert!(diagram.to_string().contains("4 . . .[O]X . . ."));
//! assert!(diagram.svg().starts_with("<svg"));
//! ```

mod axes;
#[cfg(feature = "playground")]
pub(crate) mod calls;
mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod explanation;
#[cfg(feature = "playground")]
pub(crate) mod slides;
mod svg;

pub use crate::playground::embed::of_game as page;
pub use axes::Axes;
pub use diagram::Diagram;
#[cfg(feature = "playground")]
pub(crate) use diagram::arrow;
#[cfg(feature = "testing")]
pub(crate) use diagram::{heading, side_by_side};
#[cfg(feature = "cli")]
pub(crate) use svg::sheet;
