//! Hashes state to the same value on every platform.

use glam::{IVec2, Vec2};
use std::hash::Hasher;
use std::sync::Arc;

#[derive(Default)]
pub struct StateHasher(u64);

/// Every width is widened to 64 bits, because `usize` and enum tags are narrower on the web.
impl Hasher for StateHasher {
    fn finish(&self) -> u64 {
        fastrand::Rng::with_seed(self.0).u64(..)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}

/// Like `Hash`, but floats have it too.
pub trait StateHash {
    fn hash_into(&self, hasher: &mut StateHasher);
}

/// Implements [`StateHash`] by destructuring without `..`, so a field that is not listed is a compile error.
macro_rules! hash_fields {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl $crate::sim::storage::StateHash for $type {
            fn hash_into(&self, hasher: &mut $crate::sim::storage::StateHasher) {
                let Self { $($field),* } = self;
                $($crate::sim::storage::StateHash::hash_into($field, hasher);)*
            }
        }
    };
}

/// Implements [`StateHash`] for types that derive `Hash`, which misses no field either.
macro_rules! hash_with_std {
    ($($type:ty),*) => {$(
        impl $crate::sim::storage::StateHash for $type {
            fn hash_into(&self, hasher: &mut $crate::sim::storage::StateHasher) {
                std::hash::Hash::hash(self, hasher);
            }
        }
    )*};
}

pub(crate) use {hash_fields, hash_with_std};

hash_with_std!(bool, u8, u16, u32, u64, usize, IVec2);
hash_fields!(Vec2 { x, y });

impl StateHash for f32 {
    fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_u32(self.to_bits());
    }
}

impl StateHash for f64 {
    fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_u64(self.to_bits());
    }
}

impl<T: StateHash> StateHash for Option<T> {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self.as_slice().hash_into(hasher);
    }
}

impl<T: StateHash> StateHash for [T] {
    fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_usize(self.len());
        self.iter().for_each(|value| value.hash_into(hasher));
    }
}

impl<T: StateHash, const N: usize> StateHash for [T; N] {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self[..].hash_into(hasher);
    }
}

impl<T: StateHash> StateHash for Vec<T> {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self[..].hash_into(hasher);
    }
}

impl<T: StateHash> StateHash for Arc<T> {
    fn hash_into(&self, hasher: &mut StateHasher) {
        T::hash_into(self, hasher);
    }
}

impl<A: StateHash, B: StateHash> StateHash for (A, B) {
    fn hash_into(&self, hasher: &mut StateHasher) {
        self.0.hash_into(hasher);
        self.1.hash_into(hasher);
    }
}
