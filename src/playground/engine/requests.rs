//! What the page may ask about its scene.

use serde::Deserialize;
use serde_json::{Value, json};

use super::scene::{Scene, Shown};
use super::{tree, view};
use crate::game::Turn;
use crate::players;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// All that the page draws.
    View { scene: Scene },
    /// A computer's turn.
    Turn { scene: Scene, player: Computer, seed: u32 },
    /// The tree of a small search.
    Tree { scene: Scene, depth: u32 },
}

#[derive(Clone, Copy, Deserialize)]
enum Computer {
    #[serde(rename = "random")]
    Random,
    #[serde(rename = "mobility")]
    Mobility,
    #[serde(rename = "search:2")]
    ShortSearch,
    #[serde(rename = "search:6")]
    LongSearch,
}

/// The reply to a request, both in JSON. It has `ok` or `error`.
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| error.to_string());
    match request.and_then(obey) {
        Ok(answer) => json!({ "ok": answer }),
        Err(cause) => json!({ "error": cause }),
    }
    .to_string()
}

fn obey(request: Request) -> Result<Value, String> {
    Ok(match request {
        Request::View { scene } => view::of(&scene.shown()?, scene.language),
        Request::Turn { scene, player, seed } => json!(turn(&scene.shown()?, player, seed.into())),
        Request::Tree { scene, depth } => {
            let Shown { state, axes, .. } = scene.shown()?;
            json!(tree::search(&state, depth, axes))
        }
    })
}

fn turn(Shown { state, .. }: &Shown, player: Computer, seed: u64) -> Turn {
    match player {
        Computer::Random => players::random(seed)(state),
        Computer::Mobility => players::mobility(seed)(state),
        Computer::ShortSearch => players::search(2)(state),
        Computer::LongSearch => players::search(6)(state),
    }
}
