//! The struct-of-arrays table. Its columns are declared once, so none can miss a push, a removal or the checksum.

pub struct ColumnBytes {
    pub name: &'static str,
    /// Of a row, of the rows in use, and of all that there is room for.
    pub each: usize,
    pub used: usize,
    pub held: usize,
}

impl ColumnBytes {
    pub fn of<T>(name: &'static str, column: &Vec<T>) -> Self {
        let each = size_of::<T>();
        Self { name, each, used: each * column.len(), held: each * column.capacity() }
    }
}

/// Declares a table with one `Vec` a column, and the struct that carries one new row into it.
/// A field after `+` is no column: the table's owner keeps it in step.
macro_rules! table {
    (
        $(#[$about:meta])*
        $table:ident of $row:ident {
            $(#[$first_about:meta])* $first:ident: $first_type:ty,
            $($(#[$column_about:meta])* $column:ident: $type:ty,)*
        }
        $(+ { $(#[$extra_about:meta])* $extra:ident: $extra_type:ty, })?
    ) => {
        $(#[$about])*
        #[derive(Clone, Default)]
        pub struct $table {
            $(#[$first_about])* pub $first: Vec<$first_type>,
            $($(#[$column_about])* pub $column: Vec<$type>,)*
            $($(#[$extra_about])* $extra: $extra_type,)?
        }

        pub struct $row {
            pub $first: $first_type,
            $(pub $column: $type,)*
        }

        #[allow(dead_code, reason = "not every table is counted or sorted")]
        impl $table {
            pub fn len(&self) -> usize {
                self.$first.len()
            }

            /// Of the rows in use.
            pub fn bytes(&self) -> usize {
                self.len() * (size_of::<$first_type>() $(+ size_of::<$type>())*)
            }

            pub fn columns(&self) -> Vec<$crate::sim::storage::ColumnBytes> {
                use $crate::sim::storage::ColumnBytes;
                vec![ColumnBytes::of(stringify!($first), &self.$first) $(, ColumnBytes::of(stringify!($column), &self.$column))*]
            }

            #[cfg(test)]
            pub fn copy_row(&self, row: usize) -> $row {
                $row { $first: self.$first[row], $($column: self.$column[row],)* }
            }

            #[inline]
            pub(in crate::sim) fn prefetch(&self, row: usize) {
                $crate::cpu::prefetch_row!(row => self.$first $(, self.$column)*);
            }

            pub(in crate::sim) fn push(&mut self, row: $row) {
                self.$first.push(row.$first);
                $(self.$column.push(row.$column);)*
            }

            /// Moves the last row into the gap, so that the columns stay dense.
            pub(in crate::sim) fn swap_remove(&mut self, row: usize) {
                self.$first.swap_remove(row);
                $(self.$column.swap_remove(row);)*
            }

            /// A column at a time, so that each is read into the cache once.
            pub(in crate::sim) fn swap_rows(&mut self, swaps: &[$crate::sim::storage::Swap]) {
                swaps.iter().for_each(|&(a, b)| self.$first.swap(a as usize, b as usize));
                $(swaps.iter().for_each(|&(a, b)| self.$column.swap(a as usize, b as usize));)*
            }
        }

        $crate::sim::storage::hash_fields!($table { $first $(, $column)* $(, $extra)? });
    };
}

/// Declares a struct of column slices, borrowed for writing, that can be cut by row between threads and batches.
macro_rules! column_slices {
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident { $first:ident: $first_type:ty, $($column:ident: $type:ty,)* }
    ) => {
        $(#[$about])*
        $visibility struct $name<'a> {
            pub $first: &'a mut [$first_type],
            $(pub $column: &'a mut [$type],)*
        }

        impl $crate::sim::storage::Columns for $name<'_> {
            fn rows(&self) -> usize {
                self.$first.len()
            }

            #[inline]
            fn split(self, row: usize) -> (Self, Self) {
                let $first = self.$first.split_at_mut(row);
                $(let $column = self.$column.split_at_mut(row);)*
                (Self { $first: $first.0, $($column: $column.0),* }, Self { $first: $first.1, $($column: $column.1),* })
            }
        }
    };
}

pub(crate) use {column_slices, table};
