//! A digest of the state that comes out the same on every platform.

use glam::Vec2;
use std::hash::Hasher;

#[derive(Default)]
pub struct Checksum(u64);

/// Every width is widened to 64 bits, because `usize` and enum tags are narrower on the web.
impl Hasher for Checksum {
    fn finish(&self) -> u64 {
        super::dice::scramble(self.0)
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
pub trait Digest {
    fn digest(&self, sum: &mut Checksum);
}

impl Digest for f32 {
    fn digest(&self, sum: &mut Checksum) {
        sum.write_u32(self.to_bits());
    }
}

impl Digest for Vec2 {
    fn digest(&self, sum: &mut Checksum) {
        self.x.digest(sum);
        self.y.digest(sum);
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self, sum: &mut Checksum) {
        self.is_some().digest(sum);
        self.iter().for_each(|value| value.digest(sum));
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.write_usize(self.len());
        self.iter().for_each(|value| value.digest(sum));
    }
}

macro_rules! digest_by_hash {
    ($($type:ty),*) => {$(
        impl $crate::sim::checksum::Digest for $type {
            fn digest(&self, sum: &mut $crate::sim::checksum::Checksum) {
                std::hash::Hash::hash(self, sum);
            }
        }
    )*};
}

pub(super) use digest_by_hash;

use crate::content::{BuffId, Components, FactionId, GroupId, KindId, PickupId, RouteId, Strategy, WeaponId};
digest_by_hash!(bool, u8, u16, u32, u64);
digest_by_hash!(BuffId, Components, FactionId, GroupId, KindId, PickupId, RouteId, Strategy, WeaponId);
