//! Runs a system's rows on several threads. Each row writes only itself, so the split never shows in the result.

use crate::cpu::BATCH;
use std::sync::Arc;

/// Below this many rows, waking a thread costs more than it saves.
const ROWS_WORTH_A_THREAD: usize = 8192;

/// Is told as each thread starts and stops work, so that a profiler can show its waits.
pub trait Watcher: Send + Sync {
    fn note(&self, thread: usize, is_working: bool);
}

#[derive(Clone, Default)]
pub struct Workers {
    #[cfg(not(target_arch = "wasm32"))]
    pool: Option<Arc<rayon::ThreadPool>>,
    watcher: Option<Arc<dyn Watcher>>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Workers {
    /// The calling thread is one of them. Where threads cannot be started, it works alone.
    pub fn new(threads: usize) -> Self {
        let builder = || rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = (threads > 1).then(|| builder().use_current_thread().build().or_else(|_| builder().build()).ok());
        Self { pool: pool.flatten().map(Arc::new), watcher: None }
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Does two jobs that share nothing mutable, side by side.
    pub fn join(&self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        let Some(pool) = &self.pool else { return in_turn(first, second) };
        let note = |is_working| {
            self.watcher.iter().for_each(|it| it.note(pool.current_thread_index().unwrap_or(0), is_working));
        };
        pool.join(|| (note(true), first(), note(false)), || (note(true), second(), note(false)));
        note(true);
    }
}

#[cfg(target_arch = "wasm32")]
impl Workers {
    /// The web has one thread.
    pub fn new(_threads: usize) -> Self {
        Self::default()
    }

    pub fn threads(&self) -> usize {
        1
    }

    pub fn join(&self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        in_turn(first, second);
    }
}

fn in_turn(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

impl Workers {
    pub fn watched_by(mut self, watcher: Arc<dyn Watcher>) -> Self {
        self.watcher = Some(watcher);
        self
    }

    /// Whether the work on this many rows is worth sharing out.
    pub fn is_worth_splitting(&self, rows: usize) -> bool {
        self.threads() > 1 && rows >= ROWS_WORTH_A_THREAD
    }

    /// [`Self::join`], if the work on this many rows is worth sharing out.
    pub fn join_over(&self, rows: usize, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        if self.is_worth_splitting(rows) { self.join(first, second) } else { in_turn(first, second) }
    }

    /// Calls `work` with chunks of the columns, and the row that each chunk starts at.
    /// `weight` is the cost of a row, where a step of walking is 1.
    pub fn for_each_chunk<C: Columns>(&self, weight: usize, columns: C, work: impl Fn(usize, C) + Sync) {
        if self.is_worth_splitting(columns.rows() * weight) {
            self.split_in_half(ROWS_WORTH_A_THREAD / 4 / weight, 0, columns, &work);
        } else {
            work(0, columns);
        }
    }

    /// The same with about one chunk for each thread.
    pub fn for_each_share<C: Columns>(&self, columns: C, work: impl Fn(usize, C) + Sync) {
        let share = columns.rows().div_ceil(self.threads()).max(ROWS_WORTH_A_THREAD);
        self.split_in_half(share, 0, columns, &work);
    }

    fn split_in_half<C: Columns>(&self, most: usize, first: usize, columns: C, work: &(impl Fn(usize, C) + Sync)) {
        let rows = columns.rows();
        if rows <= most.max(1) {
            return work(first, columns);
        }
        let (low, high) = columns.split(rows / 2);
        self.join(
            || self.split_in_half(most, first, low, work),
            || self.split_in_half(most, first + rows / 2, high, work),
        );
    }
}

/// One or more columns of equal length, borrowed for writing.
pub trait Columns: Sized + Send {
    fn rows(&self) -> usize;
    fn split(self, row: usize) -> (Self, Self);

    /// Each batch with the row that it starts at, given the row that these columns start at.
    fn batches(self, first: usize) -> impl Iterator<Item = (usize, Self)> {
        let mut rest = Some(self);
        (first..).step_by(BATCH).map_while(move |first| {
            let rows = rest.as_ref()?.rows().min(BATCH);
            let (batch, later) = rest.take().filter(|_| rows > 0)?.split(rows);
            rest = Some(later);
            Some((first, batch))
        })
    }
}

impl<T: Send> Columns for &mut [T] {
    fn rows(&self) -> usize {
        self.len()
    }

    fn split(self, row: usize) -> (Self, Self) {
        self.split_at_mut(row)
    }
}
