//! A cache that threads share, so that each slow count is made once.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// A key that can tell how much memory its value takes.
pub(crate) trait CacheKey: Copy + Eq + Hash {
    /// The cache is emptied before its values would take more bytes than this.
    const MAX_BYTES: usize;

    /// About how many bytes this key's value takes.
    fn bytes(&self) -> usize;
}

pub(crate) struct Cache<K, V>(Mutex<Entries<K, V>>);

struct Entries<K, V> {
    slots: FxHashMap<K, Arc<OnceLock<Arc<V>>>>,
    bytes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::new(Entries { slots: FxHashMap::default(), bytes: 0 }))
    }
}

impl<K: CacheKey, V> Cache<K, V> {
    /// The value for `key`. Only the first call for that key runs `make`.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !cached.slots.contains_key(&key) {
            cached.bytes += key.bytes();
            if cached.bytes > K::MAX_BYTES {
                *cached = Entries { slots: FxHashMap::default(), bytes: key.bytes() };
            }
        }
        let slot = Arc::clone(cached.slots.entry(key).or_default());
        // Threads with other keys need not wait for this value.
        drop(cached);
        Arc::clone(slot.get_or_init(|| Arc::new(make())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl CacheKey for usize {
        const MAX_BYTES: usize = 10;

        fn bytes(&self) -> usize {
            *self
        }
    }

    #[test]
    fn a_value_is_made_once_until_the_cache_is_full() {
        let cache = Cache::default();
        let get = |key: usize, value| *cache.get(key, || value);
        assert_eq!([get(4, 'a'), get(6, 'b'), get(4, 'c')], ['a', 'b', 'a']);
        assert_eq!([get(1, 'd'), get(4, 'e'), get(1, 'f')], ['d', 'e', 'd']);
    }
}
