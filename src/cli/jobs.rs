//! Work shared among threads, with results in order and progress on a terminal.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Jobs {
    /// How many to work on at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl Jobs {
    /// Gives `take` the result for each item in turn. The first error from either ends the work,
    /// which long work can tell by the bar being finished.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &ProgressBar) -> Result<R> + Sync,
        mut take: impl FnMut(R) -> Result<()>,
    ) -> Result<()> {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.jobs.map_or_else(cores, usize::from).min(items.len());
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")?;
        let bar = ProgressBar::new(items.len() as u64)
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, threads) {
                let (next, work, bar) = (&next, &work, &bar);
                scope.spawn(move || {
                    let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    claims
                        .map_while(|n| sender.send((n, work(items.get(n)?, bar))).ok())
                        .for_each(|()| bar.inc(1));
                });
            }
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            let outcome = receiver.into_iter().try_for_each(|(n, result)| {
                waiting.insert(n, result?);
                while let Some(result) = waiting.remove(&due) {
                    bar.suspend(|| take(result))?;
                    due += 1;
                }
                Ok(())
            });
            bar.finish_and_clear();
            outcome
        })
    }
}
