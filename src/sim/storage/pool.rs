//! Values that own memory, such as lists, lent out by number. One that is given back keeps its memory for the next.

use super::hash::{StateHash, StateHasher};
use std::ops::{Index, IndexMut};

#[derive(Clone, Default)]
pub struct Pool<T> {
    values: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Pool<T> {
    /// The value is as its last holder left it.
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.values.push(T::default());
            self.values.len() as u32 - 1
        })
    }

    pub fn give_back(&mut self, number: u32) {
        self.free.push(number);
    }

    /// Of every value, lent out or not.
    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.values.len() as u32
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.values[number as usize]
    }
}

impl<T: StateHash> StateHash for Pool<T> {
    fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { values, free } = self;
        values.hash_into(hasher);
        free.hash_into(hasher);
    }
}
