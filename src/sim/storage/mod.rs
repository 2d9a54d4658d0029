//! How tables are laid out, hashed, sorted and shared between threads. Nothing here knows of the game.

mod hash;
mod mix;
mod pool;
mod row_sort;
mod table;
mod workers;

pub use hash::{StateHash, StateHasher};
pub(crate) use hash::{hash_fields, hash_with_std};
pub use mix::{mix, point_bits};
pub use pool::Pool;
pub use row_sort::{RowSorter, Swap};
pub use table::ColumnBytes;
pub(crate) use table::{column_slices, table};
pub use workers::{Columns, Watcher, Workers};
