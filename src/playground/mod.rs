//! `playground.html`: one page on which to play, paint, paste and ask why. It is not public API.
//!
//! The page in `page/` knows no rule of Othello. It sends its *scene* to `engine`, which runs in
//! the browser as WebAssembly, and draws what comes back. `build` makes that module from this
//! crate, and keeps it in `module.base64`, so that only a maintainer needs the tools for it.

// Without the command, only `picture::page` uses these two.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod embed;
#[cfg(feature = "playground")]
pub mod engine;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod language;
