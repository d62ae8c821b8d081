//! Chooses the self-check's cases from the grader's, and holds `snapshots/key_kit.snap` to them.

use std::collections::HashSet;

use crate::call::{Call, Function};
use crate::rules::ray;
use crate::testing::cases::{Case, Suite, size};
use crate::testing::key::Key;
use crate::testing::mistakes::catalogue;
use crate::testing::reply::Reply;
use crate::{DIRECTIONS, emptysquare, flanks};

/// Not the grader's default, so that passing these is no promise of passing those.
const SEED: u64 = 341;

/// Cases with one signature mostly catch the same slips, so one of each is kept.
fn signature(case: &Case) -> Option<String> {
    let Case { topic, call, expected } = case;
    let (x, y) = call.position().unwrap_or_default();
    let player = call.state().map(|state| state.player());
    let is_crowded = size(call).0 > 12;
    Some(match call {
        Call::LegalPos(_) if [x, y].iter().all(|n| [-1, 0, 1, 2, 7, 8, 9, 10].contains(n)) => {
            format!("{x} {y}")
        }
        Call::LegalPos(_) => return None,
        Call::Color(..) | Call::EmptySquare(..) => {
            let edge = |n: i32| (n.cmp(&1), n.cmp(&8));
            format!("{topic} {:?} {:?} {is_crowded} {expected:?}", edge(x), edge(y))
        }
        Call::Flanks(at, state, direction) => {
            let run = flanks(*at, state, *direction);
            let ends_at_edge = ray(*at, *direction).count() == run + 1;
            let length = if is_crowded { run.min(1) } else { [0, 1, 2, 2, 2, 2, 6][run] };
            format!(
                "{topic} {direction:?} {length} {ends_at_edge} {:?}",
                player.filter(|_| run == 1)
            )
        }
        Call::Move(at, state) => {
            let runs = DIRECTIONS.map(|direction| flanks(*at, state, direction));
            let (count, longest) =
                (runs.iter().filter(|&&run| run > 0).count(), runs.into_iter().max()?);
            let has_neighbour = |&direction: &_| {
                ray(*at, direction).next().is_some_and(|next| !emptysquare(next, state))
            };
            match count {
                _ if is_crowded => format!("crowded {count} {player:?}"),
                0 => format!("{topic} {:?}", DIRECTIONS.iter().position(has_neighbour)),
                1 => format!(
                    "{:?} {}",
                    runs.iter().position(|&run| run > 0),
                    [0, 1, 2, 2, 2, 2, 6][longest]
                ),
                _ => format!("{count} {} {player:?}", longest.min(2)),
            }
        }
        Call::Show(_) => format!("{topic} {player:?} {}", size(call).0 / 16),
    })
}

fn chosen() -> Vec<Call> {
    let (suite, mut chosen) = (Suite::new(SEED, &[]), Vec::new());
    for function in Function::ALL {
        let mut cases = Vec::from_iter(suite.cases(function));
        cases.sort_by_key(|case| size(&case.call));
        let mut seen = HashSet::new();
        let mut kept = Vec::from_iter(
            cases
                .iter()
                .copied()
                .filter(|case| signature(case).is_some_and(|signature| seen.insert(signature))),
        );
        for mistake in catalogue(function) {
            let catches = |call: &Call| !(mistake.replies)(call).contains(&Reply::to(call));
            if !kept.iter().any(|case| catches(&case.call)) {
                kept.push(
                    cases
                        .iter()
                        .find(|case| catches(&case.call))
                        .expect("each mistake shows in some case"),
                );
            }
        }
        chosen.extend(kept.into_iter().map(|case| case.call.clone()));
    }
    chosen
}

#[test]
fn the_kits_key_has_a_case_for_every_classic_mistake() {
    let key = Key::from_calls(chosen()).unwrap();
    assert_eq!(key.skipped().count(), 0);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("key_kit", key.to_string()));
}
