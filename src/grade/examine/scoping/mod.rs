//! Marks the Perl handout's credit-card programs by what they print.

mod c;
mod declarations;
mod output;
mod perl;
mod remarks;

pub use c::{examine_c, usual_headers};
pub use perl::examine_perl;
