//! Writes a call in the language of the programmer whose functions are tested.

use std::fmt::Debug;

use super::cases::shuffled;
use crate::call::Call;
use crate::{Position, State};

#[derive(Clone, Copy, Default)]
pub enum Code {
    #[default]
    Rust,
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    Python,
}

impl Code {
    pub fn call(self, name: &str, call: &Call) -> String {
        let state = call.state().map(|state| self.state(state));
        let [at, direction] = [call.position(), call.direction()].map(|pair| pair.map(compact));
        let name = if matches!((self, name), (Code::Rust, "move")) { "r#move" } else { name };
        format!(
            "{name}({})",
            Vec::from_iter([at, state, direction].into_iter().flatten()).join(", ")
        )
    }

    /// As an argument.
    pub fn state(self, state: &State) -> String {
        match self {
            Code::Rust => format!("&State::new({}, {})?", state.player(), list(state.pieces())),
            Code::Python => format!("({}, {})", state.player() as i32, list(shuffled(state))),
        }
    }

    /// As an argument.
    pub fn moves(self, moves: &[Position]) -> String {
        match self {
            Code::Rust => format!("&{}", list(moves)),
            Code::Python => list(moves),
        }
    }
}

/// With spaces only between the items, so that a long one is wrapped there.
fn list(items: impl IntoIterator<Item = impl Debug>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(compact)).join(", "))
}

fn compact(item: impl Debug) -> String {
    format!("{item:?}").replace(' ', "")
}
