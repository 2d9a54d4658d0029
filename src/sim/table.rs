//! The struct-of-arrays table. Its columns are declared once, so none can miss a reset, a snapshot or the checksum.

/// Declares a table with one `Vec` a column, and the struct that carries one new row into it.
macro_rules! table {
    (
        $(#[$about:meta])*
        $table:ident of $row:ident {
            $(#[$first_about:meta])* $first:ident: $first_type:ty,
            $($(#[$column_about:meta])* $column:ident: $type:ty,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Default)]
        pub struct $table {
            $(#[$first_about])* pub $first: Vec<$first_type>,
            $($(#[$column_about])* pub $column: Vec<$type>,)*
        }

        pub struct $row {
            pub $first: $first_type,
            $(pub $column: $type,)*
        }

        impl $table {
            pub fn len(&self) -> usize {
                self.$first.len()
            }

            pub(in crate::sim) fn push(&mut self, row: $row) {
                self.$first.push(row.$first);
                $(self.$column.push(row.$column);)*
            }

            /// Fills the gap with the last row, so that the columns stay dense.
            pub(in crate::sim) fn swap_remove(&mut self, row: usize) {
                self.$first.swap_remove(row);
                $(self.$column.swap_remove(row);)*
            }

            /// A column at a time, so that each is read into the cache once.
            #[allow(dead_code, reason = "only the tables that grow large are sorted")]
            pub(in crate::sim) fn swap_rows(&mut self, swaps: &[(u32, u32)]) {
                swaps.iter().for_each(|&(a, b)| self.$first.swap(a as usize, b as usize));
                $(swaps.iter().for_each(|&(a, b)| self.$column.swap(a as usize, b as usize));)*
            }
        }

        impl $crate::sim::checksum::Digest for $table {
            fn digest(&self, sum: &mut $crate::sim::checksum::Checksum) {
                self.$first.digest(sum);
                $(self.$column.digest(sum);)*
            }
        }
    };
}

pub(super) use table;
