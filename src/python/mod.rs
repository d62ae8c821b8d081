//! The native half of the Python module. The files in `outflank/` give it its public shape.

mod boards;
mod game;
mod rules;
mod search;
mod testing;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::boards::{apply, canonical, from_bits, inverse, parse, to_bits, transformed};
    #[pymodule_export]
    use super::game::{Game, Records, from_line, to_line};
    #[pymodule_export]
    use super::rules::{
        action, checked, color, emptysquare, flanks, flips, init, legal_moves, legalpos, place,
        show, svg, winner,
    };
    #[pymodule_export]
    use super::search::{best, best_within, evaluate, look_ahead, mobility, random, solve};
    #[pymodule_export]
    use super::testing::{check, key_from_script};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const DISC: i32 = crate::search::DISC;

    /// Runs the `outflank` command, and gives its exit status.
    #[pyfunction]
    #[pyo3(pass_module)]
    fn main(module: &Bound<PyModule>, arguments: Vec<OsString>) -> PyResult<u8> {
        crate::program::set_library(module.filename()?.extract()?);
        let words = [OsString::from("outflank")].into_iter().chain(arguments);
        Ok(module.py().detach(|| crate::cli::run(words)))
    }
}
