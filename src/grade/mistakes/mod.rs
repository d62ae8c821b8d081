//! The catalogue of classic mistakes. One is named only if it explains every answer that the
//! student's code gave. The catalogue also tests the cases: every entry must be caught.

pub mod console;
mod functions;
mod walks;

pub use functions::explaining;
pub use walks::placed;

use crate::Direction;

/// A direction in words, which mean the same in both handouts' coordinates.
pub fn heading((dx, dy): Direction) -> &'static str {
    match (dx.signum(), dy.signum()) {
        (0, 1) => "upwards",
        (0, _) => "downwards",
        (1, 0) => "to the right",
        (1, 1) => "up and to the right",
        (1, _) => "down and to the right",
        (_, 0) => "to the left",
        (_, 1) => "up and to the left",
        _ => "down and to the left",
    }
}
