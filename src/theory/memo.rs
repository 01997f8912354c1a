//! Remembered answers, for certifications that many instances share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A long search meets ever new keys, so the table is emptied at this size.
const CAPACITY: usize = 4096;

pub(super) struct Memo<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K: Ord, V: Clone> Memo<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The value for `key`, computed by one thread while the others stay free to look up other keys.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let cell = {
            let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if table.len() >= CAPACITY {
                table.clear();
            }
            Arc::clone(table.entry(key).or_default())
        };
        cell.get_or_init(compute).clone()
    }
}
