//! Runs a script's statements, one at a time.

use std::collections::HashMap;

use super::step::{ScriptError, Step};
use super::syntax::{Expression, Form, MAX_DEPTH, Statement};
use super::value::Value;
use crate::call::Call;
use crate::init;
use crate::printable::excerpt;

/// The most parts that one value may have. A full board has 323; names could double a value on
/// every line.
const MAX_SIZE: usize = 10_000;

pub(crate) struct Scope {
    /// The names bound so far. `None` marks one whose statement failed.
    names: HashMap<String, Option<Value>>,
    /// At a prompt, a `val` that fails leaves the old value, as in ML. In a script, later statements
    /// would then give misleading answers, so the name loses its value.
    pub is_at_prompt: bool,
}

impl Scope {
    pub fn new() -> Scope {
        let given = [
            ("init", Value::of_state(&init())),
            ("true", Value::Bool(true)),
            ("false", Value::Bool(false)),
            ("nil", Value::List([].into())),
        ];
        let names = given.into_iter().map(|(name, value)| (name.to_owned(), Some(value))).collect();
        Scope { names, is_at_prompt: false }
    }

    pub(super) fn run(&mut self, statement: &Statement) -> Step {
        let mut calls = Vec::new();
        let it = Expression { first: statement.expression.first, form: Form::Name("it") };
        let pattern = statement.pattern.as_ref().unwrap_or(&it);
        let mut bound = Vec::new();
        let outcome = (self.value(&statement.expression, &mut calls)).and_then(|value| {
            let cause =
                || format!("this pattern does not match {}", excerpt(&value.to_string(), 800));
            matches(pattern, &value, &mut bound)
                .then_some(())
                .ok_or_else(|| ScriptError::at(pattern.first, cause()))
        });
        if outcome.is_ok() {
            self.names
                .extend(bound.iter().map(|(name, value)| (name.to_string(), Some(value.clone()))));
        } else {
            bound.clear();
            if !self.is_at_prompt {
                self.forget(pattern);
            }
        }
        let states = bound.iter().filter_map(|(_, value)| value.state().ok()).collect();
        let shown = |(name, value): (&str, Value)| (name.to_owned(), value.to_string());
        let bindings = outcome.map(|()| bound.into_iter().map(shown).collect());
        Step {
            line: statement.line,
            source: statement.source.to_owned(),
            is_bare: statement.pattern.is_none(),
            calls,
            states,
            bindings,
        }
    }

    fn forget(&mut self, pattern: &Expression) {
        match &pattern.form {
            Form::Name("true" | "false" | "nil") => {}
            Form::Name(name) => drop(self.names.insert(name.to_string(), None)),
            Form::Tuple(parts) | Form::List(parts) => {
                parts.iter().for_each(|part| self.forget(part))
            }
            _ => {}
        }
    }

    fn value(&self, expression: &Expression, calls: &mut Vec<Call>) -> Result<Value, ScriptError> {
        let fail = |cause| ScriptError::at(expression.first, cause);
        let mut values = |items: &[Expression]| {
            let (mut values, mut size) = (Vec::new(), 1);
            for item in items {
                let value = self.value(item, calls)?;
                let (more, depth) = value.size_and_depth();
                size += more;
                if size > MAX_SIZE || depth >= MAX_DEPTH {
                    let limits = format!("{MAX_SIZE} parts or {MAX_DEPTH} levels");
                    return Err(fail(format!("this value has over {limits}")));
                }
                values.push(value);
            }
            Ok(values)
        };
        match &expression.form {
            Form::Int(number) => Ok(Value::Int(*number)),
            Form::Name(name) => self.named(name).map_err(fail),
            Form::Tuple(items) => Ok(Value::Tuple(values(items)?.into())),
            Form::List(items) => Ok(Value::List(values(items)?.into())),
            Form::Sequence(items) => Ok(values(items)?.pop().unwrap_or(Value::tuple([]))),
            Form::Call(function, argument) => {
                let refused = |cause| fail(format!("{function}: {cause}"));
                let call = self.value(argument, calls)?.given_to(*function).map_err(refused)?;
                let answer = call.answer();
                calls.push(call);
                Ok(Value::of_answer(&answer.map_err(|error| refused(error.to_string()))?))
            }
        }
    }

    fn named(&self, name: &str) -> Result<Value, String> {
        let quoted = || excerpt(name, 40);
        match self.names.get(name) {
            Some(Some(value)) => Ok(value.clone()),
            Some(None) => Err(format!("`{}` has no value, as its `val` failed", quoted())),
            None => Err(format!("`{}` is not defined: no `val` above binds it", quoted())),
        }
    }
}

fn matches<'a>(pattern: &Expression<'a>, value: &Value, bound: &mut Vec<(&'a str, Value)>) -> bool {
    match (&pattern.form, value) {
        (Form::Name("_"), _) => true,
        (Form::Name(word @ ("true" | "false" | "nil")), _) => {
            value.to_string() == word.replace("nil", "[]")
        }
        (Form::Name(name), _) => {
            bound.push((name, value.clone()));
            true
        }
        (Form::Int(wanted), Value::Int(found)) => wanted == found,
        (Form::Tuple(parts), Value::Tuple(values)) | (Form::List(parts), Value::List(values)) => {
            let mut pairs = (Vec::from_iter(parts), Vec::from_iter(values.iter()));
            // The order of pieces has no meaning.
            if matches!(value, Value::List(_)) && parts.iter().all(|part| square_of(part).is_some())
            {
                pairs.0.sort_by_key(|part| square_of(part));
                pairs.1.sort();
            }
            parts.len() == values.len()
                && pairs.0.into_iter().zip(pairs.1).all(|(part, value)| matches(part, value, bound))
        }
        _ => false,
    }
}

/// The position in a pattern such as `((3,5),c)`.
fn square_of(piece: &Expression) -> Option<(i32, i32)> {
    let Form::Tuple(parts) = &piece.form else { return None };
    let Form::Tuple(position) = &parts.first()?.form else { return None };
    match (&position.first()?.form, &position.get(1)?.form) {
        (&Form::Int(x), &Form::Int(y)) => Some((x, y)),
        _ => None,
    }
}
