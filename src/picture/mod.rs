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
#[cfg(feature = "cli")]
mod calls;
mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod explanation;
mod page;
pub(crate) mod slides;
mod svg;

pub use axes::Axes;
pub use diagram::Diagram;
#[cfg(feature = "testing")]
pub(crate) use diagram::{heading, side_by_side};
pub use page::page;
#[cfg(feature = "cli")]
pub(crate) use {page::of_slides as page_of_slides, svg::sheet};
