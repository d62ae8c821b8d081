//! The option `--seed`, where each run should differ without it.

/// The seed that was given, or one from the system.
pub fn seed_or_any(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0))
}
