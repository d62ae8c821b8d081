//! Runs a script's statements, one at a time.

use std::collections::HashMap;

use super::syntax::{Expression, Form, MAX_DEPTH, Statement};
use super::value::Value;
use super::{ScriptError, Step};
use crate::call::{Call, Function};
use crate::init;
use crate::plain::excerpt;

/// The most parts that one value may have. A full board has 323; names could double a value on
/// every line.
const MAX_SIZE: usize = 10_000;

/// The names bound so far. `None` marks one whose statement failed.
pub(super) struct Scope<'a>(HashMap<&'a str, Option<Value>>);

impl<'a> Scope<'a> {
    pub fn new() -> Scope<'a> {
        Scope(HashMap::from([
            ("init", Some(Value::of_state(&init()))),
            ("true", Some(Value::Bool(true))),
            ("false", Some(Value::Bool(false))),
            ("nil", Some(Value::List([].into()))),
        ]))
    }

    pub fn run(&mut self, statement: &Statement<'a>) -> Step {
        let mut calls = Vec::new();
        let it = Expression { first: statement.expression.first, form: Form::Name("it") };
        let pattern = statement.pattern.as_ref().unwrap_or(&it);
        let mut bound = Vec::new();
        let outcome = (self.value(&statement.expression, &mut calls))
            .and_then(|value| destructure(pattern, value, &mut bound));
        if outcome.is_ok() {
            self.0.extend(bound.iter().map(|(name, value)| (*name, Some(value.clone()))));
        } else {
            self.forget(pattern);
        }
        let shown = |(name, value): (&str, Value)| (name.to_owned(), value.to_string());
        let bindings = outcome.map(|()| bound.into_iter().map(shown).collect());
        Step { line: statement.line, source: statement.source.to_owned(), calls, bindings }
    }

    fn forget(&mut self, pattern: &Expression<'a>) {
        match &pattern.form {
            Form::Name(name) => drop(self.0.insert(name, None)),
            Form::Tuple(parts) => parts.iter().for_each(|part| self.forget(part)),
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
        match (self.0.get(name), Function::named(&name.to_lowercase().replace('_', ""))) {
            (Some(Some(value)), _) => Ok(value.clone()),
            (Some(None), _) => Err(format!("`{}` has no value, as its `val` failed", quoted())),
            (None, Some(meant)) => Err(format!("`{}` is not defined: try `{meant}`", quoted())),
            (None, None) => Err(format!(
                "`{}` is not defined: it is neither a name bound by `val` nor one of {}",
                quoted(),
                Function::ALL.map(Function::name).join(", ")
            )),
        }
    }
}

fn destructure<'a>(
    pattern: &Expression<'a>,
    value: Value,
    bound: &mut Vec<(&'a str, Value)>,
) -> Result<(), ScriptError> {
    match (&pattern.form, &value) {
        (Form::Name("_"), _) => {}
        (Form::Name(word @ ("true" | "false" | "nil")), _) => {
            if value.to_string() != word.replace("nil", "[]") {
                return Err(mismatch(pattern, &value));
            }
        }
        (Form::Name(name), _) => bound.push((name, value)),
        (Form::Int(wanted), Value::Int(found)) if wanted == found => {}
        (Form::Tuple(parts), Value::Tuple(values)) | (Form::List(parts), Value::List(values))
            if parts.len() == values.len() =>
        {
            for (part, value) in parts.iter().zip(values.iter()) {
                destructure(part, value.clone(), bound)?;
            }
        }
        _ => return Err(mismatch(pattern, &value)),
    }
    Ok(())
}

fn mismatch(pattern: &Expression, value: &Value) -> ScriptError {
    let found = excerpt(&value.to_string(), 60);
    ScriptError::at(pattern.first, format!("this pattern does not match {found}"))
}
