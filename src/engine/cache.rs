//! A cache that threads share, so that each slow count is made once.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// A key that can tell how much memory its value takes.
pub(crate) trait CacheKey: Clone + Eq + Hash {
    /// The most bytes that are kept, unless two values for each thread take more.
    const MAX_BYTES: usize;

    /// About how many bytes this key's value takes.
    fn bytes(&self) -> usize;
}

/// Keeps the values that were most recently used.
pub(crate) struct Cache<K, V>(Mutex<Entries<K, V>>);

/// A place for a value, which one thread fills while others wait.
type Slot<V> = Arc<OnceLock<Arc<V>>>;

struct Entries<K, V> {
    /// Each slot, with the value of `uses` when it was last used.
    slots: FxHashMap<K, (Slot<V>, u64)>,
    uses: u64,
    bytes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::new(Entries { slots: FxHashMap::default(), uses: 0, bytes: 0 }))
    }
}

impl<K: CacheKey, V> Entries<K, V> {
    fn slot(&mut self, key: K) -> Slot<V> {
        self.uses += 1;
        if !self.slots.contains_key(&key) {
            self.bytes += key.bytes();
            self.make_room();
        }
        let (slot, last_use) = self.slots.entry(key).or_default();
        *last_use = self.uses;
        Arc::clone(slot)
    }

    fn make_room(&mut self) {
        // Outside a pool, asking for the number of threads would start one.
        let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
        while self.bytes > K::MAX_BYTES
            && self.slots.len() >= 2 * threads
            && let Some((oldest, _)) = self.slots.iter().min_by_key(|(_, (_, last_use))| last_use)
        {
            let oldest = oldest.clone();
            self.slots.remove(&oldest);
            self.bytes -= oldest.bytes();
        }
    }
}

impl<K: CacheKey, V> Cache<K, V> {
    /// The value for `key`. Only the first call for that key runs `make`.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        // The lock is let go at once, so that threads with other keys need not wait for this value.
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).slot(key);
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
    fn a_full_cache_drops_the_value_used_longest_ago_but_keeps_two() {
        let cache = Cache::default();
        let get = |key: usize, value| *cache.get(key, || value);
        assert_eq!([get(4, 'a'), get(6, 'b'), get(4, 'c')], ['a', 'b', 'a']);
        assert_eq!([get(1, 'd'), get(4, 'e'), get(6, 'f')], ['d', 'a', 'f']);
        assert_eq!([get(20, 'g'), get(30, 'h'), get(20, 'i')], ['g', 'h', 'g']);
    }
}
