//! Hashes that are the same in every run, so that a search is too.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

pub(super) type Map<K, V> = indexmap::IndexMap<K, V, FixedState>;

#[inline]
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash.rotate_left(29) ^ value ^ 0x1319_8a2e_0370_7344) as u128;
    let product = product.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

pub(super) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    FixedState::default().hash_one(bytes.as_ref())
}
