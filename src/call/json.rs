//! Calls and answers spelt in JSON: the protocol of `outflank call` and of `grade --command`.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Answer, Call, Function};
use crate::game::{Game, Passing, legal_moves};
use crate::printable::excerpt;
use crate::{State, init};

pub fn request(call: &Call) -> Value {
    let mut request = json!({ "fn": call.function().name() });
    let arguments = [
        ("position", json!(call.position())),
        ("state", json!(call.state())),
        ("direction", json!(call.direction())),
    ];
    for (name, value) in arguments.into_iter().filter(|(_, value)| !value.is_null()) {
        request[name] = value;
    }
    request
}

/// The reply to one line: `ok` or `error`, and the request's `id` if it has one.
pub fn reply(line: &str) -> Value {
    let request =
        serde_json::from_str::<Value>(line).map_err(|error| format!("this is not JSON: {error}"));
    let mut reply = match request.as_ref().map_err(String::clone).and_then(answer) {
        Ok(answer) => json!({ "ok": answer }),
        Err(cause) => json!({ "error": cause }),
    };
    if let Some(id) = request.ok().and_then(|request| request.get("id").cloned()) {
        reply["id"] = id;
    }
    reply
}

fn argument<T: DeserializeOwned>(request: &Value, name: &str, example: &str) -> Result<T, String> {
    let value = request.get(name).ok_or(format!("`{name}` is missing; it looks like {example}"))?;
    T::deserialize(value).map_err(|error| {
        format!("`{name}`: {}; it looks like {example}", excerpt(&error.to_string(), 100))
    })
}

fn state(request: &Value) -> Result<State, String> {
    argument(request, "state", "[-1,[[[4,4],-1],[[4,5],1]]]")
}

/// The call of `function` with the request's arguments.
pub fn call(function: Function, request: &Value) -> Result<Call, String> {
    let position = || argument(request, "position", "[3,5]");
    let state = || state(request);
    Ok(match function {
        Function::LegalPos => Call::LegalPos(position()?),
        Function::Color => Call::Color(position()?, state()?),
        Function::EmptySquare => Call::EmptySquare(position()?, state()?),
        Function::Flanks => {
            Call::Flanks(position()?, state()?, argument(request, "direction", "[1,0]")?)
        }
        Function::Move => Call::Move(position()?, state()?),
        Function::Show => Call::Show(state()?),
    })
}

fn answer(request: &Value) -> Result<Value, String> {
    let state = || state(request);
    let name: String = argument(request, "fn", "\"flanks\"")?;
    let call = match (Function::named(&name), name.as_str()) {
        (Some(function), _) => call(function, request)?,
        (_, "init") => return Ok(json!(init())),
        (_, "pass") => return Ok(json!(state()?.pass())),
        (_, "legal_moves") => return Ok(json!(Vec::from_iter(legal_moves(&state()?)))),
        (_, "result") => return Ok(result(&Game::starting_at(state()?, Passing::WhenBlocked))),
        _ => {
            let six = Function::ALL.map(Function::name).join(", ");
            return Err(format!(
                "`{}` is not one of {six}, init, pass, legal_moves, result",
                excerpt(&name, 40)
            ));
        }
    };
    Ok(match call.answer().map_err(|error| error.to_string())? {
        Answer::Bool(truth) => json!(truth),
        Answer::Int(number) => json!(number),
        Answer::State(state) => json!(state),
        Answer::Text(text) => json!(text),
    })
}

fn result(game: &Game) -> Value {
    let (score, finished) = (game.score(), game.is_over());
    let (winner, official) = (
        finished.then(|| score.winner().map_or(0, |side| side as i32)),
        finished.then(|| score.official()),
    );
    json!({
        "finished": finished,
        "black": score.black,
        "white": score.white,
        "winner": winner,
        "official": official,
    })
}
