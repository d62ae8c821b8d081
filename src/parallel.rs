//! Work shared among threads, with results in order and progress on a terminal.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use pariter::IteratorExt;

/// Gives `take` the result for each item in turn. The first error from either ends the work,
/// which long work can tell by the bar being finished.
pub fn each<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T, &ProgressBar) -> Result<R> + Sync,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")?;
    let bar = ProgressBar::new(items.len() as u64).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    let work_unless_ended = |item: &T| {
        let result = (!bar.is_finished()).then(|| work(item, &bar));
        bar.inc(1);
        result
    };
    // With room for every result, one slow item does not keep the other threads waiting.
    let room = items.len().max(1);
    std::thread::scope(|scope| {
        let results = items.iter().parallel_map_scoped_custom(
            scope,
            |options| options.threads(threads.min(room)).buffer_size(room),
            work_unless_ended,
        );
        let outcome = results.flatten().try_for_each(|result| bar.suspend(|| take(result?)));
        bar.finish_and_clear();
        outcome
    })
}
