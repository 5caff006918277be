use std::sync::{Mutex, MutexGuard, PoisonError};

/// Working space for each of rayon's threads, which outlives a parallel loop.
pub(crate) struct PerThread<T>(Vec<Mutex<T>>);

impl<T> PerThread<T> {
    pub fn new(make: impl FnMut() -> T) -> PerThread<T> {
        PerThread(
            std::iter::repeat_with(make)
                .take(rayon::current_num_threads())
                .map(Mutex::new)
                .collect(),
        )
    }

    pub fn into_inner(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Start no parallel work while holding it: the thread might be handed a task that needs it too.
    pub fn mine(&self) -> MutexGuard<'_, T> {
        self.0[rayon::current_thread_index().unwrap_or(0)]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
