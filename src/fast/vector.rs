//! The bitboard's kernel in AVX2, which follows the four lines at once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::bitboard::{Bitboard, INSIDE, Kernel, RAYS, STEPS};
use super::portable::Portable;

/// Proof that this processor has the instructions: only `detect` makes one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    /// It is asked at every move, so the answer is kept.
    #[inline]
    pub fn detect() -> Option<Avx2> {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        FOUND.then_some(Avx2(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn moves(self, board: Bitboard) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { moves(board) }
    }

    #[inline(always)]
    fn flips(self, board: Bitboard, square: u32) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { flips(board, square) }
    }

    /// Going into the vector registers and out again takes longer than the lanes save. So this is the
    /// portable code, with the instructions on bits and without AVX2, which the compiler would use.
    #[inline(always)]
    fn flips_and_replies(self, board: Bitboard, square: u32) -> (u64, u64) {
        #[target_feature(enable = "bmi1,bmi2,lzcnt")]
        fn compiled(board: Bitboard, square: u32) -> (u64, u64) {
            Portable.flips_and_replies(board, square)
        }
        // SAFETY: `self` exists, so the processor has all three features.
        unsafe { compiled(board, square) }
    }

    #[inline(always)]
    fn nth(self, set: u64, n: usize) -> Option<u32> {
        /// `pdep` lays a number's bits out on the squares of a set.
        #[inline]
        #[target_feature(enable = "bmi1,bmi2")]
        fn compiled(set: u64, n: usize) -> u32 {
            if n < 64 { _pdep_u64(1 << n, set).trailing_zeros() } else { 64 }
        }
        // SAFETY: `self` exists, so the processor has both features.
        Some(unsafe { compiled(set, n) }).filter(|&square| square < 64)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists, so the processor has all four features.
        unsafe { compiled(work) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_set_epi64x(d as i64, c as i64, b as i64, a as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn moves(board: Bitboard) -> u64 {
    let (one, two) = (lanes(STEPS.map(u64::from)), lanes(STEPS.map(|step| 2 * u64::from(step))));
    let (own, other) =
        (lanes([board.own; 4]), _mm256_and_si256(lanes([board.other; 4]), lanes(INSIDE)));
    let pairs_up = _mm256_and_si256(other, _mm256_sllv_epi64(other, one));
    let pairs_down = _mm256_srlv_epi64(pairs_up, one);
    let mut up = _mm256_and_si256(other, _mm256_sllv_epi64(own, one));
    let mut down = _mm256_and_si256(other, _mm256_srlv_epi64(own, one));
    for (step, over_up, over_down) in
        [(one, other, other), (two, pairs_up, pairs_down), (two, pairs_up, pairs_down)]
    {
        up = _mm256_or_si256(up, _mm256_and_si256(over_up, _mm256_sllv_epi64(up, step)));
        down = _mm256_or_si256(down, _mm256_and_si256(over_down, _mm256_srlv_epi64(down, step)));
    }
    union(_mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one))) & board.empty()
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(board: Bitboard, square: u32) -> u64 {
    let (own, other, zero) =
        (lanes([board.own; 4]), lanes([board.other; 4]), _mm256_setzero_si256());
    let [up, down] = RAYS[square as usize % 64];
    let (up, down, one) = (lanes(up), lanes(down), lanes(STEPS.map(u64::from)));
    let if_own =
        |end, run| _mm256_andnot_si256(_mm256_cmpeq_epi64(_mm256_and_si256(end, own), zero), run);

    // Subtracting 1 finds the lowest square that stops a run.
    let stops = _mm256_andnot_si256(other, up);
    let less_one = _mm256_add_epi64(stops, lanes([u64::MAX; 4]));
    let upward = if_own(
        _mm256_andnot_si256(less_one, stops),
        _mm256_andnot_si256(stops, _mm256_and_si256(less_one, up)),
    );

    // AVX2 cannot find the highest, so every stop is smeared down its ray instead.
    let mut shadow = _mm256_andnot_si256(other, down);
    for times in [0, 1, 2] {
        shadow = _mm256_or_si256(
            shadow,
            _mm256_srlv_epi64(shadow, _mm256_sllv_epi64(one, lanes([times; 4]))),
        );
    }
    let highest = _mm256_andnot_si256(_mm256_srlv_epi64(shadow, one), shadow);
    union(_mm256_or_si256(upward, if_own(highest, _mm256_andnot_si256(shadow, down))))
}
