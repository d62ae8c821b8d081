//! A student's source: its language, tokens and definitions, and edits to them. Each is decided
//! here, once, for intake, examining, copies and the desk's colours. No text need compile.

mod edit;
pub mod imports;
mod joined;
mod language;
mod lexer;
mod nesting;
mod ocaml;
mod others;
mod outline;
mod perl;
mod python;
mod rust;
pub mod sml;
mod syntax;
mod uses;
mod work;

pub(crate) use crate::script::token::{Kind, Token};
pub use edit::{Change, Edit, EditKind, NEW_LINE, on_one_line, with_lines_of};
pub use joined::Joined;
pub use language::{Language, seemingly_defined, stem_and_extension};
pub use outline::Outline;
pub use syntax::{Definition, Form, Role, Syntax, bare};
pub use work::{SourceFile, Work};
