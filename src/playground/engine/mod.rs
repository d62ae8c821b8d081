//! What runs inside the page: from a scene to every square and sentence that is drawn.

#[cfg(target_arch = "wasm32")]
mod exports;
mod pasted;
pub(crate) mod reading;
mod requests;
mod scene;
mod test_case;
#[cfg(test)]
mod tests;
mod tree;
mod view;

pub use requests::answer;
