//! Boards as pictures: text for a terminal, and SVG for a page or a notebook.
//!
//! ```
//! use outflank::picture::{Axes, Diagram};
//!
//! let diagram = Diagram::new(&outflank::init()).axes(Axes::Tournament).mark([(4, 5)]);
//! assert!(diagram.to_string().contains("4 . . .[O]X . . ."));
//! assert!(diagram.svg().starts_with("<svg"));
//! ```

mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod explanation;
mod page;
mod svg;

#[cfg(feature = "cli")]
pub(crate) use diagram::names;
pub use diagram::{Axes, Diagram};
#[cfg(feature = "testing")]
pub(crate) use diagram::{heading, side_by_side};
pub use page::page;
