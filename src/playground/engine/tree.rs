//! The whole tree of a small minimax search, marked with what alpha-beta would cut from it.
//!
//! A value is the lead in discs of the player who moves first, so that player takes the greatest,
//! and the other the least. `search::alphabeta` makes the same cuts.

use serde::Serialize;

use crate::game::{Score, is_blocked, is_finished, outcomes};
use crate::picture::Axes;
use crate::{Color, State};

/// A deeper tree is too large to read.
const MAX_DEPTH: u32 = 3;

#[derive(Serialize)]
pub struct Tree {
    pub summary: String,
    pub root: Node,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    /// The turn that leads here.
    name: String,
    pub value: i32,
    /// Whether the value above is this one's.
    is_best: bool,
    /// Whether alpha-beta never comes here.
    is_cut: bool,
    /// Where the value comes from, and why any turns from here are cut.
    why: String,
    children: Vec<Node>,
}

/// The first player is already sure of `alpha` elsewhere, and the other of holding them to `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

struct Search {
    first: Color,
    axes: Axes,
}

pub fn search(state: &State, depth: u32, axes: Axes) -> Tree {
    let search = Search { first: state.player(), axes };
    let window = Window { alpha: -i32::MAX, beta: i32::MAX };
    let root = search.node("Now".to_owned(), state, depth.clamp(1, MAX_DEPTH), Some(window));
    let summary = format!(
        "A value is {}'s lead in discs, as minimax finds it with no cuts. Positions scored: {} by minimax, and {} by alpha-beta. \
         Both find {}.",
        search.first,
        root.leaves().len(),
        root.leaves_not_cut(),
        signed(root.value)
    );
    Tree { summary, root }
}

impl Search {
    fn lead(&self, Score { black, white }: Score) -> i32 {
        (white as i32 - black as i32) * self.first as i32
    }

    /// There is no window in a part of the tree that is cut.
    fn node(&self, name: String, state: &State, depth: u32, mut window: Option<Window>) -> Node {
        let (is_cut, score, player) = (window.is_none(), Score::of(state), state.player());
        let leaf = |value, why| Node {
            name: name.clone(),
            value,
            is_best: false,
            is_cut,
            why,
            children: Vec::new(),
        };
        if depth == 0 {
            return leaf(self.lead(score), format!("Black {}, White {}", score.black, score.white));
        }
        if is_finished(state) {
            let why = "the game is over, and the winner has the empty squares".to_owned();
            return leaf(self.lead(score.official()), why);
        }
        let is_first = player == self.first;
        let mut why = format!("{player} takes the {}", if is_first { "greatest" } else { "least" });
        let (turns, mut children) = (self.turns(state, depth), Vec::new());
        let count = turns.len();
        for (name, next, depth) in turns {
            let child = self.node(name, &next, depth, window);
            if let Some(Window { alpha, beta }) = &mut window {
                match is_first {
                    true => *alpha = child.value.max(*alpha),
                    false => *beta = child.value.min(*beta),
                }
                if alpha >= beta {
                    if children.len() + 1 < count {
                        why += &cut(player, child.value, if is_first { *beta } else { *alpha });
                    }
                    window = None;
                }
            }
            children.push(child);
        }
        let sign = if is_first { 1 } else { -1 };
        let best = children.iter_mut().rev().max_by_key(|child| sign * child.value);
        let value = best.map_or(0, |best| {
            best.is_best = true;
            best.value
        });
        Node { name, value, is_best: false, is_cut, why, children }
    }

    /// Each turn's name, its state, and the depth that is left. A pass uses none.
    fn turns(&self, state: &State, depth: u32) -> Vec<(String, State, u32)> {
        let player = state.player();
        if is_blocked(state) {
            return vec![(format!("{player} passes"), state.pass(), depth)];
        }
        let name = |at| format!("{player} {}", self.axes.name(at));
        outcomes(state).map(|(at, next)| (name(at), next, depth - 1)).collect()
    }
}

/// With its sign, unless it is 0.
pub fn signed(number: i32) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}

fn cut(player: Color, found: i32, elsewhere: i32) -> String {
    let (found, elsewhere) = (signed(found), signed(elsewhere));
    format!(
        ". Alpha-beta stops once {player} has found {found} here: {} is sure of {elsewhere} \
         elsewhere, and gains nothing by coming here",
        player.opponent()
    )
}

impl Node {
    /// The positions that minimax scores.
    pub fn leaves(&self) -> Vec<&Node> {
        match &self.children[..] {
            [] => vec![self],
            children => children.iter().flat_map(Node::leaves).collect(),
        }
    }

    /// How many of those alpha-beta scores.
    pub fn leaves_not_cut(&self) -> usize {
        self.leaves().into_iter().filter(|leaf| !leaf.is_cut).count()
    }
}
