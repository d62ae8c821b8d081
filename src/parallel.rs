//! Work shared among threads, with results in order and progress on a terminal.

use std::sync::mpsc::sync_channel;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon_core::ThreadPoolBuilder;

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
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1)).build()?;
    pool.in_place_scope_fifo(|scope| {
        // Each item has a channel of its own, so a slow one does not keep the other threads waiting.
        let receivers = Vec::from_iter(items.iter().map(|item| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(work_unless_ended(item))));
            receiver
        }));
        // A channel is empty only if its worker panicked, and then the scope panics too.
        let mut results =
            receivers.into_iter().map_while(|receiver| receiver.recv().ok().flatten());
        let outcome = results.try_for_each(|result| bar.suspend(|| take(result?)));
        bar.finish_and_clear();
        outcome
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU32, Ordering};

    use anyhow::{bail, ensure};
    use indicatif::ProgressBar;

    use super::each;

    #[test]
    fn results_come_in_order_though_the_first_item_ends_last() {
        let first_and_last = Barrier::new(2);
        let work = |&item: &u32, _: &_| {
            if item == 0 || item == 9 {
                first_and_last.wait();
            }
            Ok(item)
        };
        let (items, mut taken) = (Vec::from_iter(0..10), Vec::new());
        let take = |item| {
            taken.push(item);
            Ok(())
        };
        each(2, &items, work, take).unwrap();
        assert_eq!(taken, items);
    }

    #[test]
    fn nothing_is_taken_after_an_error() {
        let work = |&item: &u32, _: &_| if item == 2 { bail!("no twos") } else { Ok(item) };
        let take = |item| {
            ensure!(item < 2, "{item} was taken");
            Ok(())
        };
        assert_eq!(each(3, &[0, 1, 2, 3, 4], work, take).unwrap_err().to_string(), "no twos");
    }

    #[test]
    fn no_item_is_started_after_an_error_is_taken() {
        let last_started = AtomicU32::new(0);
        let work = |&item: &u32, bar: &ProgressBar| {
            last_started.store(item, Ordering::Relaxed);
            ensure!(item > 0, "no zeros");
            while !bar.is_finished() {
                std::thread::yield_now();
            }
            Ok(())
        };
        assert!(each(1, &[0, 1, 2, 3], work, Ok).is_err());
        assert!(last_started.into_inner() <= 1);
    }
}
