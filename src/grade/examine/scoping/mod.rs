//! Marks the Perl handout's credit-card programs by what they print.

mod c;
mod declarations;
mod output;
mod perl;
mod remarks;

pub use c::examine_c;
pub use perl::examine_perl;
