//! Alpha-beta on the bitboard, a little deeper each time, trying the likeliest moves first.

use super::endgame::{Endgame, FEW};
use super::evaluation::evaluate;
use super::table::{EXACT, Table};
use super::value::{Choice, DISC, INFINITY};
use crate::fast::bitboard::{Bitboard, CORNERS, Kernel, bits, position};
use crate::game::Turn;

/// The square of a pass.
pub const NO_MOVE: u32 = 64;

pub struct Search<'a, K> {
    pub kernel: K,
    pub table: Table,
    pub nodes: u64,
    weights: &'a [u8],
    stop: &'a mut dyn FnMut(u64) -> bool,
    next_look: u64,
}

/// A value with the move that reaches it. It is `None` once the search has been told to stop.
pub type Found = Option<(i32, u32)>;

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(
        kernel: K,
        weights: &'a [u8],
        stop: &'a mut dyn FnMut(u64) -> bool,
    ) -> Search<'a, K> {
        Search { kernel, table: Table::default(), nodes: 0, weights, stop, next_look: 1000 }
    }

    /// Iterative deepening: each search leaves its best moves in the table, to be tried first by
    /// the next. That saves more than the shallow searches cost.
    pub fn deepen(&mut self, board: Bitboard, most: u32) -> Choice {
        let empties = board.empty().count_ones();
        let (mut found, mut reached) = ((0, NO_MOVE), 0);
        for depth in 1..=most.min(empties).max(1) {
            let room = self.make_room(self.nodes.max(1).ilog2() + 1);
            let Some(deeper) =
                room.and_then(|()| self.search(board, depth as u8, -INFINITY, INFINITY))
            else {
                break;
            };
            (found, reached) = (deeper, depth);
        }
        self.choice(found, reached >= empties || self.is_over(board))
    }

    /// Solving costs about as much as searching to within 10 moves of the end.
    pub fn deepen_and_solve(&mut self, board: Bitboard) -> Choice {
        let guess = self.deepen(board, board.empty().count_ones().saturating_sub(10));
        let exact = if (self.stop)(self.nodes) { None } else { self.solve(board) };
        exact.unwrap_or(Choice { nodes: self.nodes, ..guess })
    }

    pub fn solve(&mut self, board: Bitboard) -> Option<Choice> {
        self.make_room((board.empty().count_ones() * 3 / 2).saturating_sub(9))?;
        let found = self.search(board, EXACT, -INFINITY, INFINITY)?;
        Some(self.choice(found, true))
    }

    fn is_over(&self, board: Bitboard) -> bool {
        self.kernel.moves(board) == 0 && self.kernel.moves(board.pass()) == 0
    }

    fn make_room(&mut self, bits: u32) -> Option<()> {
        self.table.grow(bits, || (self.stop)(self.nodes))
    }

    fn choice(&self, (value, square): (i32, u32), exact: bool) -> Choice {
        let turn = if square == NO_MOVE { Turn::Pass } else { Turn::Move(position(square)) };
        Choice { turn, value, exact, nodes: self.nodes }
    }

    /// The value `depth` moves ahead, or at the end of the game if `depth` is [`EXACT`]. A value
    /// outside `alpha..beta` is only a bound.
    fn search(&mut self, board: Bitboard, depth: u8, alpha: i32, beta: i32) -> Found {
        self.kernel.run(
            #[inline(always)]
            || {
                self.visit()?;
                let moves = self.kernel.moves(board);
                if moves == 0 {
                    let over = self.kernel.moves(board.pass()) == 0;
                    let value = if over {
                        board.result() * DISC
                    } else {
                        -self.search(board.pass(), depth, -beta, -alpha)?.0
                    };
                    return Some((value, NO_MOVE));
                }
                if depth == 1 {
                    return Some(self.last_move(board, moves, beta));
                }
                let known = self.table.get(board);
                if let Some(entry) = known.filter(|entry| entry.depth == depth) {
                    let (lower, upper) = (i32::from(entry.lower), i32::from(entry.upper));
                    if lower >= beta || upper <= alpha || lower == upper {
                        return Some((
                            if upper <= alpha { upper } else { lower },
                            entry.best.into(),
                        ));
                    }
                }
                let found = self.try_moves(
                    board,
                    moves,
                    known.map(|entry| entry.best.into()),
                    depth,
                    alpha,
                    beta,
                )?;
                self.table.put(board, depth, (alpha, beta), found);
                Some(found)
            },
        )
    }

    /// Principal variation search: after the first move, it only asks whether each other is better,
    /// which a window with no width answers quickly, and searches again the few that are.
    #[inline(always)]
    fn try_moves(
        &mut self,
        board: Bitboard,
        moves: u64,
        hint: Option<u32>,
        depth: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Found {
        let mut queue = [0; 64];
        let queue = &mut queue[..moves.count_ones() as usize];
        for (slot, square) in queue.iter_mut().zip(bits(moves)) {
            let cost = if Some(square) == hint {
                i32::MIN >> 8
            } else {
                self.cost(self.kernel.play(board, square), depth)?
            };
            *slot = cost << 8 | square as i32;
        }
        let mut best = (-INFINITY, NO_MOVE);
        for tried in 0..queue.len() {
            // Most searches stop after a move or two, so the queue is never wholly sorted.
            let cheapest = (tried..queue.len()).min_by_key(|&n| queue[n])?;
            queue.swap(tried, cheapest);
            let square = queue[tried] as u32 & 63;
            let next = self.kernel.play(board, square);
            let mut value =
                -self.reply(next, depth, if tried == 0 { -beta } else { -alpha - 1 }, -alpha)?;
            if tried > 0 && alpha < value && value < beta {
                value = -self.reply(next, depth, -beta, -alpha)?;
            }
            if value > best.0 {
                (best, alpha) = ((value, square), alpha.max(value));
            }
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn reply(&mut self, next: Bitboard, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        match depth {
            EXACT if next.empty().count_ones() <= FEW => {
                let mut endgame = Endgame { kernel: self.kernel, nodes: 0 };
                let value = endgame.finish(next, alpha, beta);
                self.nodes += endgame.nodes;
                Some(value)
            }
            EXACT => Some(self.search(next, EXACT, alpha, beta)?.0),
            _ => Some(self.search(next, depth - 1, alpha, beta)?.0),
        }
    }

    /// How unpromising a move is that leads to `next`. Leaving few replies makes a tree narrow;
    /// the larger the tree below, the more it pays to look at how good the move is, too.
    #[inline(always)]
    fn cost(&mut self, next: Bitboard, depth: u8) -> Option<i32> {
        let replies = self.kernel.moves(next);
        let width = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
        let (value, breadth) = match (depth, next.empty().count_ones()) {
            (EXACT, ..10) | (2, _) => (0, 1),
            (EXACT, ..15) => (evaluate(self.kernel, next, self.weights), 4 * DISC),
            (EXACT, empties) => {
                (self.search(next, (empties as u8 - 13) / 2, -INFINITY, INFINITY)?.0, 2 * DISC)
            }
            _ => (evaluate(self.kernel, next, self.weights), DISC / 2),
        };
        Some(value + breadth * width)
    }

    /// One move from the horizon, ordering would cost as much as it saves.
    #[inline(always)]
    fn last_move(&mut self, board: Bitboard, moves: u64, beta: i32) -> (i32, u32) {
        let mut best = (-INFINITY, NO_MOVE);
        for square in bits(moves) {
            self.nodes += 1;
            best = best.max((
                -evaluate(self.kernel, self.kernel.play(board, square), self.weights),
                square,
            ));
            if best.0 >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn visit(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            if (self.stop)(self.nodes) {
                return None;
            }
            self.next_look = self.nodes + 1000;
        }
        Some(())
    }
}
