//! The marking desk: a page in the browser, where a person adds their marks to a graded class.
//!
//! `server` takes the page's requests to `session`, which answers from `graded`. What the marker
//! does goes through `review::edits` into the store's journal. `publisher` then brings the reports up to
//! date. Neither intake nor any student's code is run here.

mod disguise;
mod graded;
mod highlight;
mod launcher;
mod merge;
mod publisher;
mod queue;
mod server;
mod session;
mod view;

pub use launcher::open_browser;
pub use merge::{Merged, merge};
pub use publisher::Publisher;
pub use server::serve;
pub use session::Session;
