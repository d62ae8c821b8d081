//! `playground.html`: one page on which to play, paint, paste and ask why. It is not public API.
//!
//! The page in `page/` knows no rule of Othello. It sends its *scene* to [`answer`], which runs in
//! the browser as WebAssembly, and draws what comes back. `build` makes that module from this
//! crate, and keeps it in `module.base64`, so that only a maintainer needs the tools for it.

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod embed;
#[cfg(all(feature = "playground", target_arch = "wasm32"))]
mod exports;
#[cfg(feature = "playground")]
mod pasted;
#[cfg(feature = "playground")]
pub(crate) mod reading;
#[cfg(feature = "playground")]
mod requests;
#[cfg(feature = "playground")]
mod scene;
#[cfg(feature = "playground")]
mod test_case;
#[cfg(all(test, feature = "playground"))]
mod tests;
#[cfg(feature = "playground")]
mod tree;
#[cfg(feature = "playground")]
mod view;

#[cfg(feature = "playground")]
pub use requests::answer;
