//! Decides which phrases are rare enough to be evidence.
//!
//! Ten copies of one program would make its phrases look common. So programs that are nearly the
//! same form a family, and a phrase is common if many *families* have it.

use std::collections::{HashMap, HashSet};

/// The hashes of one program's phrases, sorted, each once.
pub type Phrases = Vec<u64>;

/// How much of a program the first of a family must have, for the program to join it.
const FAMILY_SHARE: f64 = 0.6;
/// A program's family is looked for under this many of its phrases.
const SAMPLE_SIZE: usize = 8;
/// This keeps the time linear, however many families have one phrase.
const MOST_FAMILIES_PER_PHRASE: usize = 8;
/// A phrase that more of the teacher's sources have is likely to be from an earlier term's starter.
const MOST_SOURCES: usize = 3;

pub fn shared(a: &Phrases, b: &Phrases) -> usize {
    a.iter().filter(|hash| b.binary_search(hash).is_ok()).count()
}

/// For each program, the first of its family. Hashes are as good as random, so a program's smallest
/// are a sample of it, and a near copy has mostly the same ones.
fn families(programs: &[Phrases]) -> Vec<usize> {
    let mut founders: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut family = |(n, own): (usize, &Phrases)| {
        let sample = &own[..own.len().min(SAMPLE_SIZE)];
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
                known.extend((known.len() < MOST_FAMILIES_PER_PHRASE).then_some(n));
            }
            n
        })
    };
    programs.iter().enumerate().map(&mut family).collect()
}

/// Who has one phrase.
#[derive(Default)]
struct Holders {
    /// Programs that are just the same count once.
    programs: usize,
    /// How many of the teacher's sources have it.
    sources: usize,
    families: usize,
    last_family: Option<usize>,
}

/// Takes the common phrases out of each program. The first `students` are the class's, and the rest
/// are the teacher's sources.
pub fn keep_rare(programs: &mut [Phrases], students: usize) {
    let family = families(programs);
    let mut order = Vec::from_iter(0..programs.len());
    order.sort_by_key(|&n| family[n]);

    let (mut all, mut distinct) = (HashMap::<u64, Holders>::new(), HashSet::new());
    for n in order {
        let is_new = distinct.insert(&programs[n]);
        for &hash in &programs[n] {
            let holders = all.entry(hash).or_default();
            holders.programs += usize::from(is_new);
            holders.sources += usize::from(n >= students);
            holders.families +=
                usize::from(holders.last_family.replace(family[n]) != Some(family[n]));
        }
    }
    let most_families = (programs.len().isqrt() / 2).max(3);
    let most_programs = (programs.len() / 4).max(8);
    // What much of the class has is taken for a starter, unless the teacher named it as a source.
    let is_rare = |holders: &Holders| {
        let is_from_source = (1..=MOST_SOURCES).contains(&holders.sources);
        holders.families <= most_families && (holders.programs <= most_programs || is_from_source)
    };
    for phrases in programs {
        phrases.retain(|hash| is_rare(&all[hash]));
    }
}
