//! Brings a table into the processor's cache before it is read out of order.

const LINE_BYTES: usize = 64;
/// A smaller table stays in the cache from one tick to the next.
const BYTES_WORTH_WARMING: usize = 128 << 10;
/// Memory gives about this many lines in order in the time that it takes to find one.
const LINES_FOR_A_MISS: usize = 16;

/// Reads the whole table in order, if that costs less than `visits` scattered reads of it would lose.
pub fn warm<T: Copy>(table: &[T], visits: usize) {
    let bytes = size_of_val(table);
    if bytes >= BYTES_WORTH_WARMING && visits * LINES_FOR_A_MISS >= bytes / LINE_BYTES {
        table.iter().step_by((LINE_BYTES / size_of::<T>()).max(1)).for_each(|&it| _ = std::hint::black_box(it));
    }
}
