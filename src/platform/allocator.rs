//! The system's allocator, counted, so that the profiler can show memory and prove that a steady tick takes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The heap of the whole process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    /// Since the start; resizing a block counts as one.
    pub allocations: u64,
    pub live_bytes: usize,
}

pub fn memory() -> Memory {
    Memory { allocations: ALLOCATIONS.load(Relaxed), live_bytes: LIVE_BYTES.load(Relaxed) }
}

/// Tests run side by side, so they count only their own thread.
#[cfg(test)]
pub fn allocations_on_this_thread() -> u64 {
    ON_THIS_THREAD.get()
}

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

#[cfg(test)]
thread_local! {
    static ON_THIS_THREAD: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn counted(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    if !block.is_null() {
        ALLOCATIONS.fetch_add(1, Relaxed);
        LIVE_BYTES.fetch_add(new_size.wrapping_sub(old_size), Relaxed);
        #[cfg(test)]
        ON_THIS_THREAD.set(ON_THIS_THREAD.get() + 1);
    }
    block
}

// SAFETY: every call goes to `System` with its arguments unchanged, and counting never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        counted(unsafe { System.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::{allocations_on_this_thread, memory};
    use std::hint::black_box;

    #[test]
    fn making_and_growing_a_block_are_counted_and_filling_it_is_not() {
        let before = allocations_on_this_thread();
        let mut block: Vec<u8> = black_box(Vec::with_capacity(16));
        block.extend([0; 16]);
        assert_eq!(allocations_on_this_thread() - before, 1);
        black_box(&mut block).reserve_exact(1 << 24);
        assert_eq!(allocations_on_this_thread() - before, 2);
        assert!(memory().live_bytes >= 1 << 24);
    }
}
