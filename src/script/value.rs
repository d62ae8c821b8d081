//! The values of a script, and their conversion to and from the library's types.

use std::fmt;
use std::rc::Rc;

use crate::call::{Answer, Call, Function, ml};
use crate::printable::excerpt;
use crate::{Color, State};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Int(i32),
    Bool(bool),
    Tuple(Rc<[Value]>),
    List(Rc<[Value]>),
}

impl Value {
    pub fn tuple<const N: usize>(items: [Value; N]) -> Value {
        Value::Tuple(items.into())
    }

    pub fn of_state(state: &State) -> Value {
        let piece = |((x, y), color): crate::Piece| {
            Value::tuple([Value::tuple([Value::Int(x), Value::Int(y)]), Value::Int(color as i32)])
        };
        let pieces = Value::List(state.pieces().map(piece).collect());
        Value::tuple([Value::Int(state.player() as i32), pieces])
    }

    /// What the ML function returns: `show` prints its text and returns `()`.
    pub fn of_answer(answer: &Answer) -> Value {
        match answer {
            Answer::Bool(truth) => Value::Bool(*truth),
            Answer::Int(number) => Value::Int(*number),
            Answer::State(state) => Value::of_state(state),
            Answer::Text(_) => Value::tuple([]),
        }
    }

    /// The number of its parts, itself included, and how deeply they nest.
    pub fn size_and_depth(&self) -> (usize, usize) {
        match self {
            Value::Int(_) | Value::Bool(_) => (1, 0),
            Value::Tuple(items) | Value::List(items) => (items.iter().map(Value::size_and_depth))
                .fold((1, 1), |(size, depth), (more, below)| (size + more, depth.max(below + 1))),
        }
    }

    /// The call of `function` with this value as its argument.
    pub fn given_to(&self, function: Function) -> Result<Call, String> {
        let position = |value: &Value| value.pair("a position such as (3,5)");
        match (function, self.parts()) {
            (Function::LegalPos, _) => Ok(Call::LegalPos(position(self)?)),
            (
                Function::Color | Function::EmptySquare | Function::Move,
                [Value::Int(_), Value::Int(_)],
            ) => Err(format!("expected a position and a state, found only the position {self}")),
            (Function::Color, [at, state]) => Ok(Call::Color(position(at)?, state.state()?)),
            (Function::EmptySquare, [at, state]) => {
                Ok(Call::EmptySquare(position(at)?, state.state()?))
            }
            (Function::Flanks, [at, state, direction]) => {
                let (at, state) = (position(at)?, state.state()?);
                Ok(Call::Flanks(at, state, direction.pair("a direction such as (1,0)")?))
            }
            (Function::Move, [at, state]) => Ok(Call::Move(position(at)?, state.state()?)),
            (Function::Show, _) => Ok(Call::Show(self.state()?)),
            _ => Err(self.is_not(&format!("the arguments of {}", function.signature()))),
        }
    }

    fn parts(&self) -> &[Value] {
        match self {
            Value::Tuple(parts) => parts,
            _ => &[],
        }
    }

    fn pair(&self, wanted: &str) -> Result<(i32, i32), String> {
        match self.parts() {
            &[Value::Int(a), Value::Int(b)] => Ok((a, b)),
            _ => Err(self.is_not(wanted)),
        }
    }

    fn color(&self) -> Result<Color, String> {
        match *self {
            Value::Int(number) => Color::try_from(number).ok(),
            _ => None,
        }
        .ok_or_else(|| self.is_not("a colour, ~1 or 1"))
    }

    pub fn state(&self) -> Result<State, String> {
        let [player, Value::List(pieces)] = self.parts() else {
            return Err(self.is_not("a state such as (~1,[((4,4),1)])"));
        };
        let piece = |value: &Value| match value.parts() {
            [at, color] => Ok((at.pair("a position such as (4,4)")?, color.color()?)),
            _ => Err(value.is_not("a piece such as ((4,4),1)")),
        };
        let pieces = pieces.iter().map(piece).collect::<Result<Vec<_>, String>>()?;
        State::new(player.color()?, pieces).map_err(|error| error.to_string())
    }

    fn is_not(&self, wanted: &str) -> String {
        format!("expected {wanted}, found {}", excerpt(&self.to_string(), 60))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |items: &[Value]| Vec::from_iter(items.iter().map(Value::to_string)).join(",");
        match self {
            Value::Int(number) => f.write_str(&ml::int(*number)),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Tuple(items) => write!(f, "({})", joined(items)),
            Value::List(items) => write!(f, "[{}]", joined(items)),
        }
    }
}
