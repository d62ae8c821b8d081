//! The one interface through which the judge reaches the functions that it tests.

use anyhow::Result;

use super::evidence::Evidence;
use super::reply::Reply;
use crate::call::{Call, Function};

/// A student's six functions.
pub trait Implementation {
    /// The replies to these calls, in order, up to and including the first that halts.
    fn ask(&self, calls: &[&Call], repairs: &Repairs) -> Result<Vec<Reply>>;

    /// The functions in an order in which each can use only those before it.
    fn order(&self) -> Vec<Function>;

    /// Can a right definition be put in this one's place?
    fn can_repair(&self, function: Function) -> bool;

    /// How the student's language starts a negative number.
    fn minus(&self) -> &'static str;

    /// What the student can paste to make this call themselves.
    fn paste(&self, call: &Call) -> Evidence;
}

/// The functions that are replaced by right ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repairs {
    pub functions: Vec<Function>,
    /// What a repaired `emptysquare` says off the board. The student may rely on either.
    pub outside_is_empty: bool,
}
