//! Decides which phrases are rare enough to be evidence.
//!
//! Ten copies of one program would make its phrases look common. So programs that are nearly the
//! same form a family, and a phrase is common if many *families* have it.

use std::collections::HashMap;

/// The hashes of one program's phrases, sorted, each once.
pub type Phrases = Vec<u64>;

/// How much of a program the first of a family must have, for the program to join it.
const FAMILY_SHARE: f64 = 0.6;
/// A family is looked for under this many of a program's phrases, and each leads to this many.
const SAMPLED: usize = 8;

pub fn shared(a: &Phrases, b: &Phrases) -> usize {
    a.iter().filter(|hash| b.binary_search(hash).is_ok()).count()
}

/// For each program, the first of its family. Hashes are as good as random, so a program's smallest
/// are a sample of it, and a near copy has mostly the same ones.
fn families(programs: &[Phrases]) -> Vec<usize> {
    let mut founders: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut family = |(n, own): (usize, &Phrases)| {
        let sample = &own[..own.len().min(SAMPLED)];
        let mut candidates =
            Vec::from_iter(sample.iter().filter_map(|hash| founders.get(hash)).flatten().copied());
        candidates.sort_unstable();
        candidates.dedup();
        let is_kin = |&other: &usize| {
            shared(own, &programs[other]) as f64 >= FAMILY_SHARE * own.len() as f64
        };
        candidates.into_iter().find(is_kin).unwrap_or_else(|| {
            for &hash in sample {
                let known = founders.entry(hash).or_default();
                known.extend((known.len() < SAMPLED).then_some(n));
            }
            n
        })
    };
    programs.iter().enumerate().map(&mut family).collect()
}

/// Takes the common phrases out of each program.
pub fn keep_rare(programs: &mut [Phrases]) {
    let family = families(programs);
    let mut order = Vec::from_iter(0..programs.len());
    order.sort_by_key(|&n| family[n]);

    #[derive(Default)]
    struct Holders {
        programs: usize,
        families: usize,
        last_family: Option<usize>,
    }
    let mut all: HashMap<u64, Holders> = HashMap::new();
    for n in order {
        for &hash in &programs[n] {
            let holders = all.entry(hash).or_default();
            holders.programs += 1;
            holders.families +=
                usize::from(holders.last_family.replace(family[n]) != Some(family[n]));
        }
    }
    let most_families = (programs.len().isqrt() / 2).max(3);
    let most_programs = (programs.len() / 4).max(8);
    for phrases in programs {
        phrases.retain(|hash| {
            all[hash].families <= most_families && all[hash].programs <= most_programs
        });
    }
}
