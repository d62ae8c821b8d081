//! The transposition table: what is known of boards that other orders of moves lead to again.

use crate::fast::bitboard::Bitboard;

/// The depth of a value that holds to the end of the game.
pub const EXACT: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// The whole board is kept, so that no two can be confused.
    pub board: Bitboard,
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best: u8,
}

pub struct Table(Vec<Entry>);

impl Default for Table {
    fn default() -> Table {
        Table(vec![Entry::default(); 64])
    }
}

impl Table {
    /// Makes room for `2^bits` entries, within 50 MB, and keeps what it knows. Clearing that much
    /// memory takes longer than a quick move may, so it gives up if `stop` says so.
    pub fn grow(&mut self, bits: u32, mut stop: impl FnMut() -> bool) -> Option<()> {
        const STEP: usize = 2048;
        let size = 1 << bits.min(21);
        if size <= self.0.len() {
            return Some(());
        }
        let mut larger = Table(Vec::with_capacity(size));
        while larger.0.len() < size {
            (!stop())
                .then(|| larger.0.resize(size.min(larger.0.len() + STEP), Entry::default()))?;
        }
        for entries in self.0.chunks(STEP) {
            (!stop()).then(|| {
                entries
                    .iter()
                    .filter(|entry| entry.depth > 0)
                    .for_each(|&entry| larger.insert(entry))
            })?;
        }
        *self = larger;
        Some(())
    }

    /// The first of the two slots where a board may be.
    #[inline(always)]
    fn slot(&self, board: Bitboard) -> usize {
        let mixed = (board.own.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31) ^ board.other)
            .wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (mixed >> (64 - self.0.len().ilog2())) as usize & !1
    }

    #[inline(always)]
    pub fn get(&self, board: Bitboard) -> Option<Entry> {
        self.0[self.slot(board)..][..2]
            .iter()
            .find(|entry| entry.board == board && entry.depth > 0)
            .copied()
    }

    /// A search within `alpha..beta` gives only a bound if its value is at or past either.
    #[inline(always)]
    pub fn put(
        &mut self,
        board: Bitboard,
        depth: u8,
        (alpha, beta): (i32, i32),
        (value, best): (i32, u32),
    ) {
        let lower = if value > alpha { value as i16 } else { -i16::MAX };
        let upper = if value < beta { value as i16 } else { i16::MAX };
        self.insert(Entry { board, lower, upper, depth, best: best as u8 });
    }

    /// The first slot keeps the emptier board, which cost more to search; the second, the latest.
    #[inline(always)]
    fn insert(&mut self, entry: Entry) {
        let slot = self.slot(entry.board);
        let first = self.0[slot];
        let keeps =
            first.depth > 0 && first.board.empty().count_ones() > entry.board.empty().count_ones();
        self.0[slot + usize::from(keeps)] = entry;
    }
}
